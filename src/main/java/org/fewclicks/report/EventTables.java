package org.fewclicks.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.fewclicks.annotation.Event;
import org.fewclicks.base.NameLookup;
import org.fewclicks.evaluation.EventCounts;
import org.fewclicks.evaluation.EventEvaluation;
import org.fewclicks.evaluation.EventMetric;

/** Formats an {@link EventEvaluation} for {@code train} and {@code evaluate}. */
public final class EventTables {
    private EventTables() {}

    /** The rows {@code metric,value} of the pooled counts, without a header. A metric that is undefined has no row. */
    public static String formatCsvRows(EventEvaluation evaluation, List<EventMetric> metrics) {
        return metrics.stream()
                .flatMap(metric -> metric.estimate(evaluation.total()).stream()
                        .map(estimate -> String.format(
                                Locale.ROOT, "%s,%.6f\n", NameLookup.toExternalName(metric), estimate.value())))
                .collect(Collectors.joining());
    }

    /** A row per class and one for all, with a column of {@code thresholds} unless that is empty. */
    public static String formatPerClass(EventEvaluation evaluation, Map<String, Double> thresholds) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of(
                "class",
                "found",
                "event-recall",
                "correct",
                "event-precision",
                "false-alarms-per-minute",
                thresholds.isEmpty() ? "" : "threshold"));
        evaluation
                .byClass()
                .forEach((label, counts) ->
                        rows.add(formatRow(label, counts, Optional.ofNullable(thresholds.get(label)))));
        rows.add(formatRow("all", evaluation.total(), Optional.empty()));
        return ScoreTables.alignColumns(rows) + "Parentheses hold 95% intervals.\n";
    }

    /** The number of events of each class in {@code thresholds}, and of videos that have any. */
    public static String formatCounts(List<Event> events, Map<String, Double> thresholds) {
        List<List<String>> rows = new ArrayList<>(List.of(List.of("class", "events", "videos", "threshold")));
        thresholds.forEach((label, threshold) -> rows.add(formatCountRow(
                label,
                events.stream().filter(event -> event.label().equals(label)).toList(),
                String.format(Locale.ROOT, "%.2f", threshold))));
        rows.add(formatCountRow("all", events, ""));
        return ScoreTables.alignColumns(rows);
    }

    private static List<String> formatCountRow(String label, List<Event> events, String threshold) {
        return List.of(
                label,
                Integer.toString(events.size()),
                Long.toString(events.stream().map(Event::video).distinct().count()),
                threshold);
    }

    private static List<String> formatRow(String label, EventCounts counts, Optional<Double> threshold) {
        return List.of(
                label,
                counts.foundCount() + " of " + counts.instanceCount(),
                formatEstimate(counts.estimateRecall()),
                counts.eventCount() - counts.falseAlarmCount() + " of " + counts.eventCount(),
                formatEstimate(counts.estimatePrecision()),
                formatEstimate(counts.estimateFalseAlarmsPerMinute()),
                threshold
                        .map(value -> String.format(Locale.ROOT, "%.2f", value))
                        .orElse(""));
    }

    private static String formatEstimate(Optional<EventCounts.Estimate> estimate) {
        return estimate.map(rate -> String.format(
                        Locale.ROOT, "%.2f (%.2f to %.2f)", rate.value(), rate.lowerBound(), rate.upperBound()))
                .orElse("-");
    }
}
