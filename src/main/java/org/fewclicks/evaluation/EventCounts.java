package org.fewclicks.evaluation;

import java.util.Optional;
import org.apache.commons.math3.distribution.GammaDistribution;
import org.apache.commons.math3.stat.interval.ConfidenceInterval;
import org.apache.commons.math3.stat.interval.IntervalUtils;

/**
 * The counts of an event evaluation, for one class or for all. Each rate is empty where its denominator is 0.
 *
 * @param foundCount the instances that an event matches
 * @param eventCount the events in footage whose labels are complete
 * @param falseAlarmCount those of them that match no instance
 * @param minutes the length of that footage; 0 if it is unknown
 */
public record EventCounts(int instanceCount, int foundCount, int eventCount, int falseAlarmCount, double minutes) {
    private static final double CONFIDENCE_LEVEL = 0.95;

    /** A rate with its 95% interval, which takes the events as independent. */
    public record Estimate(double value, double lowerBound, double upperBound) {}

    /** Adds the counts of {@code other}, which refer to the same footage. */
    EventCounts add(EventCounts other) {
        return new EventCounts(
                instanceCount + other.instanceCount,
                foundCount + other.foundCount,
                eventCount + other.eventCount,
                falseAlarmCount + other.falseAlarmCount,
                minutes);
    }

    public Optional<Estimate> estimatePrecision() {
        return estimateProportion(eventCount - falseAlarmCount, eventCount);
    }

    public Optional<Estimate> estimateRecall() {
        return estimateProportion(foundCount, instanceCount);
    }

    /** With Garwood's exact interval for a Poisson rate. */
    public Optional<Estimate> estimateFalseAlarmsPerMinute() {
        if (minutes <= 0) {
            return Optional.empty();
        }
        double tail = (1 - CONFIDENCE_LEVEL) / 2;
        double lowerCount =
                falseAlarmCount == 0 ? 0 : new GammaDistribution(falseAlarmCount, 1).inverseCumulativeProbability(tail);
        double upperCount = new GammaDistribution(falseAlarmCount + 1, 1).inverseCumulativeProbability(1 - tail);
        return Optional.of(new Estimate(falseAlarmCount / minutes, lowerCount / minutes, upperCount / minutes));
    }

    /** With Wilson's score interval. */
    private static Optional<Estimate> estimateProportion(int successCount, int trialCount) {
        if (trialCount == 0) {
            return Optional.empty();
        }
        ConfidenceInterval interval = IntervalUtils.getWilsonScoreInterval(trialCount, successCount, CONFIDENCE_LEVEL);
        return Optional.of(new Estimate(
                (double) successCount / trialCount,
                Math.max(0, interval.getLowerBound()),
                Math.min(1, interval.getUpperBound())));
    }
}
