package org.fewclicks.experiment;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * One metric of one cell, replicated over seeds and over resamples of the test videos.
 *
 * @param seedValues the value on all test videos for each seed; NaN where the metric does not apply
 * @param draws the mean over the seeds in each {@link Bootstrap} draw
 */
@SuppressWarnings("ArrayRecordComponent")
record Replicates(double[] seedValues, double[] draws) {
    /** @param seriesPerSeed each from {@link Bootstrap#resampleVideos} */
    static Replicates of(List<double[]> seriesPerSeed) {
        return new Replicates(
                seriesPerSeed.stream().mapToDouble(series -> series[0]).toArray(),
                IntStream.rangeClosed(1, Bootstrap.DRAW_COUNT)
                        .mapToDouble(
                                index -> averageFinite(seriesPerSeed.stream().mapToDouble(series -> series[index])))
                        .toArray());
    }

    double computeMean() {
        return averageFinite(DoubleStream.of(seedValues));
    }

    double computeMeanWithout(int seedIndex) {
        return averageFinite(IntStream.range(0, seedValues.length)
                .filter(index -> index != seedIndex)
                .mapToDouble(index -> seedValues[index]));
    }

    private static double averageFinite(DoubleStream values) {
        return values.filter(Double::isFinite).average().orElse(Double.NaN);
    }
}
