package org.fewclicks.kernel;

import static jdk.incubator.vector.VectorOperators.GE;
import static jdk.incubator.vector.VectorOperators.LT;
import static org.fewclicks.kernel.SimdSpecies.FLOATS;

import jdk.incubator.vector.FloatVector;

/**
 * Samples planes bilinearly at positions displaced by the flow ({@code u}, {@code v}). In a smooth flow, runs of pixels
 * have the same integer displacement, so each run uses contiguous loads instead of a slow gather.
 *
 * @param stride the row stride of the planes
 */
@SuppressWarnings("ArrayRecordComponent")
public record Warp(float[] u, float[] v, int stride) {
    /** The number of elements that each array must have beyond the last requested pixel. */
    public static final int PADDING = SimdSpecies.MAX_LANE_COUNT;

    /**
     * Samples {@code length} pixels of each plane, starting at {@code offset}, into {@code out} from index 0. The
     * result is undefined for a pixel whose source is outside the array.
     */
    public void sample(float[][] planes, int offset, int length, float[][] out) {
        int maxSourceIndex = u.length - stride - 1 - PADDING;
        int x = 0;
        while (x < length) {
            int index = offset + x;
            float dx = (float) Math.floor(u[index]);
            float dy = (float) Math.floor(v[index]);
            long sourceIndex = index + (long) dx + (long) (int) dy * stride;
            x += sourceIndex < 0 || sourceIndex > maxSourceIndex
                    ? 1
                    : sampleRun(planes, index, (int) sourceIndex, dx, dy, out, x);
        }
    }

    /** Samples one SIMD vector, and returns the number of valid leading lanes. The next run overwrites the rest. */
    private int sampleRun(float[][] planes, int index, int sourceIndex, float dx, float dy, float[][] out, int x) {
        FloatVector us = FloatVector.fromArray(FLOATS, u, index);
        FloatVector vs = FloatVector.fromArray(FLOATS, v, index);
        FloatVector fractionX = us.sub(dx);
        FloatVector fractionY = vs.sub(dy);
        int runLength = us.compare(LT, dx)
                .or(us.compare(GE, dx + 1))
                .or(vs.compare(LT, dy))
                .or(vs.compare(GE, dy + 1))
                .firstTrue();
        for (int i = 0; i < planes.length; i++) {
            FloatVector upper = FloatVector.fromArray(FLOATS, planes[i], sourceIndex);
            FloatVector lower = FloatVector.fromArray(FLOATS, planes[i], sourceIndex + stride);
            upper = FloatVector.fromArray(FLOATS, planes[i], sourceIndex + 1)
                    .sub(upper)
                    .fma(fractionX, upper);
            lower = FloatVector.fromArray(FLOATS, planes[i], sourceIndex + stride + 1)
                    .sub(lower)
                    .fma(fractionX, lower);
            lower.sub(upper).fma(fractionY, upper).intoArray(out[i], x);
        }
        return Math.max(1, runLength);
    }
}
