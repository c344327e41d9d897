package org.fewclicks.kernel;

import static org.fewclicks.kernel.SimdSpecies.FLOATS;
import static org.fewclicks.kernel.SimdSpecies.INTS;
import static org.fewclicks.kernel.SimdSpecies.LANE_COUNT;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;

/**
 * A vector of bfloat16 values. SVM training is memory-bound, so halving the bytes doubles its speed. Each int packs a
 * value from the first half of the vector (high bits) and one from the second half (low bits), which unpack with a mask
 * and a shift.
 */
public final class BFloat16Vector {
    private static final int VALUE_BITS = Short.SIZE;
    private static final int HIGH_BITS_MASK = -1 << VALUE_BITS;

    private final int[] packedValues;
    private final float squaredNorm;

    /** Wraps an array returned by {@link #getPackedValues()}. */
    public BFloat16Vector(int[] packedValues) {
        this.packedValues = packedValues;
        float[] values = new float[size()];
        addTo(values, 1);
        squaredNorm = dot(values);
    }

    /** Rounds {@code values} to the nearest bfloat16, and pads them with zeros. */
    public static BFloat16Vector of(float[] values) {
        int[] packedValues = new int[SimdSpecies.roundUp((values.length + 1) / 2, SimdSpecies.MAX_LANE_COUNT)];
        for (int i = 0; i < values.length; i++) {
            int rounded = (Float.floatToRawIntBits(values[i]) + (1 << (VALUE_BITS - 1))) & HIGH_BITS_MASK;
            if (i < packedValues.length) {
                packedValues[i] = rounded;
            } else {
                packedValues[i - packedValues.length] |= rounded >>> VALUE_BITS;
            }
        }
        return new BFloat16Vector(packedValues);
    }

    public int[] getPackedValues() {
        return packedValues;
    }

    /** Returns the number of values, including padding. */
    public int size() {
        return 2 * packedValues.length;
    }

    public float getSquaredNorm() {
        return squaredNorm;
    }

    public float dot(float[] weights) {
        FloatVector highSum = FloatVector.zero(FLOATS);
        FloatVector lowSum = FloatVector.zero(FLOATS);
        for (int i = 0; i < packedValues.length; i += LANE_COUNT) {
            IntVector packed = IntVector.fromArray(INTS, packedValues, i);
            highSum = packed.and(HIGH_BITS_MASK)
                    .reinterpretAsFloats()
                    .fma(FloatVector.fromArray(FLOATS, weights, i), highSum);
            lowSum = packed.lanewise(VectorOperators.LSHL, VALUE_BITS)
                    .reinterpretAsFloats()
                    .fma(FloatVector.fromArray(FLOATS, weights, packedValues.length + i), lowSum);
        }
        return SimdSpecies.sumLanes(highSum.add(lowSum).toArray());
    }

    /** {@code weights += factor * this}. */
    public void addTo(float[] weights, float factor) {
        FloatVector factors = FloatVector.broadcast(FLOATS, factor);
        for (int i = 0; i < packedValues.length; i += LANE_COUNT) {
            IntVector packed = IntVector.fromArray(INTS, packedValues, i);
            packed.and(HIGH_BITS_MASK)
                    .reinterpretAsFloats()
                    .fma(factors, FloatVector.fromArray(FLOATS, weights, i))
                    .intoArray(weights, i);
            packed.lanewise(VectorOperators.LSHL, VALUE_BITS)
                    .reinterpretAsFloats()
                    .fma(factors, FloatVector.fromArray(FLOATS, weights, packedValues.length + i))
                    .intoArray(weights, packedValues.length + i);
        }
    }
}
