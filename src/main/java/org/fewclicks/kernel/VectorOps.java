package org.fewclicks.kernel;

import static org.fewclicks.kernel.SimdSpecies.FLOATS;
import static org.fewclicks.kernel.SimdSpecies.LANE_COUNT;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;

/** Element-wise operations and reductions on ranges of float arrays. */
public final class VectorOps {
    private VectorOps() {}

    /**
     * Adds a range of {@code source} to a range of {@code target}. If they are the same array, {@code sourceOffset}
     * must be at least {@code targetOffset}. The JIT compiler does not vectorize a plain loop with such offsets, since
     * it cannot exclude that the ranges overlap.
     */
    public static void add(float[] target, int targetOffset, float[] source, int sourceOffset, int length) {
        int i = 0;
        for (; i < FLOATS.loopBound(length); i += LANE_COUNT) {
            FloatVector.fromArray(FLOATS, target, targetOffset + i)
                    .add(FloatVector.fromArray(FLOATS, source, sourceOffset + i))
                    .intoArray(target, targetOffset + i);
        }
        for (; i < length; i++) {
            target[targetOffset + i] += source[sourceOffset + i];
        }
    }

    /** {@code target += factor * source}. The JIT compiler vectorizes this loop, since both indices are equal. */
    public static void addScaled(float[] target, float factor, float[] source) {
        for (int i = 0; i < source.length; i++) {
            target[i] = Math.fma(source[i], factor, target[i]);
        }
    }

    /** {@code out[i] = values[i + stride] - values[i - stride]}, for each i where both indices are valid. */
    public static void computeCentralDifference(float[] values, int stride, float[] out) {
        int length = values.length - 2 * stride;
        int i = 0;
        for (; i < FLOATS.loopBound(length); i += LANE_COUNT) {
            FloatVector.fromArray(FLOATS, values, i + 2 * stride)
                    .sub(FloatVector.fromArray(FLOATS, values, i))
                    .intoArray(out, i + stride);
        }
        for (; i < length; i++) {
            out[i + stride] = values[i + 2 * stride] - values[i];
        }
    }

    /** Returns the sum of the absolute values in a range. */
    public static float computeL1Norm(float[] values, int offset, int length) {
        FloatVector sums = FloatVector.zero(FLOATS);
        int i = 0;
        for (; i < FLOATS.loopBound(length); i += LANE_COUNT) {
            sums = sums.add(FloatVector.fromArray(FLOATS, values, offset + i).abs());
        }
        float sum = SimdSpecies.sumLanes(sums.toArray());
        for (; i < length; i++) {
            sum += Math.abs(values[offset + i]);
        }
        return sum;
    }

    /** Returns the maximum of {@code values}, which must not contain NaN. */
    public static float max(float[] values) {
        FloatVector lanes = FloatVector.broadcast(FLOATS, Float.NEGATIVE_INFINITY);
        int i = 0;
        for (; i < FLOATS.loopBound(values.length); i += LANE_COUNT) {
            FloatVector next = FloatVector.fromArray(FLOATS, values, i);
            lanes = lanes.blend(next, next.compare(VectorOperators.GT, lanes));
        }
        float max = lanes.reduceLanes(VectorOperators.MAX);
        for (; i < values.length; i++) {
            max = Math.max(max, values[i]);
        }
        return max;
    }

    /**
     * Applies the signed square root to a range, and scales it to {@code squaredNorm}. This is both the power and L2
     * normalization of Fisher vectors, and the L1 and root normalization of histograms. An all-zero range is unchanged.
     */
    public static void rootNormalize(float[] values, int offset, int length, float squaredNorm) {
        float l1Norm = computeL1Norm(values, offset, length);
        float factor = l1Norm >= Float.MIN_NORMAL ? squaredNorm / l1Norm : 0;
        int i = 0;
        for (; i < FLOATS.loopBound(length); i += LANE_COUNT) {
            FloatVector value = FloatVector.fromArray(FLOATS, values, offset + i);
            FloatVector root = value.abs().mul(factor).sqrt();
            root.blend(root.neg(), value.compare(VectorOperators.LT, 0f)).intoArray(values, offset + i);
        }
        for (; i < length; i++) {
            float value = values[offset + i];
            values[offset + i] = Math.copySign((float) Math.sqrt(Math.abs(value) * factor), value);
        }
    }

    /**
     * Writes the Fisher statistics of one point for one Gaussian to {@code out}: {@code γu}, followed by {@code γ(u² -
     * 1) / √2}, where u are the point's z-scores and γ is its posterior.
     */
    public static void computeFisherStatistics(
            float[] point, float[] mean, float[] inverseStdDev, float gamma, float[] out) {
        int dimensions = mean.length;
        float halfGamma = gamma * (float) Math.sqrt(0.5);
        int i = 0;
        for (; i < FLOATS.loopBound(dimensions); i += LANE_COUNT) {
            FloatVector u = FloatVector.fromArray(FLOATS, point, i)
                    .sub(FloatVector.fromArray(FLOATS, mean, i))
                    .mul(FloatVector.fromArray(FLOATS, inverseStdDev, i));
            u.mul(gamma).intoArray(out, i);
            u.mul(u).sub(1f).mul(halfGamma).intoArray(out, dimensions + i);
        }
        for (; i < dimensions; i++) {
            float u = (point[i] - mean[i]) * inverseStdDev[i];
            out[i] = u * gamma;
            out[dimensions + i] = (u * u - 1) * halfGamma;
        }
    }
}
