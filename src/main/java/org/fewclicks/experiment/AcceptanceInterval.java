package org.fewclicks.experiment;

import java.math.BigDecimal;
import java.math.MathContext;
import org.fewclicks.base.ExternalName;
import org.fewclicks.experiment.Verdict.Outcome;

/**
 * The interval in which a claim expects a statistic.
 *
 * @param strict if true, the bounds are excluded
 */
@ExternalName("Range")
record AcceptanceInterval(
        @ExternalName("low") double low,
        @ExternalName("high") double high,
        @ExternalName("strict") boolean strict) {
    /** Absorbs floating-point error in a statistic that equals a bound in exact arithmetic. */
    private static final double EPSILON = 1e-9;

    static AcceptanceInterval above(double low) {
        return new AcceptanceInterval(low, Double.POSITIVE_INFINITY, true);
    }

    static AcceptanceInterval below(double high) {
        return new AcceptanceInterval(Double.NEGATIVE_INFINITY, high, true);
    }

    static AcceptanceInterval atLeast(double low) {
        return new AcceptanceInterval(low, Double.POSITIVE_INFINITY, false);
    }

    static AcceptanceInterval atMost(double high) {
        return new AcceptanceInterval(Double.NEGATIVE_INFINITY, high, false);
    }

    AcceptanceInterval shiftBy(double shift) {
        return new AcceptanceInterval(low + shift, high + shift, strict);
    }

    Outcome classify(double measuredLow, double measuredHigh) {
        double slack = strict ? -EPSILON : EPSILON;
        if (measuredLow >= low - slack && measuredHigh <= high + slack) {
            return Outcome.HOLDS;
        }
        return measuredHigh < low - slack || measuredLow > high + slack ? Outcome.FAILS : Outcome.UNCLEAR;
    }

    /** Whether the measured interval excludes {@code effect}, and lies on the side of it that the claim rejects. */
    boolean isSmallerThan(double effect, double measuredLow, double measuredHigh) {
        return Double.isInfinite(high) ? measuredHigh < effect - EPSILON : measuredLow > effect + EPSILON;
    }

    String describe() {
        if (Double.isInfinite(high)) {
            return (strict ? "above " : "at least ") + formatBound(low);
        }
        return Double.isInfinite(low)
                ? (strict ? "below " : "at most ") + formatBound(high)
                : formatBound(low) + " to " + formatBound(high);
    }

    private static String formatBound(double bound) {
        return SettingsBinder.formatValue(new BigDecimal(bound, MathContext.DECIMAL32));
    }
}
