package org.fewclicks.evaluation;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.rank.Percentile;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.Parallel;
import org.fewclicks.base.RandomStreams;

/** The percentile bootstrap over videos. A draw gives a video the same count in every file, so differences are paired. */
public final class VideoBootstrap {
    public static final int DRAW_COUNT = 2000;

    /** With fewer videos, percentile intervals are noticeably too narrow. */
    public static final int MIN_RELIABLE_VIDEO_COUNT = 20;

    private static final double TAIL_PERCENT = 2.5;

    /** A smaller difference is rounding error, and counts as a tie. */
    private static final double TIE_EPSILON = 1e-12;

    /** A score with its 95% interval. */
    public record ScoreInterval(double value, double low, double high) {}

    /**
     * A comparison with the baseline.
     *
     * @param pValue two-sided, of the hypothesis that {@code difference} is zero
     */
    public record PairedDifference(ScoreInterval baseline, ScoreInterval difference, double pValue) {}

    /**
     * The result for one metric.
     *
     * @param comparison present if there is a baseline
     */
    public record MetricEstimate(String metric, ScoreInterval score, Optional<PairedDifference> comparison) {}

    private VideoBootstrap() {}

    /**
     * Returns an estimate for each metric of {@code scores}.
     *
     * @param baseline has the metrics of {@code scores}; a video that only one of them has is resampled too
     */
    public static List<MetricEstimate> estimate(ScoreSheet scores, Optional<ScoreSheet> baseline) {
        List<String> population = Stream.concat(Stream.of(scores), baseline.stream())
                .flatMap(sheet -> sheet.videos().stream())
                .distinct()
                .sorted()
                .toList();
        if (population.size() < 2) {
            throw new BadInputException("an interval needs at least 2 videos to resample, got " + population.size());
        }
        double[][] draws = resample(scores, population);
        Optional<double[][]> baselineDraws = baseline.map(sheet -> resample(sheet, population));
        return IntStream.range(0, draws.length)
                .mapToObj(i -> {
                    double value = scores.measures().get(i).value();
                    return new MetricEstimate(
                            scores.metrics().get(i).toString(),
                            computeInterval(value, draws[i]),
                            baseline.map(sheet -> compare(
                                    value,
                                    draws[i],
                                    sheet.measures().get(i).value(),
                                    baselineDraws.orElseThrow()[i])));
                })
                .toList();
    }

    /** For each measure, its value in each draw. */
    private static double[][] resample(ScoreSheet scores, List<String> population) {
        int[] indices = scores.videos().stream()
                .mapToInt(video -> Collections.binarySearch(population, video))
                .toArray();
        double[][] draws = new double[scores.measures().size()][DRAW_COUNT];
        Parallel.forEach(DRAW_COUNT, draw -> {
            int[] populationCounts = new int[population.size()];
            RandomStreams.createStream(draw, "evaluated videos")
                    .ints(population.size(), 0, population.size())
                    .forEach(index -> populationCounts[index]++);
            int[] counts =
                    Arrays.stream(indices).map(index -> populationCounts[index]).toArray();
            for (int i = 0; i < draws.length; i++) {
                draws[i][draw] = scores.measures().get(i).resampled(counts);
            }
        });
        return draws;
    }

    private static PairedDifference compare(
            double value, double[] draws, double baselineValue, double[] baselineDraws) {
        double[] differences = IntStream.range(0, DRAW_COUNT)
                .mapToDouble(draw -> draws[draw] - baselineDraws[draw])
                .filter(Double::isFinite)
                .toArray();
        long tailCount = Math.min(
                Arrays.stream(differences)
                        .filter(difference -> difference <= TIE_EPSILON)
                        .count(),
                Arrays.stream(differences)
                        .filter(difference -> difference >= -TIE_EPSILON)
                        .count());
        return new PairedDifference(
                computeInterval(baselineValue, baselineDraws),
                computeInterval(value - baselineValue, differences),
                Math.min(1, 2.0 * (tailCount + 1) / (differences.length + 1)));
    }

    /** A draw without any truth is NaN, which {@link Percentile} leaves out. */
    private static ScoreInterval computeInterval(double value, double[] draws) {
        Percentile percentile = new Percentile();
        return new ScoreInterval(
                value, percentile.evaluate(draws, TAIL_PERCENT), percentile.evaluate(draws, 100 - TAIL_PERCENT));
    }
}
