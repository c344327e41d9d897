package org.fewclicks.kernel;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * Compares square patches of a template image with a target image at subpixel positions. All planes have the same row
 * stride, and a position is the index of a patch's top left pixel. Not thread-safe.
 */
public final class PatchMatcher {
    public static final int SIDE = 8;

    /** The number of sums that {@link #sumResiduals} and {@link #sumGradients} write. */
    public static final int SUM_COUNT = 5;

    private static final VectorSpecies<Float> SPECIES =
            SimdSpecies.LANE_COUNT > SIDE ? FloatVector.SPECIES_256 : SimdSpecies.FLOATS;
    private static final int LANE_COUNT = SPECIES.length();

    private final float[] template;
    private final float[] gradientX;
    private final float[] gradientY;
    private final float[] target;
    private final int stride;

    /** {@link #SIDE} column sums for each sum, so that the order of additions is that of any vector width. */
    private final float[] columnSums = new float[SUM_COUNT * SIDE];

    /** @param gradientX of {@code template}, as is {@code gradientY} */
    public PatchMatcher(float[] template, float[] gradientX, float[] gradientY, float[] target, int stride) {
        this.template = template;
        this.gradientX = gradientX;
        this.gradientY = gradientY;
        this.target = target;
        this.stride = stride;
    }

    /** Writes the sums of gx, gy, gx², gx gy and gy² over the patch at {@code index}, where g is the gradient. */
    public void sumGradients(int index, float[] sums) {
        for (int column = 0; column < SIDE; column += LANE_COUNT) {
            FloatVector sumX = FloatVector.zero(SPECIES);
            FloatVector sumY = sumX;
            FloatVector sumXx = sumX;
            FloatVector sumXy = sumX;
            FloatVector sumYy = sumX;
            for (int row = 0, i = index + column; row < SIDE; row++, i += stride) {
                FloatVector x = FloatVector.fromArray(SPECIES, gradientX, i);
                FloatVector y = FloatVector.fromArray(SPECIES, gradientY, i);
                sumX = sumX.add(x);
                sumY = sumY.add(y);
                sumXx = x.fma(x, sumXx);
                sumXy = x.fma(y, sumXy);
                sumYy = y.fma(y, sumYy);
            }
            sumX.intoArray(columnSums, column);
            sumY.intoArray(columnSums, SIDE + column);
            sumXx.intoArray(columnSums, 2 * SIDE + column);
            sumXy.intoArray(columnSums, 3 * SIDE + column);
            sumYy.intoArray(columnSums, 4 * SIDE + column);
        }
        addColumns(SUM_COUNT, sums);
    }

    /**
     * Writes the sums of r, r², r gx and r gy over the patch at {@code index}, where r is the target at the displacement
     * ({@code u}, {@code v}) minus the template.
     */
    public void sumResiduals(int index, float u, float v, float[] sums) {
        int shiftX = floor(u);
        int shiftY = floor(v);
        FloatVector fractionX = FloatVector.broadcast(SPECIES, u - shiftX);
        FloatVector fractionY = FloatVector.broadcast(SPECIES, v - shiftY);
        int shift = shiftY * stride + shiftX;
        for (int column = 0; column < SIDE; column += LANE_COUNT) {
            FloatVector sum = FloatVector.zero(SPECIES);
            FloatVector squareSum = sum;
            FloatVector sumX = sum;
            FloatVector sumY = sum;
            FloatVector upper = sampleRow(index + column + shift, fractionX);
            for (int row = 0, i = index + column; row < SIDE; row++, i += stride) {
                FloatVector lower = sampleRow(i + shift + stride, fractionX);
                FloatVector residual =
                        lower.sub(upper).fma(fractionY, upper).sub(FloatVector.fromArray(SPECIES, template, i));
                sum = sum.add(residual);
                squareSum = residual.fma(residual, squareSum);
                sumX = residual.fma(FloatVector.fromArray(SPECIES, gradientX, i), sumX);
                sumY = residual.fma(FloatVector.fromArray(SPECIES, gradientY, i), sumY);
                upper = lower;
            }
            sum.intoArray(columnSums, column);
            squareSum.intoArray(columnSums, SIDE + column);
            sumX.intoArray(columnSums, 2 * SIDE + column);
            sumY.intoArray(columnSums, 3 * SIDE + column);
        }
        addColumns(4, sums);
    }

    /** Adds w, w u and w v to each pixel of the patch at {@code index}, where w = 1 / max(1, |r|) for its residual r. */
    public void addVotes(int index, float u, float v, float[] weights, float[] sumsU, float[] sumsV) {
        int shiftX = floor(u);
        int shiftY = floor(v);
        FloatVector fractionX = FloatVector.broadcast(SPECIES, u - shiftX);
        FloatVector fractionY = FloatVector.broadcast(SPECIES, v - shiftY);
        FloatVector one = FloatVector.broadcast(SPECIES, 1);
        int shift = shiftY * stride + shiftX;
        for (int column = 0; column < SIDE; column += LANE_COUNT) {
            FloatVector upper = sampleRow(index + column + shift, fractionX);
            for (int row = 0, i = index + column; row < SIDE; row++, i += stride) {
                FloatVector lower = sampleRow(i + shift + stride, fractionX);
                FloatVector error = lower.sub(upper)
                        .fma(fractionY, upper)
                        .sub(FloatVector.fromArray(SPECIES, template, i))
                        .abs();
                FloatVector weight = one.div(error.blend(one, error.lt(one)));
                FloatVector.fromArray(SPECIES, weights, i).add(weight).intoArray(weights, i);
                FloatVector.fromArray(SPECIES, sumsU, i).add(weight.mul(u)).intoArray(sumsU, i);
                FloatVector.fromArray(SPECIES, sumsV, i).add(weight.mul(v)).intoArray(sumsV, i);
                upper = lower;
            }
        }
    }

    private FloatVector sampleRow(int index, FloatVector fraction) {
        FloatVector left = FloatVector.fromArray(SPECIES, target, index);
        return FloatVector.fromArray(SPECIES, target, index + 1).sub(left).fma(fraction, left);
    }

    private void addColumns(int sumCount, float[] sums) {
        float[] s = columnSums;
        for (int sum = 0, i = 0; sum < sumCount; sum++, i += SIDE) {
            sums[sum] = ((s[i] + s[i + 1]) + (s[i + 2] + s[i + 3])) + ((s[i + 4] + s[i + 5]) + (s[i + 6] + s[i + 7]));
        }
    }

    private static int floor(float value) {
        return (int) Math.floor(value);
    }
}
