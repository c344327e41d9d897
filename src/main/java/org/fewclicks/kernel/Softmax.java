package org.fewclicks.kernel;

import static org.fewclicks.kernel.SimdSpecies.FLOATS;
import static org.fewclicks.kernel.SimdSpecies.LANE_COUNT;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;

/** Converts log-likelihoods to posterior probabilities. */
public final class Softmax {
    private static final float LOG2_E = (float) (1 / Math.log(2));

    /** Base-2 exponents are clamped to this minimum, to avoid subnormal numbers. */
    private static final float MIN_EXPONENT = -60;

    /** Adding this rounds a float to an integer, and leaves that integer plus the exponent bias in the low bits. */
    private static final float ROUNDING_BIAS = (3 << 22) + 127;

    private static final int MANTISSA_BITS = 23;

    private Softmax() {}

    /** Applies softmax in place, and sets probabilities below {@code minProbability} to 0. */
    public static void apply(float[] values, float minProbability) {
        float[] padded = values;
        if (values.length % LANE_COUNT != 0) {
            padded = Arrays.copyOf(values, SimdSpecies.roundUp(values.length, LANE_COUNT));
            Arrays.fill(padded, values.length, padded.length, -Float.MAX_VALUE);
        }
        exponentiate(padded, VectorOps.max(padded));
        float sum = VectorOps.computeL1Norm(padded, 0, padded.length);
        for (int i = 0; i < padded.length; i += LANE_COUNT) {
            FloatVector probabilities = FloatVector.fromArray(FLOATS, padded, i).mul(1 / sum);
            probabilities
                    .blend(0f, probabilities.compare(VectorOperators.LT, minProbability))
                    .intoArray(padded, i);
        }
        System.arraycopy(padded, 0, values, 0, values.length);
    }

    /**
     * Computes {@code exp(value - shift)} in place as a power of 2: the integer part of the exponent goes into the
     * exponent bits, and the remainder through a Taylor series.
     */
    private static void exponentiate(float[] values, float shift) {
        for (int i = 0; i < values.length; i += LANE_COUNT) {
            FloatVector exponent =
                    FloatVector.fromArray(FLOATS, values, i).sub(shift).mul(LOG2_E);
            exponent = exponent.blend(MIN_EXPONENT, exponent.compare(VectorOperators.LT, MIN_EXPONENT));
            FloatVector rounded = exponent.add(ROUNDING_BIAS);
            FloatVector x = exponent.sub(rounded.sub(ROUNDING_BIAS)).mul(1 / LOG2_E);
            FloatVector series = x.mul(1 / 120f).add(1 / 24f);
            series = series.mul(x).add(1 / 6f).mul(x).add(1 / 2f);
            series = series.mul(x).add(1f).mul(x).add(1f);
            rounded.reinterpretAsInts()
                    .lanewise(VectorOperators.LSHL, MANTISSA_BITS)
                    .reinterpretAsFloats()
                    .mul(series)
                    .intoArray(values, i);
        }
    }
}
