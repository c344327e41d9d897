package org.fewclicks.experiment;

/**
 * A mean or a paired difference, with its 95% interval.
 *
 * @param halfWidth half the width of the interval; 0 if nothing that it covers varies
 */
public record Estimate(double value, double halfWidth) {
    public double getLow() {
        return value - halfWidth;
    }

    public double getHigh() {
        return value + halfWidth;
    }
}
