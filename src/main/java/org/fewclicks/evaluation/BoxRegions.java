package org.fewclicks.evaluation;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.objects.ObjectOpenHashSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.Instance;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Tube;

/**
 * The regions that hit rates compare on one frame when labels and predictions are boxes. The true region is all truth
 * boxes. The predicted region is the top N distinct boxes of any class, where N is the number of truth boxes. Extra predictions therefore add nothing, and a perfect detector scores 1 for any number of actors.
 */
final class BoxRegions {
    private record ScoredBox(double score, Box box) {}

    private static final Comparator<ScoredBox> BY_DESCENDING_SCORE = Comparator.<ScoredBox>comparingDouble(
                    prediction -> 0 - prediction.score())
            .thenComparing(ScoredBox::box, TieBreakers.BOXES);

    private final Set<String> labels = new ObjectOpenHashSet<>(1);
    private final List<Box> truth = new ArrayList<>(1);
    private final List<ScoredBox> predictions = new ArrayList<>(1);

    private BoxRegions() {}

    /** Returns the frame overlaps of one video, by class. */
    static Map<String, HitRates.FrameOverlaps> computeOverlaps(List<Instance> truth, List<Detection> detections) {
        Int2ObjectMap<BoxRegions> frames = new Int2ObjectOpenHashMap<>();
        for (Instance instance : truth) {
            Tube tube = instance.tube();
            for (int i = 0; i < tube.length(); i++) {
                frames.computeIfAbsent(tube.frame(i), frame -> new BoxRegions())
                        .addTruth(instance.label(), tube.box(i));
            }
        }
        for (Detection detection : detections) {
            Tube tube = detection.instance().tube();
            for (int i = 0; i < tube.length(); i++) {
                BoxRegions frame = frames.get(tube.frame(i));
                if (frame != null) {
                    frame.addPrediction(new ScoredBox(detection.scores()[i], tube.box(i)));
                }
            }
        }
        Map<String, HitRates.FrameOverlaps> classes = new HashMap<>();
        frames.keySet().intStream().sorted().forEach(frame -> frames.get(frame).addOverlapsTo(classes));
        return classes;
    }

    private void addTruth(String label, Box box) {
        labels.add(label);
        if (!truth.contains(box)) {
            truth.add(box);
        }
    }

    private void addPrediction(ScoredBox prediction) {
        int insertionIndex = 0;
        for (;
                insertionIndex < predictions.size()
                        && BY_DESCENDING_SCORE.compare(predictions.get(insertionIndex), prediction) <= 0;
                insertionIndex++) {
            if (predictions.get(insertionIndex).box().equals(prediction.box())) {
                return;
            }
        }
        if (insertionIndex < truth.size()) {
            predictions.removeIf(lowerScoring -> lowerScoring.box().equals(prediction.box()));
            predictions.add(insertionIndex, prediction);
            predictions
                    .subList(Math.min(truth.size(), predictions.size()), predictions.size())
                    .clear();
        }
    }

    private void addOverlapsTo(Map<String, HitRates.FrameOverlaps> classes) {
        List<Box> predicted = predictions.stream().map(ScoredBox::box).toList();
        double union = computeUnionArea(
                Stream.concat(truth.stream(), predicted.stream()).toList());
        double intersection = computeUnionArea(truth) + computeUnionArea(predicted) - union;
        for (String label : labels) {
            classes.computeIfAbsent(label, key -> new HitRates.FrameOverlaps()).add(intersection, union);
        }
    }

    /** Returns the area of the union of {@code boxes}, summed over the vertical strips between their edges. */
    private static double computeUnionArea(List<Box> boxes) {
        Box[] sortedByTop = boxes.toArray(Box[]::new);
        Arrays.sort(sortedByTop, Comparator.comparingDouble(Box::y1));
        double[] edges = new double[2 * sortedByTop.length];
        Arrays.setAll(edges, i -> i % 2 == 0 ? sortedByTop[i / 2].x1() : sortedByTop[i / 2].x2());
        Arrays.sort(edges);
        double area = 0;
        for (int i = 1; i < edges.length; i++) {
            double coveredUntilY = Double.NEGATIVE_INFINITY;
            for (Box box : sortedByTop) {
                if (box.x1() <= edges[i - 1] && box.x2() >= edges[i] && box.y2() > coveredUntilY) {
                    area += (edges[i] - edges[i - 1]) * (box.y2() - Math.max(coveredUntilY, box.y1()));
                    coveredUntilY = box.y2();
                }
            }
        }
        return area;
    }
}
