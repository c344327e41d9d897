package org.fewclicks.evaluation;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.Instance;
import org.fewclicks.base.Parallel;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Tube;

/**
 * Links per-frame detections into tubes, greedily as ACT does (Kalogeiton et al., ICCV 2017): in descending order of
 * mean score, each tube takes the highest-scoring box of the next frame that overlaps its last box, and each remaining
 * box starts a tube. Gaps are bridged and interpolated as in Singh et al. (ICCV 2017).
 */
public final class DetectionLinker {
    private static final double MIN_LINK_IOU = 0.5;
    private static final int MAX_MISSED_FRAMES = 5;

    /** Limits the interpolation between the boxes of a detector that ran on every n-th frame. */
    private static final int MAX_DETECTION_STRIDE = 60;

    /** ACT discards shorter tubes. They rank last instead, so that short actions can still be found. */
    private static final int MIN_TUBE_LENGTH = 15;

    private record ScoredBox(int frame, Box box, double score) {
        static final Comparator<ScoredBox> BY_FRAME_THEN_DESCENDING_SCORE = (a, b) -> {
            if (a.frame != b.frame) {
                return Integer.compare(a.frame, b.frame);
            }
            return a.score != b.score ? Double.compare(b.score, a.score) : TieBreakers.BOXES.compare(a.box, b.box);
        };
    }

    private DetectionLinker() {}

    /** Whether each of {@code detections} has one box, while {@code truth} has tubes to compare linked ones with. */
    public static boolean needsLinking(List<Instance> truth, List<Detection> detections) {
        return !detections.isEmpty()
                && truth.stream().anyMatch(instance -> instance.tube().length() > 1)
                && detections.stream()
                        .allMatch(detection -> detection.instance().tube().length() == 1);
    }

    /**
     * Returns the linked tubes.
     *
     * @param detections of one box each
     */
    public static List<Detection> linkDetections(List<Detection> detections) {
        List<List<Detection>> videos = groupBy(detections, Instance::video);
        int maxFrameStep = Math.max(MAX_MISSED_FRAMES + 1, findStride(videos));
        DoubleSummaryStatistics scores =
                detections.stream().mapToDouble(Detection::score).summaryStatistics();
        double shortTubePenalty = scores.getMax() - scores.getMin() + 1;
        return Parallel.map(
                        videos,
                        video -> groupBy(video, Instance::label).stream()
                                .flatMap(group -> linkClass(group, maxFrameStep, shortTubePenalty).stream())
                                .toList())
                .stream()
                .flatMap(List::stream)
                .toList();
    }

    /** Returns the minimum distance between two frames with detections in one video, if it is a plausible stride. */
    private static int findStride(List<List<Detection>> videos) {
        int stride = Integer.MAX_VALUE;
        for (int video = 0; video < videos.size() && stride > 1; video++) {
            int[] frames = videos.get(video).stream()
                    .mapToInt(detection -> detection.instance().tube().first())
                    .sorted()
                    .toArray();
            for (int i = 1; i < frames.length; i++) {
                stride = frames[i] > frames[i - 1] ? Math.min(stride, frames[i] - frames[i - 1]) : stride;
            }
        }
        return stride <= MAX_DETECTION_STRIDE ? stride : 1;
    }

    private static List<Detection> linkClass(List<Detection> detections, int maxFrameStep, double shortTubePenalty) {
        ScoredBox[] boxes = new ScoredBox[detections.size()];
        Arrays.setAll(boxes, i -> {
            Tube tube = detections.get(i).instance().tube();
            return new ScoredBox(tube.first(), tube.box(0), detections.get(i).score());
        });
        Arrays.sort(boxes, ScoredBox.BY_FRAME_THEN_DESCENDING_SCORE);
        List<PartialTube> tubes = new ArrayList<>();
        List<PartialTube> activeTubes = new ArrayList<>();
        for (int next = 0; next < boxes.length; ) {
            int frame = boxes[next].frame();
            List<ScoredBox> candidates = new ArrayList<>();
            while (next < boxes.length && boxes[next].frame() == frame) {
                candidates.add(boxes[next++]);
            }
            activeTubes.removeIf(tube -> frame - tube.lastBox.frame() > maxFrameStep);
            activeTubes.sort((a, b) -> Double.compare(b.getMeanScore(), a.getMeanScore()));
            activeTubes.forEach(tube -> tube.extendFrom(candidates));
            for (ScoredBox box : candidates) {
                tubes.add(new PartialTube(box));
                activeTubes.add(tubes.getLast());
            }
        }
        Instance names = detections.getFirst().instance();
        return tubes.stream()
                .map(tube -> tube.toDetection(names.video(), names.label(), shortTubePenalty))
                .toList();
    }

    private static List<List<Detection>> groupBy(List<Detection> detections, Function<Instance, String> getKey) {
        Map<String, List<Detection>> groups = new LinkedHashMap<>();
        detections.forEach(
                detection -> groups.computeIfAbsent(getKey.apply(detection.instance()), _ -> new ArrayList<>())
                        .add(detection));
        return List.copyOf(groups.values());
    }

    private static final class PartialTube {
        private final Tube.Builder boxes = new Tube.Builder();
        private final DoubleArrayList scores = new DoubleArrayList(1);
        private ScoredBox lastBox;
        private double scoreSum;

        PartialTube(ScoredBox firstBox) {
            lastBox = firstBox;
            append(firstBox.frame(), firstBox.box(), firstBox.score());
        }

        double getMeanScore() {
            return scoreSum / scores.size();
        }

        /** Moves the first of {@code candidates} that overlaps the last box, if any, to this tube. */
        void extendFrom(List<ScoredBox> candidates) {
            for (int i = 0; i < candidates.size(); i++) {
                if (Metric.meetsThreshold(lastBox.box().iou(candidates.get(i).box()), MIN_LINK_IOU)) {
                    extendTo(candidates.remove(i));
                    return;
                }
            }
        }

        Detection toDetection(String video, String label, double shortTubePenalty) {
            double[] boxScores = scores.toDoubleArray();
            if (boxScores.length < MIN_TUBE_LENGTH) {
                Arrays.setAll(boxScores, i -> boxScores[i] - shortTubePenalty);
            }
            return new Detection(new Instance(video, label, "", boxes.build()), boxScores);
        }

        private void extendTo(ScoredBox next) {
            for (int frame = lastBox.frame() + 1; frame < next.frame(); frame++) {
                double fraction = (double) (frame - lastBox.frame()) / (next.frame() - lastBox.frame());
                append(
                        frame,
                        lastBox.box().towards(next.box(), fraction),
                        lastBox.score() + fraction * (next.score() - lastBox.score()));
            }
            append(next.frame(), next.box(), next.score());
            lastBox = next;
        }

        private void append(int frame, Box box, double score) {
            boxes.add(frame, box);
            scores.add(score);
            scoreSum += score;
        }
    }
}
