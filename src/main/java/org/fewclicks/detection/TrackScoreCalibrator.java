package org.fewclicks.detection;

import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Down-weights detections on low-scoring tracks, whose boxes are less accurate. The scale of track scores depends on the
 * actor detector, so a score is ranked among those of the positive training windows.
 *
 * @param quantiles evenly spaced quantiles of the training scores, ascending
 */
@SuppressWarnings("ArrayRecordComponent")
record TrackScoreCalibrator(float[] quantiles) {
    private static final int QUANTILE_COUNT = 20;

    /** The weight rises linearly from this value at rank 0 to 1 at the quantile {@link #FULL_WEIGHT_RANK}. */
    private static final double MIN_WEIGHT = 0.3;

    private static final double FULL_WEIGHT_RANK = 0.6;

    static TrackScoreCalibrator fit(DoubleStream scores) {
        double[] sorted = scores.sorted().toArray();
        float[] quantiles = new float[sorted.length == 0 ? 0 : QUANTILE_COUNT];
        for (int i = 0; i < quantiles.length; i++) {
            quantiles[i] = (float) sorted[i * sorted.length / QUANTILE_COUNT];
        }
        return new TrackScoreCalibrator(quantiles);
    }

    /**
     * @param isOverfitted whether the actor detector scores its training frames far above new ones, as a head on tokens
     *     does, so that the full weight would penalize most correct tracks
     */
    double computeScoreWeight(double trackScore, boolean isOverfitted) {
        long rank = IntStream.range(0, quantiles.length)
                .filter(i -> quantiles[i] <= (float) trackScore)
                .count();
        double weight = MIN_WEIGHT + (1 - MIN_WEIGHT) * Math.min(1, rank / (FULL_WEIGHT_RANK * QUANTILE_COUNT));
        return isOverfitted ? Math.sqrt(weight) : weight;
    }
}
