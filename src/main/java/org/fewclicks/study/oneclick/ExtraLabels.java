package org.fewclicks.study.oneclick;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.fewclicks.annotation.Instance;
import org.fewclicks.base.ExternalName;
import org.fewclicks.base.Preconditions;
import org.fewclicks.base.RandomStreams;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.detection.TrainingVideo;
import org.fewclicks.detection.WeakAnnotation;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Tube;
import org.fewclicks.labeling.AnnotationCost;

/**
 * The few labels that a simulated annotator adds to the clicks, on instances that are chosen at random.
 *
 * @param boxesPerClass the instances of each class that get the true box on the frame of their first click
 * @param rangesPerClass those that get their true start and end
 */
public record ExtraLabels(
        @ExternalName(value = "extra-boxes", omitFromHashAt = "0")
        int boxesPerClass,

        @ExternalName(value = "extra-ranges", omitFromHashAt = "0")
        int rangesPerClass) {
    /** A time range costs as much as this many points. */
    private static final int POINTS_PER_RANGE = 2;

    public ExtraLabels {
        Preconditions.checkRange("extra-boxes", boxesPerClass, 0, 1_000_000);
        Preconditions.checkRange("extra-ranges", rangesPerClass, 0, 1_000_000);
    }

    boolean isEmpty() {
        return boxesPerClass == 0 && rangesPerClass == 0;
    }

    /** @param samples the truth of each of {@code videos}, whose annotations start with one per true tube */
    List<TrainingVideo> addLabels(List<TrainingVideo> videos, List<Dataset.Sample> samples, int seed) {
        Set<Instance> boxed = selectInstances(samples, boxesPerClass, "extra boxes", seed);
        Set<Instance> bounded = selectInstances(samples, rangesPerClass, "extra ranges", seed);
        List<TrainingVideo> labeledVideos = new ArrayList<>();
        for (int videoIndex = 0; videoIndex < videos.size(); videoIndex++) {
            List<WeakAnnotation> annotations =
                    new ArrayList<>(videos.get(videoIndex).annotations());
            List<Instance> truth = samples.get(videoIndex).boxes();
            for (int i = 0; i < truth.size(); i++) {
                WeakAnnotation clicks = annotations.get(i);
                Tube tube = truth.get(i).tube();
                int frame = clicks.points().getFirst().frame();
                annotations.set(
                        i,
                        new WeakAnnotation(
                                clicks.label(),
                                clicks.points(),
                                boxed.contains(truth.get(i)) ? Optional.of(tube.slice(frame, frame)) : Optional.empty(),
                                bounded.contains(truth.get(i))
                                        ? Optional.of(FrameInterval.of(tube))
                                        : Optional.empty()));
            }
            labeledVideos.add(new TrainingVideo(videos.get(videoIndex).video(), annotations));
        }
        return labeledVideos;
    }

    /** The time that the boxes and time ranges in {@code videos} took to label. */
    static double computeSeconds(List<TrainingVideo> videos, AnnotationCost cost) {
        return videos.stream()
                .flatMap(video -> video.annotations().stream())
                .mapToDouble(annotation -> cost.computeSeconds(
                        0,
                        annotation.extent().isPresent() ? POINTS_PER_RANGE : 0,
                        annotation.boxes().isPresent() ? 1 : 0))
                .sum();
    }

    private static Set<Instance> selectInstances(
            List<Dataset.Sample> samples, int countPerClass, String purpose, int seed) {
        Set<Instance> selected = new HashSet<>();
        samples.stream()
                .flatMap(sample -> sample.boxes().stream())
                .collect(Collectors.groupingBy(Instance::label))
                .forEach((label, instances) -> {
                    for (int index : RandomStreams.sampleWithoutReplacement(
                            RandomStreams.createStream(seed, purpose, label), instances.size(), countPerClass)) {
                        selected.add(instances.get(index));
                    }
                });
        return selected;
    }
}
