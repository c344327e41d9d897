package org.fewclicks.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.fewclicks.dataset.Dataset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SamplingErrorTest {
    @Test
    void aValueThatDependsOnNoVideoGetsTheStudentIntervalOverSeeds() {
        Replicates replicates = new Replicates(new double[] {1, 2, Double.NaN, 3}, new double[Bootstrap.DRAW_COUNT]);

        assertThat(SamplingError.of(List.of(replicates), means -> means[0], 40).computeHalfWidth(1))
                .isCloseTo(4.3027 / Math.sqrt(3), within(1e-4));
    }

    @Test
    void theComponentsAddWithSatterthwaitesDegreesOfFreedom() {
        // Two equal components with 5 degrees of freedom each have 10, and t(0.975, 10) is 2.2281.
        assertThat(new SamplingError(2, 6, 2, 6).computeHalfWidth(1)).isCloseTo(2 * 2.2281, within(1e-3));
    }

    /** Toy videos score 0.2 above and below the mean in turn, so sources that keep the parity are perfectly correlated. */
    @ParameterizedTest
    @CsvSource({"40, 2.0227", "10, 2.2622", "4, 3.1824"})
    void clipsOfOneSourceCountAsOneObservation(int sourceCount, double quantile, @TempDir Path directory) {
        ToyExperimentFixture toy = new ToyExperimentFixture(directory);
        Dataset data = ToyStudy.createDataset(
                "clips",
                video -> new Dataset.Sample(
                        video,
                        List.of(),
                        List.of(),
                        "film" + Integer.parseInt(video.name().substring(1)) % sourceCount));

        Results results = toy.run(toy.resolve("metrics: correct"), data).results();

        double expected = quantile * 0.2 / Math.sqrt(sourceCount - 1);
        assertThat(results.provenance().testSourceCount()).isEqualTo(sourceCount);
        assertThat(results.rows()
                        .getFirst()
                        .estimateMean("correct")
                        .orElseThrow()
                        .halfWidth())
                .isCloseTo(expected, within(0.06 * expected));
    }

    /** Simulates 3 seeds and 20 videos, with Gaussian effects of the given deviations around a true mean of 0. */
    @ParameterizedTest
    @CsvSource({"0, 1, 0, 0.93", "1, 0, 0, 0.93", "0, 0, 1, 0.95", "0.3, 1, 1, 0.93"})
    void intervalsCoverTheTrueMean(
            double seedDeviation, double videoDeviation, double interactionDeviation, double minCoverage) {
        int videoCount = 20;
        int runCount = 1000;
        Bootstrap.Population population = new Bootstrap.Population(
                videoCount, IntStream.range(0, videoCount).boxed().toList());
        int[][] counts = IntStream.range(0, Bootstrap.DRAW_COUNT)
                .mapToObj(population::drawCounts)
                .toArray(int[][]::new);
        SplittableRandom random = new SplittableRandom(1);
        int coveredCount = 0;
        for (int run = 0; run < runCount; run++) {
            double[] videoEffects = new double[videoCount];
            Arrays.setAll(videoEffects, _ -> videoDeviation * random.nextGaussian());
            double[] seedValues = new double[3];
            double[] draws = new double[Bootstrap.DRAW_COUNT];
            for (int seed = 0; seed < seedValues.length; seed++) {
                double seedEffect = seedDeviation * random.nextGaussian();
                for (int video = 0; video < videoCount; video++) {
                    double contribution =
                            (seedEffect + videoEffects[video] + interactionDeviation * random.nextGaussian())
                                    / videoCount;
                    seedValues[seed] += contribution;
                    for (int draw = 0; draw < draws.length; draw++) {
                        draws[draw] += counts[draw][video] * contribution / seedValues.length;
                    }
                }
            }
            Replicates replicates = new Replicates(seedValues, draws);
            double halfWidth = SamplingError.of(List.of(replicates), means -> means[0], videoCount)
                    .computeHalfWidth(1);
            coveredCount += Math.abs(replicates.computeMean()) <= halfWidth ? 1 : 0;
        }

        assertThat(coveredCount / (double) runCount).isBetween(minCoverage, minCoverage + 0.049);
    }
}
