package org.fewclicks.labeling;

/**
 * The Gaussian mixture of APU and the MGW loss: Σ φ exp(−½((i − μ) / σ)²) over a video's labeled frames μ. φ selects
 * the nearest μ, so the sum is a maximum: 1 on a labeled frame, and 0 in a video without labels.
 */
public final class TemporalProximity {
    private final double sigma;
    private final double[] values;

    public TemporalProximity(int frameCount, Iterable<Integer> labeledFrames, double sigma) {
        this.sigma = sigma;
        values = new double[frameCount];
        labeledFrames.forEach(this::add);
    }

    public static double computeGaussian(int distance, double sigma) {
        double z = distance / sigma;
        return Math.exp(-0.5 * z * z);
    }

    public double get(int frame) {
        return values[frame];
    }

    /** Adds a labeled frame. Only the frames for which it is the nearest label are updated. */
    public void add(int labeledFrame) {
        values[labeledFrame] = 1;
        updateNeighbors(labeledFrame, -1);
        updateNeighbors(labeledFrame, 1);
    }

    private void updateNeighbors(int labeledFrame, int direction) {
        for (int frame = labeledFrame + direction; frame >= 0 && frame < values.length; frame += direction) {
            double gaussian = computeGaussian(frame - labeledFrame, sigma);
            if (gaussian <= values[frame]) {
                return;
            }
            values[frame] = gaussian;
        }
    }
}
