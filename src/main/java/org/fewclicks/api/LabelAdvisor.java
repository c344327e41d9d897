package org.fewclicks.api;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToLongBiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.fewclicks.detection.TrainingVideo;
import org.fewclicks.detection.WeakAnnotation;
import org.fewclicks.evaluation.EventCounts;
import org.fewclicks.evaluation.EventEvaluation;
import org.fewclicks.evaluation.EventMetric;

/** Names the few extra labels that would help a model most. */
final class LabelAdvisor {
    /** This many time ranges, and as many boxes, teach a class's duration and its kind of box. */
    private static final int EXAMPLE_COUNT = 3;

    private static final int MIN_INSTANCE_COUNT = 10;
    private static final double MIN_RATE = 0.6;
    private static final int MAX_LISTED_LABELS = 5;

    private LabelAdvisor() {}

    /** Returns sentences for the user, the most useful first. Each names the classes with the lowest recall first. */
    static List<String> suggestLabels(List<TrainingVideo> videos, Optional<EventEvaluation> evaluation) {
        Map<String, List<WeakAnnotation>> annotations = videos.stream()
                .flatMap(video -> video.annotations().stream())
                .collect(Collectors.groupingBy(WeakAnnotation::label, TreeMap::new, Collectors.toList()));
        ToDoubleBiFunction<String, EventMetric> rate = (label, metric) -> evaluation
                .map(scores -> scores.byClass().get(label))
                .flatMap(metric::estimate)
                .map(EventCounts.Estimate::value)
                .orElse(1.0);
        List<String> labels = annotations.keySet().stream()
                .sorted(Comparator.comparingDouble(label -> rate.applyAsDouble(label, EventMetric.RECALL)))
                .toList();
        ToLongBiFunction<String, Predicate<WeakAnnotation>> count =
                (label, filter) -> annotations.getOrDefault(label, List.of()).stream()
                        .filter(filter)
                        .count();
        return Stream.of(
                        formatAdvice(
                                "Draw a box on " + EXAMPLE_COUNT + " instances, to show how large boxes should be",
                                labels.stream()
                                        .filter(label -> count.applyAsLong(
                                                        label,
                                                        annotation -> annotation
                                                                .boxes()
                                                                .isPresent())
                                                < EXAMPLE_COUNT)),
                        formatAdvice(
                                "Mark the start and end of " + EXAMPLE_COUNT
                                        + " instances, to show how long the action lasts",
                                labels.stream()
                                        .filter(label -> count.applyAsLong(
                                                        label,
                                                        annotation -> annotation
                                                                .extent()
                                                                .isPresent())
                                                < EXAMPLE_COUNT)),
                        formatAdvice(
                                "Click on more instances, in other scenes and of other actors",
                                labels.stream()
                                        .filter(label -> count.applyAsLong(
                                                                label,
                                                                annotation -> !annotation
                                                                        .points()
                                                                        .isEmpty())
                                                        < MIN_INSTANCE_COUNT
                                                || rate.applyAsDouble(label, EventMetric.RECALL) < MIN_RATE)),
                        formatAdvice(
                                "Mark footage with similar activity as empty, or reject false events; if instances are unlabeled, mark what is reviewed",
                                labels.stream()
                                        .filter(label -> rate.applyAsDouble(label, EventMetric.PRECISION) < MIN_RATE)))
                .flatMap(Optional::stream)
                .toList();
    }

    private static Optional<String> formatAdvice(String action, Stream<String> labels) {
        List<String> names =
                labels.map(label -> label.replaceAll("\\p{Cc}", " ")).toList();
        return names.isEmpty()
                ? Optional.empty()
                : Optional.of(action + ": "
                        + String.join(", ", names.subList(0, Math.min(MAX_LISTED_LABELS, names.size())))
                        + (names.size() > MAX_LISTED_LABELS
                                ? " and " + (names.size() - MAX_LISTED_LABELS) + " more."
                                : "."));
    }
}
