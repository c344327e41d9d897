package org.fewclicks.experiment;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;

/**
 * The sampling variance of a statistic, in its two components. Their sum counts the interaction of seed and video
 * twice, so intervals are conservative.
 *
 * @param seedVariance the jackknife variance over {@code seedCount} seeds; s²/n for a mean or a difference of means
 * @param videoVariance the bootstrap variance over {@code sourceCount} sources of test videos
 */
record SamplingError(double seedVariance, int seedCount, double videoVariance, int sourceCount) {
    private static final double ALPHA = 0.05;

    /** @param statistic a function of the means of {@code inputs}, in their order */
    static SamplingError of(List<Replicates> inputs, ToDoubleFunction<double[]> statistic, int sourceCount) {
        double[] jackknifeValues = IntStream.range(0, inputs.getFirst().seedValues().length)
                .filter(seed -> inputs.stream().anyMatch(input -> Double.isFinite(input.seedValues()[seed])))
                .mapToDouble(seed -> statistic.applyAsDouble(inputs.stream()
                        .mapToDouble(input -> input.computeMeanWithout(seed))
                        .toArray()))
                .filter(Double::isFinite)
                .toArray();
        double[] draws = IntStream.range(0, Bootstrap.DRAW_COUNT)
                .mapToDouble(draw -> statistic.applyAsDouble(inputs.stream()
                        .mapToDouble(input -> input.draws()[draw])
                        .toArray()))
                .filter(Double::isFinite)
                .toArray();
        int seedCount = jackknifeValues.length;
        return new SamplingError(
                seedCount < 2 ? 0 : (seedCount - 1) * StatUtils.populationVariance(jackknifeValues),
                seedCount,
                // The bootstrap underestimates the variance of a mean of n values by the factor (n - 1) / n.
                sourceCount < 2 || draws.length < 2 ? 0 : StatUtils.variance(draws) * sourceCount / (sourceCount - 1),
                sourceCount);
    }

    /**
     * Half the width of the Student-t interval, with Welch and Satterthwaite's degrees of freedom.
     *
     * @param familySize the number of intervals that jointly have 95% coverage by Bonferroni's correction; at least 1
     */
    double computeHalfWidth(int familySize) {
        double variance = seedVariance + videoVariance;
        if (variance <= 0) {
            return 0;
        }
        double degreesOfFreedom = 1
                / (Math.pow(seedVariance / variance, 2) / Math.max(1, seedCount - 1)
                        + Math.pow(videoVariance / variance, 2) / Math.max(1, sourceCount - 1));
        return Math.sqrt(variance)
                * new TDistribution(null, degreesOfFreedom).inverseCumulativeProbability(1 - ALPHA / 2 / familySize);
    }
}
