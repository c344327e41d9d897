package org.fewclicks.trajectories;

import java.util.Arrays;
import java.util.List;
import org.fewclicks.kernel.VectorOps;

/** A trajectory that is still being tracked, in the pixels of its scale. */
final class ActiveTrajectory {
    private static final float MAX_DEVIATION = 50;
    private static final float MAX_STEP = 20;
    private static final float MAX_STEP_FRACTION = 0.7f;

    private static final List<Descriptor> HISTOGRAMS =
            List.of(Descriptor.HOG, Descriptor.HOF, Descriptor.MBH_X, Descriptor.MBH_Y);

    private final int steps;
    private final float[] path;
    private final float[] residualSteps;
    private final float[] sums = new float[Descriptor.CELLS * Descriptor.CHANNELS];
    private int start;
    private int stepCount;
    private float noise;

    ActiveTrajectory(int steps) {
        this.steps = steps;
        path = new float[2 * (steps + 1)];
        residualSteps = new float[2 * steps];
    }

    /** Reinitializes this object. Most trajectories are discarded, so instances are pooled. */
    ActiveTrajectory startAt(int frame, float x, float y) {
        start = frame;
        stepCount = 0;
        noise = 0;
        path[0] = x;
        path[1] = y;
        Arrays.fill(sums, 0);
        return this;
    }

    float x() {
        return path[2 * stepCount];
    }

    float y() {
        return path[2 * stepCount + 1];
    }

    boolean isComplete() {
        return stepCount == steps;
    }

    /** Whether the next step is the first of a temporal cell of the descriptors. */
    boolean startsTemporalCell() {
        return stepCount % (steps / Descriptor.CELLS_IN_TIME) == 0;
    }

    /** Adds the histograms at the current position to the current temporal cell. */
    void addHistograms(CellHistograms histograms) {
        histograms.addPatch(x(), y(), sums, stepCount * Descriptor.CELLS_IN_TIME / steps * CellHistograms.PATCH_LENGTH);
    }

    /** Moves by (u, v). The residual is the camera-compensated step. */
    void advance(float u, float v, float residualU, float residualV, float frameNoise) {
        noise += frameNoise;
        float x = x();
        float y = y();
        residualSteps[2 * stepCount] = residualU;
        residualSteps[2 * stepCount + 1] = residualV;
        stepCount++;
        path[2 * stepCount] = x + u;
        path[2 * stepCount + 1] = y + v;
    }

    /** False for a static point, pure camera motion, a flow outlier, or a contrast below {@code least-contrast}. */
    boolean hasIndependentMotion(TrajectorySettings settings) {
        float maxResidualStep = 0;
        float maxStep = 0;
        float total = 0;
        for (int index = 0; index < residualSteps.length; index += 2) {
            float step = computeNorm(path[index + 2] - path[index], path[index + 3] - path[index + 1]);
            total += step;
            maxStep = Math.max(maxStep, step);
            maxResidualStep = Math.max(maxResidualStep, computeNorm(residualSteps[index], residualSteps[index + 1]));
        }
        if (maxResidualStep <= settings.minStep() || (maxStep > MAX_STEP && maxStep > MAX_STEP_FRACTION * total)) {
            return false;
        }
        double spread = Math.max(computeStandardDeviation(0), computeStandardDeviation(1));
        return spread >= settings.minSpread()
                && spread <= MAX_DEVIATION
                && computeResidualLength() / noise >= settings.minContrast();
    }

    /** The completed trajectory, with its coordinates multiplied by the scale factors. */
    Trajectory finish(float scaleX, float scaleY) {
        float[] values = new float[Descriptor.getTotalLength(steps)];
        float total = computeResidualLength();
        for (int i = 0; i < residualSteps.length; i++) {
            values[i] = (residualSteps[i] / total + 1) / 2;
        }
        for (Descriptor histogram : HISTOGRAMS) {
            int offset = histogram.getOffset(steps);
            for (int cell = 0; cell < Descriptor.CELLS; cell++) {
                int from = cell * Descriptor.CHANNELS + histogram.firstChannel;
                System.arraycopy(sums, from, values, offset + cell * histogram.bins, histogram.bins);
            }
            VectorOps.rootNormalize(values, offset, histogram.getLength(steps), 1);
        }
        byte[] descriptors = new byte[values.length];
        for (int i = 0; i < values.length; i++) {
            descriptors[i] = (byte) (int) (values[i] * 0xff + 0.5f);
        }
        float[] scaled = new float[path.length];
        for (int i = 0; i < path.length; i++) {
            scaled[i] = path[i] * (i % 2 == 0 ? scaleX : scaleY);
        }
        return new Trajectory(start, total / noise, scaled, descriptors);
    }

    private float computeResidualLength() {
        float total = 0;
        for (int index = 0; index < residualSteps.length; index += 2) {
            total += computeNorm(residualSteps[index], residualSteps[index + 1]);
        }
        return total;
    }

    private double computeStandardDeviation(int axis) {
        double sum = 0;
        double squares = 0;
        for (int index = axis; index < path.length; index += 2) {
            sum += path[index];
            squares += (double) path[index] * path[index];
        }
        int count = steps + 1;
        return Math.sqrt(Math.max(0, squares / count - sum * sum / count / count));
    }

    private static float computeNorm(float u, float v) {
        return (float) Math.sqrt(u * u + v * v);
    }
}
