package org.fewclicks.base;

import java.math.BigDecimal;

/** Range checks for settings and options. Messages name the key that the user typed. */
public final class Preconditions {
    private Preconditions() {}

    public static void checkRange(String key, double value, double min, double max) {
        if (!(value >= min && value <= max)) {
            throw new BadInputException(key + " must be between " + formatNumber(min) + " and " + formatNumber(max)
                    + ", not " + formatNumber(value));
        }
    }

    private static String formatNumber(double value) {
        return Double.isFinite(value)
                ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
                : Double.toString(value);
    }
}
