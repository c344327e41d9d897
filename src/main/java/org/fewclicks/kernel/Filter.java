package org.fewclicks.kernel;

import static org.fewclicks.kernel.SimdSpecies.FLOATS;
import static org.fewclicks.kernel.SimdSpecies.LANE_COUNT;

import java.util.function.IntToDoubleFunction;
import jdk.incubator.vector.FloatVector;

/** A one-dimensional FIR filter along either axis of a row-major plane. */
public final class Filter {
    /** Four independent accumulators hide the latency of the fused multiply-add. */
    private static final int BLOCK_SIZE = 4 * LANE_COUNT;

    private final int radius;
    private final float[] taps;

    /** @param weight the tap for each offset from {@code -radius} to {@code radius} */
    public Filter(int radius, IntToDoubleFunction weight) {
        this.radius = radius;
        taps = new float[2 * radius + 1];
        for (int tap = 0; tap < taps.length; tap++) {
            taps[tap] = (float) weight.applyAsDouble(tap - radius);
        }
    }

    /**
     * Writes {@code out} at each index whose neighbors all lie within {@code values}, and returns it. Row boundaries
     * are ignored, so a plane needs a margin of {@code radius}.
     *
     * @param stride the index distance between neighbors: 1 along x, and the row stride along y
     */
    public float[] apply(float[] values, int stride, float[] out) {
        int margin = radius * stride;
        int end = values.length - margin;
        int index = margin;
        for (; index + BLOCK_SIZE <= end; index += BLOCK_SIZE) {
            applyToBlock(values, index - margin, stride, out, index);
        }
        for (; index < end; index++) {
            float sum = 0;
            for (int tap = 0; tap < taps.length; tap++) {
                sum = Math.fma(values[index - margin + tap * stride], taps[tap], sum);
            }
            out[index] = sum;
        }
        return out;
    }

    private void applyToBlock(float[] values, int inputOffset, int stride, float[] out, int index) {
        FloatVector sum0 = FloatVector.zero(FLOATS);
        FloatVector sum1 = sum0;
        FloatVector sum2 = sum0;
        FloatVector sum3 = sum0;
        for (int tap = 0, i = inputOffset; tap < taps.length; tap++, i += stride) {
            FloatVector weight = FloatVector.broadcast(FLOATS, taps[tap]);
            sum0 = FloatVector.fromArray(FLOATS, values, i).fma(weight, sum0);
            sum1 = FloatVector.fromArray(FLOATS, values, i + LANE_COUNT).fma(weight, sum1);
            sum2 = FloatVector.fromArray(FLOATS, values, i + 2 * LANE_COUNT).fma(weight, sum2);
            sum3 = FloatVector.fromArray(FLOATS, values, i + 3 * LANE_COUNT).fma(weight, sum3);
        }
        sum0.intoArray(out, index);
        sum1.intoArray(out, index + LANE_COUNT);
        sum2.intoArray(out, index + 2 * LANE_COUNT);
        sum3.intoArray(out, index + 3 * LANE_COUNT);
    }
}
