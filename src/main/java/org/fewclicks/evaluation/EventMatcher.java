package org.fewclicks.evaluation;

import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.fewclicks.annotation.Event;
import org.fewclicks.geometry.IntervalIndex;

/** Matches events to labeled instances one to one, within a class and best score first. */
public final class EventMatcher {
    private static final double MIN_TEMPORAL_IOU = 0.5;

    /** An event that is this many times longer than its class's median matches no click, since it would hold any. */
    private static final double MAX_LENGTH_RATIO = 3;

    private EventMatcher() {}

    /**
     * Returns the indices of the {@code events} that match an instance.
     *
     * @param frameRates of each video, to compare the lengths of events
     */
    public static BitSet findCorrectEvents(
            List<Event> events, List<EventTruth> truth, ToDoubleFunction<String> frameRates) {
        ToDoubleFunction<Event> seconds =
                event -> event.frames().getFrameCount() / frameRates.applyAsDouble(event.video());
        Map<String, Double> maxSecondsByLabel = events.stream()
                .collect(Collectors.groupingBy(
                        Event::label,
                        Collectors.collectingAndThen(
                                Collectors.toList(),
                                group -> MAX_LENGTH_RATIO
                                        * StatUtils.percentile(
                                                group.stream()
                                                        .mapToDouble(seconds)
                                                        .toArray(),
                                                50))));
        Map<List<String>, IntervalIndex<Integer>> truthIndices = new HashMap<>();
        for (int i = 0; i < truth.size(); i++) {
            truthIndices
                    .computeIfAbsent(List.of(truth.get(i).video(), truth.get(i).label()), _ -> new IntervalIndex<>())
                    .add(truth.get(i).frames(), i);
        }
        BitSet correctEvents = new BitSet();
        BitSet matchedTruth = new BitSet();
        IntStream.range(0, events.size())
                .boxed()
                .sorted(Comparator.comparingDouble(i -> -events.get(i).score()))
                .forEachOrdered(i -> {
                    Event event = events.get(i);
                    boolean canMatchClicks =
                            seconds.applyAsDouble(event) <= maxSecondsByLabel.getOrDefault(event.label(), 0.0);
                    ToDoubleFunction<Integer> quality =
                            index -> computeMatchQuality(event, truth.get(index), canMatchClicks);
                    truthIndices
                            .getOrDefault(List.of(event.video(), event.label()), new IntervalIndex<>())
                            .findOverlapping(event.frames())
                            .stream()
                            .filter(index -> !matchedTruth.get(index) && quality.applyAsDouble(index) > 0)
                            .max(Comparator.comparingDouble(quality))
                            .ifPresent(index -> {
                                matchedTruth.set(index);
                                correctEvents.set(i);
                            });
                });
        return correctEvents;
    }

    /** From 0 to 1; 0 if they do not match. An event must hold at least half of an instance's clicks. */
    private static double computeMatchQuality(Event event, EventTruth instance, boolean canMatchClicks) {
        if (instance.clicks().isEmpty()) {
            double iou = event.frames().iou(instance.frames());
            return iou >= MIN_TEMPORAL_IOU ? iou : 0;
        }
        double heldFraction = instance.clicks().stream()
                        .filter(click -> event.frames().contains(click.frame())
                                && event.tube()
                                        .map(tube -> tube.interpolateBox(click.frame())
                                                .contains(click.point()))
                                        .orElse(true))
                        .count()
                / (double) instance.clicks().size();
        return canMatchClicks && heldFraction >= 0.5 ? heldFraction : 0;
    }
}
