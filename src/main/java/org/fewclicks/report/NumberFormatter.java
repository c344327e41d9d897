package org.fewclicks.report;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.fewclicks.experiment.Estimate;

/** Rounds results for display. */
final class NumberFormatter {
    private NumberFormatter() {}

    static String formatFixed(double value, int decimalCount) {
        return Double.isFinite(value)
                ? BigDecimal.valueOf(value)
                        .setScale(decimalCount, RoundingMode.HALF_UP)
                        .toPlainString()
                : Double.toString(value);
    }

    static String formatShort(double value) {
        return formatFixed(value, getDecimalCount(value));
    }

    /** The interval is left out if it has no width. */
    static String formatShort(Estimate estimate) {
        int decimalCount = getDecimalCount(estimate.value());
        return formatFixed(estimate.value(), decimalCount)
                + (estimate.halfWidth() < 1e-9 ? "" : " ± " + formatFixed(estimate.halfWidth(), decimalCount));
    }

    private static int getDecimalCount(double value) {
        return Math.abs(value) < 10 ? 3 : Math.abs(value) < 1000 ? 1 : 0;
    }
}
