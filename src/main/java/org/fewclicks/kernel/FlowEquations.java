package org.fewclicks.kernel;

import static org.fewclicks.kernel.SimdSpecies.FLOATS;
import static org.fewclicks.kernel.SimdSpecies.LANE_COUNT;

import jdk.incubator.vector.FloatVector;

/**
 * The linear system of one reweighting step of variational optical flow, and its solution by red-black successive
 * over-relaxation. For a pixel's flow f it is (A + Σw) f = b + Σ w f', where the sums are over its four neighbors' flows f'.
 *
 * <p>Each method processes the index range of the constructor, and up to {@link SimdSpecies#MAX_LANE_COUNT} elements
 * beyond it. Planes need one more row on each side. Not thread-safe.
 */
public final class FlowEquations {
    /** Smooths the absolute value at 0. */
    static final float EPSILON_SQUARED = 1e-6f;

    /** Added to each squared gradient, and the weight of a pixel's initial flow. */
    static final float REGULARIZER = 0.01f;

    static final float RELAXATION = 1.6f;

    /** The relaxation of the lanes of one color, and 0 for the others; the offset 1 selects the other color. */
    private static final float[] CHECKERBOARD = new float[LANE_COUNT + 1];

    static {
        for (int lane = 0; lane < CHECKERBOARD.length; lane += 2) {
            CHECKERBOARD[lane] = RELAXATION;
        }
    }

    /** The planes of a linear constraint {@code x u + y v + offset = 0} on each pixel's flow. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Constraint(float[] x, float[] y, float[] offset) {}

    private final float[] u;
    private final float[] v;
    private final int stride;
    private final int from;
    private final int to;
    private final float[] a11;
    private final float[] a12;
    private final float[] a22;
    private final float[] b1;
    private final float[] b2;
    private final float[] rightWeights;
    private final float[] downWeights;
    private final float[] dataWeights;

    /**
     * @param u the flow that is solved for in place, with {@code v}
     * @param stride odd, so that indices of equal parity form a checkerboard
     */
    public FlowEquations(float[] u, float[] v, int stride, int from, int to) {
        this.u = u;
        this.v = v;
        this.stride = stride;
        this.from = from;
        this.to = to;
        a11 = new float[u.length];
        a12 = new float[u.length];
        a22 = new float[u.length];
        b1 = new float[u.length];
        b2 = new float[u.length];
        rightWeights = new float[u.length];
        downWeights = new float[u.length];
        dataWeights = new float[u.length];
    }

    /** Turns a constraint on the change of the current flow into one on the flow, with a gradient of unit length. */
    public void normalize(Constraint constraint) {
        for (int i = from; i < to; i += LANE_COUNT) {
            FloatVector x = load(constraint.x, i);
            FloatVector y = load(constraint.y, i);
            FloatVector scale =
                    broadcast(1).div(x.fma(x, y.fma(y, broadcast(REGULARIZER))).sqrt());
            x.mul(scale).intoArray(constraint.x, i);
            y.mul(scale).intoArray(constraint.y, i);
            load(constraint.offset, i)
                    .sub(x.fma(load(u, i), y.mul(load(v, i))))
                    .mul(scale)
                    .intoArray(constraint.offset, i);
        }
    }

    /** Starts a system in which each pixel is weakly tied to ({@code initialU}, {@code initialV}). */
    public void reset(float[] initialU, float[] initialV) {
        for (int i = from; i < to; i += LANE_COUNT) {
            broadcast(REGULARIZER).intoArray(a11, i);
            broadcast(0).intoArray(a12, i);
            broadcast(REGULARIZER).intoArray(a22, i);
            load(initialU, i).mul(REGULARIZER).intoArray(b1, i);
            load(initialV, i).mul(REGULARIZER).intoArray(b2, i);
        }
    }

    /** Adds {@code weight} times the Euclidean norm of the residuals of {@code constraints}. */
    public void addDataTerm(float weight, Constraint... constraints) {
        for (int i = from; i < to; i += LANE_COUNT) {
            FloatVector squareSum = broadcast(EPSILON_SQUARED);
            for (Constraint constraint : constraints) {
                FloatVector residual = load(constraint.x, i)
                        .fma(load(u, i), load(constraint.y, i).fma(load(v, i), load(constraint.offset, i)));
                squareSum = residual.fma(residual, squareSum);
            }
            broadcast(weight).div(squareSum.sqrt()).intoArray(dataWeights, i);
        }
        for (Constraint constraint : constraints) {
            addWeightedConstraint(constraint);
        }
    }

