package org.fewclicks.kernel;

import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.LT;
import static org.fewclicks.kernel.SimdSpecies.FLOATS;
import static org.fewclicks.kernel.SimdSpecies.LANE_COUNT;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;

/** Converts a vector field to magnitudes and angles, for orientation histograms. */
public final class CartesianToPolar {
    /** Angles are in orientation bins: from 0 to this value, which is 2π. */
    public static final int BIN_COUNT = 8;

    // An odd polynomial for the arctangent on [0, 1] (Abramowitz and Stegun 4.4.47), scaled to bins.
    private static final float BINS_PER_RADIAN = (float) (BIN_COUNT / (2 * Math.PI));
    private static final float A1 = 0.999866f * BINS_PER_RADIAN;
    private static final float A3 = -0.3302995f * BINS_PER_RADIAN;
    private static final float A5 = 0.180141f * BINS_PER_RADIAN;
    private static final float A7 = -0.085133f * BINS_PER_RADIAN;
    private static final float A9 = 0.0208351f * BINS_PER_RADIAN;
    private static final float EPSILON = 1e-12f;

    private CartesianToPolar() {}

    /** Allocates an array for {@link #convert}, padded to a whole number of SIMD vectors. */
    public static float[] allocateBuffer(int minLength) {
        return new float[SimdSpecies.roundUp(minLength, SimdSpecies.MAX_LANE_COUNT)];
    }

    /**
     * Overwrites {@code xs} with magnitudes and {@code ys} with angles. Both must come from {@link #allocateBuffer}.
     */
    public static void convert(float[] xs, float[] ys) {
        for (int i = 0; i < xs.length; i += LANE_COUNT) {
            FloatVector x = FloatVector.fromArray(FLOATS, xs, i);
            FloatVector y = FloatVector.fromArray(FLOATS, ys, i);
            FloatVector absX = x.abs();
            FloatVector absY = y.abs();
            // A blend is several times faster than min and max, which must handle NaN and signed zeros.
            VectorMask<Float> steep = absY.compare(GT, absX);
            FloatVector ratio =
                    absY.blend(absX, steep).div(absX.blend(absY, steep).add(EPSILON));
            FloatVector square = ratio.mul(ratio);
            FloatVector angle = square.mul(A9).add(A7).mul(square).add(A5);
            angle = angle.mul(square).add(A3).mul(square).add(A1).mul(ratio);
            angle = angle.blend(angle.neg().add(BIN_COUNT / 4f), steep);
            angle = angle.blend(angle.neg().add(BIN_COUNT / 2f), x.compare(LT, 0f));
            angle.blend(angle.neg().add(BIN_COUNT), y.compare(LT, 0f)).intoArray(ys, i);
            x.mul(x).add(y.mul(y)).sqrt().intoArray(xs, i);
        }
    }
}
