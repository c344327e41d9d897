package org.fewclicks.evaluation;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What the capsule-network papers call f-mAP and v-mAP: the fraction of frames, or of videos, on which the predicted region
 * reaches an IoU with the true one, averaged per class. Nothing is ranked and no class is checked.
 */
final class HitRates {
    /** The overlaps in one video, on the frames that have truth of one class. */
    static final class FrameOverlaps {
        private final DoubleArrayList ious = new DoubleArrayList();
        private double intersection;
        private double union;

        void add(double frameIntersection, double frameUnion) {
            ious.add(frameIntersection > 0 ? frameIntersection / frameUnion : 0);
            intersection += frameIntersection;
            union += frameUnion;
        }
    }

    private HitRates() {}

    /** @param videos for each video, its frames by class */
    static ClassMeasure createMeasure(Metric metric, List<Map<String, FrameOverlaps>> videos) {
        SortedMap<String, RatioMeasure> classes = new TreeMap<>();
        for (int video = 0; video < videos.size(); video++) {
            for (Map.Entry<String, FrameOverlaps> entry : videos.get(video).entrySet()) {
                RatioMeasure ratio = classes.computeIfAbsent(entry.getKey(), label -> new RatioMeasure());
                FrameOverlaps frames = entry.getValue();
                double[] ious = metric.kind() == Metric.Kind.FRAME_HIT
                        ? frames.ious.toDoubleArray()
                        : new double[] {frames.intersection / frames.union};
                long hits = 0;
                for (double iou : ious) {
                    hits += Integer.bitCount(metric.getThresholdMask(iou));
                }
                ratio.add(
                        video,
                        (double) hits,
                        (double) ious.length * metric.thresholds().size());
            }
        }
        return new ClassMeasure(
                List.copyOf(classes.keySet()),
                videos.size(),
                counts -> classes.values().stream()
                        .mapToDouble(ratio -> ratio.computeRatio(counts))
                        .toArray());
    }
}