    /**
     * Adds {@code weight} times the total variation of the flow, which completes the system.
     *
     * @param hasRight 1 for a pixel whose right neighbor is in the frame, else 0; {@code hasLower} likewise
     */
    public void addSmoothnessTerm(float weight, float[] hasRight, float[] hasLower) {
        for (int i = from; i < to; i += LANE_COUNT) {
            FloatVector right = load(hasRight, i);
            FloatVector lower = load(hasLower, i);
            FloatVector squareSum = right.fma(
                    squareDifference(i, 1), lower.fma(squareDifference(i, stride), broadcast(EPSILON_SQUARED)));
            FloatVector edgeWeight = broadcast(weight).div(squareSum.sqrt());
            edgeWeight.mul(right).intoArray(rightWeights, i);
            edgeWeight.mul(lower).intoArray(downWeights, i);
        }
        invertDiagonal();
    }

    /** Runs {@code sweepCount} sweeps over both colors. */
    public void solve(int sweepCount) {
        for (int half = 0; half < 2 * sweepCount; half++) {
            relaxColor(half % 2);
        }
    }

    private void addWeightedConstraint(Constraint constraint) {
        for (int i = from; i < to; i += LANE_COUNT) {
            FloatVector x = load(constraint.x, i);
            FloatVector y = load(constraint.y, i);
            FloatVector negatedOffset = load(constraint.offset, i).neg();
            FloatVector weightedX = x.mul(load(dataWeights, i));
            FloatVector weightedY = y.mul(load(dataWeights, i));
            weightedX.fma(x, load(a11, i)).intoArray(a11, i);
            weightedX.fma(y, load(a12, i)).intoArray(a12, i);
            weightedY.fma(y, load(a22, i)).intoArray(a22, i);
            weightedX.fma(negatedOffset, load(b1, i)).intoArray(b1, i);
            weightedY.fma(negatedOffset, load(b2, i)).intoArray(b2, i);
        }
    }

    /** Replaces {@link #a11} and {@link #a22} by the reciprocals of the system's diagonal. */
    private void invertDiagonal() {
        for (int i = from; i < to; i += LANE_COUNT) {
            FloatVector weightSum = load(rightWeights, i)
                    .add(load(rightWeights, i - 1))
                    .add(load(downWeights, i))
                    .add(load(downWeights, i - stride));
            broadcast(1).div(load(a11, i).add(weightSum)).intoArray(a11, i);
            broadcast(1).div(load(a22, i).add(weightSum)).intoArray(a22, i);
        }
    }

    /** Each vector is stored one iteration late, since a load that overlaps a pending store would stall. */
    private void relaxColor(int color) {
        FloatVector relaxation = load(CHECKERBOARD, color);
        FloatVector pendingU = load(u, from - LANE_COUNT);
        FloatVector pendingV = load(v, from - LANE_COUNT);
        int i = from;
        for (; i < to; i += LANE_COUNT) {
            FloatVector oldU = load(u, i);
            FloatVector oldV = load(v, i);
            FloatVector coupling = load(a12, i);
            FloatVector sumU = sumNeighbors(u, b1, i);
            FloatVector sumV = sumNeighbors(v, b2, i);
            pendingU.intoArray(u, i - LANE_COUNT);
            pendingV.intoArray(v, i - LANE_COUNT);
            pendingU = sumU.sub(coupling.mul(oldV)).mul(load(a11, i)).sub(oldU).fma(relaxation, oldU);
            pendingV =
                    sumV.sub(coupling.mul(pendingU)).mul(load(a22, i)).sub(oldV).fma(relaxation, oldV);
        }
        pendingU.intoArray(u, i - LANE_COUNT);
        pendingV.intoArray(v, i - LANE_COUNT);
    }

    private FloatVector sumNeighbors(float[] plane, float[] constants, int i) {
        FloatVector sum = load(rightWeights, i).fma(load(plane, i + 1), load(constants, i));
        sum = load(rightWeights, i - 1).fma(load(plane, i - 1), sum);
        sum = load(downWeights, i).fma(load(plane, i + stride), sum);
        return load(downWeights, i - stride).fma(load(plane, i - stride), sum);
    }

    private FloatVector squareDifference(int i, int offset) {
        FloatVector differenceU = load(u, i + offset).sub(load(u, i));
        FloatVector differenceV = load(v, i + offset).sub(load(v, i));
        return differenceU.fma(differenceU, differenceV.mul(differenceV));
    }

    private static FloatVector load(float[] plane, int index) {
        return FloatVector.fromArray(FLOATS, plane, index);
    }

    private static FloatVector broadcast(float value) {
        return FloatVector.broadcast(FLOATS, value);
    }
}
