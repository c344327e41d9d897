package org.fewclicks.api.workspace;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.fewclicks.api.Fewclicks;
import org.fewclicks.evaluation.EventCounts;
import org.fewclicks.evaluation.EventEvaluation;

/**
 * The cross-validation of one model, as the {@code train} command prints it.
 *
 * @param labelCount the instances, rejections and marks that it was trained on; empty if it was read from a file
 * @param total empty if there was no validation
 * @param caveats sentences that limit what the figures mean
 */
public record ValidationReport(
        Optional<Integer> labelCount,
        List<ClassRow> classes,
        Optional<Rates> total,
        List<String> caveats,
        List<String> advice) {
    /**
     * The figures of one class.
     *
     * @param rates empty if there was no validation
     */
    public record ClassRow(String label, double threshold, Optional<Rates> rates) {}

    /** As {@link EventCounts}. */
    public record Rates(
            int instanceCount,
            Optional<EventCounts.Estimate> precision,
            Optional<EventCounts.Estimate> recall,
            Optional<EventCounts.Estimate> falseAlarmsPerMinute) {
        private static Rates of(EventCounts counts) {
            return new Rates(
                    counts.instanceCount(),
                    counts.estimatePrecision(),
                    counts.estimateRecall(),
                    counts.estimateFalseAlarmsPerMinute());
        }
    }

    static ValidationReport of(Fewclicks.Trained summary, Optional<Integer> labelCount) {
        Optional<EventEvaluation> events = summary.quality().map(Fewclicks.Quality::events);
        return new ValidationReport(
                labelCount,
                summary.thresholds().entrySet().stream()
                        .map(entry -> new ClassRow(
                                entry.getKey(),
                                entry.getValue(),
                                events.map(all -> all.byClass().get(entry.getKey()))
                                        .map(Rates::of)))
                        .toList(),
                events.map(all -> Rates.of(all.total())),
                summary.quality().map(ValidationReport::listCaveats).orElse(List.of()),
                summary.advice());
    }

    private static List<String> listCaveats(Fewclicks.Quality quality) {
        List<String> caveats = new ArrayList<>();
        caveats.add(String.format(
                Locale.ROOT,
                "Measured on %.1f minutes of %d videos that were held out from training.",
                quality.events().total().minutes(),
                quality.videos()));
        caveats.add(
                quality.isLimitedToReviewed()
                        ? "False alarms are counted only in footage that is marked as done or empty."
                        : "An event at an action that you have not labeled counts as a false alarm.");
        if (quality.isSplitByTime()) {
            caveats.add("Other parts of these videos were trained on, so expect less in other scenes.");
        }
        if (quality.isActorDetectorShared()) {
            caveats.add("The actor detector may have seen held-out labels, so these figures may be optimistic.");
        }
        return caveats;
    }
}
