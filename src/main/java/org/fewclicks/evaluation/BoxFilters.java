package org.fewclicks.evaluation;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.VideoFrame;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Tube;

/** Removes single boxes from tubes. A tube without remaining boxes is removed too. */
final class BoxFilters {
    /** Tests the box at {@code index} of the tube of {@code instance}. */
    interface BoxPredicate {
        boolean test(Instance instance, int index);
    }

    private record RankedBox(Instance instance, int index, double score) {
        static final Comparator<RankedBox> BY_ASCENDING_RANK = Comparator.<RankedBox>comparingDouble(
                        ranked -> ranked.score() + 0.0)
                .thenComparing(ranked -> ranked.instance().label())
                .thenComparing(RankedBox::getBox, TieBreakers.BOXES);

        Box getBox() {
            return instance.tube().box(index);
        }
    }

    private BoxFilters() {}

    static VideoFrame getVideoFrame(Instance instance, int index) {
        return new VideoFrame(instance.video(), instance.tube().frame(index));
    }

    static List<Instance> filterTruth(List<Instance> truth, BoxPredicate predicate) {
        return truth.stream()
                .flatMap(instance -> selectBoxes(instance, findIndexes(instance, predicate)).stream())
                .toList();
    }

    static List<Detection> filterDetections(List<Detection> detections, BoxPredicate predicate) {
        List<Detection> filtered = new ArrayList<>();
        for (Detection detection : detections) {
            int[] indexes = findIndexes(detection.instance(), predicate);
            if (indexes.length == detection.scores().length) {
                filtered.add(detection);
                continue;
            }
            DoubleArrayList scores = new DoubleArrayList(indexes.length);
            Arrays.stream(indexes).forEach(index -> scores.add(detection.scores()[index]));
            selectBoxes(detection.instance(), indexes)
                    .ifPresent(instance -> filtered.add(new Detection(instance, scores.toDoubleArray())));
        }
        return filtered;
    }

    /** Retains the {@code maxCount} highest-scoring boxes of each frame, over all classes. */
    static List<Detection> retainTopPerFrame(List<Detection> detections, int maxCount) {
        Map<VideoFrame, PriorityQueue<RankedBox>> topBoxes = new HashMap<>();
        for (Detection detection : detections) {
            for (int i = 0; i < detection.scores().length; i++) {
                PriorityQueue<RankedBox> heap = topBoxes.computeIfAbsent(
                        getVideoFrame(detection.instance(), i), _ -> new PriorityQueue<>(RankedBox.BY_ASCENDING_RANK));
                heap.add(new RankedBox(detection.instance(), i, detection.scores()[i]));
                if (heap.size() > maxCount) {
                    heap.remove();
                }
            }
        }
        IdentityHashMap<Instance, BitSet> retainedIndexes = new IdentityHashMap<>();
        topBoxes.values()
                .forEach(heap -> heap.forEach(ranked -> retainedIndexes
                        .computeIfAbsent(ranked.instance(), _ -> new BitSet())
                        .set(ranked.index())));
        BitSet none = new BitSet();
        return filterDetections(
                detections,
                (instance, index) ->
                        retainedIndexes.getOrDefault(instance, none).get(index));
    }

    private static int[] findIndexes(Instance instance, BoxPredicate predicate) {
        return IntStream.range(0, instance.tube().length())
                .filter(index -> predicate.test(instance, index))
                .toArray();
    }

    private static Optional<Instance> selectBoxes(Instance instance, int[] indexes) {
        Tube.Builder tube = new Tube.Builder();
        for (int index : indexes) {
            tube.add(instance.tube().frame(index), instance.tube().box(index));
        }
        return tube.isEmpty()
                ? Optional.empty()
                : Optional.of(new Instance(instance.video(), instance.label(), instance.track(), tube.build()));
    }
}
