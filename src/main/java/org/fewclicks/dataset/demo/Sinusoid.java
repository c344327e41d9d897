package org.fewclicks.dataset.demo;

import java.util.SplittableRandom;
import org.fewclicks.dataset.demo.GeneratorSettings.UniformRange;

/**
 * A sine of the frame index, with {@code period} in frames and {@code phase} in cycles. The demo set uses
 * {@link StrictMath} throughout, so that every platform renders the same pixels.
 */
record Sinusoid(double amplitude, double period, double phase) {
    static Sinusoid sample(SplittableRandom random, double amplitude, double minPeriod, double maxPeriod) {
        return new Sinusoid(amplitude, new UniformRange(minPeriod, maxPeriod).sample(random), random.nextDouble());
    }

    double evaluate(double frame) {
        return amplitude * StrictMath.sin(toAngle(frame));
    }

    /** Returns the derivative at {@code frame}, scaled to [-1, 1]. */
    double computeNormalizedSlope(double frame) {
        return StrictMath.cos(toAngle(frame));
    }

    private double toAngle(double frame) {
        return 2 * Math.PI * (frame / period + phase);
    }
}
