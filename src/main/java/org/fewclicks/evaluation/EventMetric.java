package org.fewclicks.evaluation;

import java.util.Optional;
import java.util.stream.Stream;
import org.fewclicks.base.ExternalName;
import org.fewclicks.base.NameLookup;

/** The metrics of an {@link EventEvaluation}. */
public enum EventMetric {
    @ExternalName("event-precision")
    PRECISION,
    @ExternalName("event-recall")
    RECALL,
    @ExternalName("false-alarms-per-minute")
    FALSE_ALARMS_PER_MINUTE;

    public static Optional<EventMetric> find(String name) {
        return Stream.of(values())
                .filter(metric -> NameLookup.toExternalName(metric).equalsIgnoreCase(name.strip()))
                .findFirst();
    }

    public Optional<EventCounts.Estimate> estimate(EventCounts counts) {
        return switch (this) {
            case PRECISION -> counts.estimatePrecision();
            case RECALL -> counts.estimateRecall();
            case FALSE_ALARMS_PER_MINUTE -> counts.estimateFalseAlarmsPerMinute();
        };
    }
}
