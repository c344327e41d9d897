package org.fewclicks.study.propagation;

import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.fewclicks.annotation.Instance;
import org.fewclicks.base.Parallel;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.Dataset.Sample;
import org.fewclicks.evaluation.Measure;
import org.fewclicks.experiment.Study;
import org.fewclicks.experiment.Study.Trial;
import org.fewclicks.flow.FlowCache;
import org.fewclicks.geometry.Tube;
import org.fewclicks.labeling.propagation.BoxPropagator;
import org.fewclicks.labeling.propagation.KeyframeSelector;
import org.fewclicks.labeling.propagation.PropagatedTube;
import org.fewclicks.study.propagation.PropagationStudy.Settings;

/** Takes keyframe boxes from the ground truth, fills the other frames, and scores against every ground-truth box. */
record PropagationRunner(List<Sample> samples, Cache cache) implements Study.TrialRunner<Settings> {
    /** Sums over the ground-truth boxes of one video. */
    private record Sums(double iou, double confidence, int boxCount) {}

    @Override
    public Trial run(Settings settings, int seed) {
        if (samples.stream().allMatch(sample -> sample.boxes().isEmpty())) {
            return new Trial.Skipped("the test videos have no boxes");
        }
        List<NavigableSet<Integer>> labeledFrames = selectKeyframes(settings);
        List<Sums> sums = Parallel.map(
                "Filling", listVideoIndices(), i -> scoreVideo(samples.get(i), labeledFrames.get(i), settings));
        return (Trial.Completed)
                metric -> createMeanMeasure(sums, metric.equals(PropagationStudy.IOU) ? Sums::iou : Sums::confidence);
    }

    @Override
    public Optional<Measure> measurePriorBaseline(String metric) {
        return Optional.empty();
    }

    private List<NavigableSet<Integer>> selectKeyframes(Settings settings) {
        List<NavigableSet<Integer>> labeledFrames = Stream.<NavigableSet<Integer>>generate(TreeSet::new)
                .limit(samples.size())
                .toList();
        long totalFrameCount = samples.stream()
                .mapToLong(sample -> sample.video().frameCount())
                .sum();
        int labelCount = (int) (totalFrameCount * settings.budgetPercent() / 100);
        if (settings.keyframeSelection() == PropagationStudy.KeyframeSelection.EVEN) {
            selectEvenly(labeledFrames, labelCount);
            return labeledFrames;
        }
        int secondRoundCount =
                settings.keyframeSelection() == PropagationStudy.KeyframeSelection.TWO_ROUNDS ? labelCount / 3 : 0;
        for (int count :
                secondRoundCount > 0 ? List.of(labelCount - secondRoundCount, secondRoundCount) : List.of(labelCount)) {
            List<KeyframeSelector.PropagationErrorProfile> profiles =
                    Parallel.map("Following motion", listVideoIndices(), i -> {
                        Sample sample = samples.get(i);
                        List<Tube> sparse = sample.boxes().stream()
                                .flatMap(truth -> extractKeyframes(truth.tube(), labeledFrames.get(i)).stream())
                                .toList();
                        return KeyframeSelector.PropagationErrorProfile.of(
                                new FlowCache(sample.video(), cache), sparse, labeledFrames.get(i));
                    });
            KeyframeSelector.selectFrames(profiles, count)
                    .forEach(
                            selected -> labeledFrames.get(selected.videoIndex()).add(selected.frame()));
        }
        return labeledFrames;
    }

    /** Allocates labels in proportion to frame counts, and puts them at the centers of equal intervals. */
    private void selectEvenly(List<NavigableSet<Integer>> labeledFrames, int labelCount) {
        int[] allocation = new int[samples.size()];
        PriorityQueue<Integer> queue = new PriorityQueue<>(Comparator.<Integer>comparingDouble(
                        i -> (double) allocation[i] / samples.get(i).video().frameCount())
                .thenComparing(Comparator.naturalOrder()));
        queue.addAll(listVideoIndices());
        for (int allocated = 0; allocated < labelCount; allocated++) {
            int videoIndex = queue.remove();
            allocation[videoIndex]++;
            queue.add(videoIndex);
        }
        for (int videoIndex : listVideoIndices()) {
            for (int i = 0; i < allocation[videoIndex]; i++) {
                labeledFrames.get(videoIndex).add((int)
                        ((i + 0.5) * samples.get(videoIndex).video().frameCount() / allocation[videoIndex]));
            }
        }
    }

    /** An instance that appears on no labeled frame has IoU 0. */
    private Sums scoreVideo(Sample sample, Set<Integer> labeledFrames, Settings settings) {
        FlowCache flow = new FlowCache(sample.video(), cache);
        double iou = 0;
        double confidence = settings.interpolation() == PropagationStudy.FillMethod.FLOW ? 0 : Double.NaN;
        int boxCount = 0;
        for (Instance instance : sample.boxes()) {
            Tube truth = instance.tube();
            boxCount += truth.length();
            Optional<Tube> sparse = extractKeyframes(truth, labeledFrames);
            if (sparse.isPresent()) {
                PropagatedTube dense = settings.interpolation() == PropagationStudy.FillMethod.FLOW
                        ? BoxPropagator.propagate(flow, sparse.get(), truth.first(), truth.last())
                        : interpolateLinearly(sparse.get(), truth.first(), truth.last());
                for (int i = 0; i < truth.length(); i++) {
                    iou += dense.tube().box(truth.frame(i) - truth.first()).iou(truth.box(i));
                    confidence += dense.confidence()[truth.frame(i) - truth.first()];
                }
            }
        }
        return new Sums(iou, confidence, boxCount);
    }

    /** Interpolates as annotation tools do, repeating the first and last box. All confidences are 0. */
    private static PropagatedTube interpolateLinearly(Tube sparse, int first, int last) {
        return new PropagatedTube(sparse.interpolate(first, last), new double[last - first + 1]);
    }

    private static Optional<Tube> extractKeyframes(Tube truth, Set<Integer> frames) {
        Tube.Builder sparse = new Tube.Builder();
        frames.forEach(frame -> truth.boxOn(frame).ifPresent(box -> sparse.add(frame, box)));
        return sparse.isEmpty() ? Optional.empty() : Optional.of(sparse.build());
    }

    private static Measure createMeanMeasure(List<Sums> videos, ToDoubleFunction<Sums> getSum) {
        return new Measure() {
            @Override
            public double value() {
                return resampled(videos.stream().mapToInt(video -> 1).toArray());
            }

            @Override
            public double resampled(int[] counts) {
                double sum = 0;
                double boxCount = 0;
                for (int i = 0; i < counts.length; i++) {
                    sum += counts[i] * getSum.applyAsDouble(videos.get(i));
                    boxCount += counts[i] * (double) videos.get(i).boxCount;
                }
                return sum / boxCount;
            }
        };
    }

    private List<Integer> listVideoIndices() {
        return IntStream.range(0, samples.size()).boxed().toList();
    }
}
