package org.fewclicks.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.fewclicks.experiment.GoldenFile.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The golden comparison can fail on any processor. */
class GoldenFileTest {
    private static final String EXPECTED = """
            cpu-a
            0.5000\t0.1000\tvideo-map@0.2
            0.5000\t0.2000\tvideo-map@0.5
            0.5000\t0.1000\tframe-map@0.5
            0.3000\t0.3000\terrors-confusion@1
            0.0100\t0.0002\tvideo-map@0.5 blind
            holds\tclaim: x
            """;

    static List<String> listExperiments() {
        return ExperimentFixture.REGISTRY.listNames();
    }

    @Test
    void formatAndParseAreInverse() {
        assertThat(GoldenFile.parse(EXPECTED).format()).isEqualTo(EXPECTED);
    }

    @Test
    void onTheSameProcessorEveryDigitCounts() {
        assertThat(compare(false)).isEmpty();
        assertThat(compare(true, "0.5000\t0.2", "0.5001\t0.2")).hasSize(1);
        assertThat(compare(true, "holds", "unclear")).hasSize(1);
        assertThat(compare(true, "0.5000\t0.1000\tframe-map@0.5\n", "")).hasSize(1);
    }

    @Test
    void onAnotherProcessorEachRowHasItsOwnTolerance() {
        assertThat(compare(true, "cpu-a", "cpu-b", "0.5000\t0.2", "0.3500\t0.2"))
                .isEmpty();
        assertThat(compare(true, "cpu-a", "cpu-b", "0.5000\t0.1000\tframe", "0.3500\t0.1000\tframe"))
                .containsExactly("frame-map@0.5 is 0.3500, expected 0.5000 ± 0.1");
        assertThat(compare(true, "cpu-a", "cpu-b", "0.0100", "0.0200")).hasSize(1);
    }

    @Test
    void onAnotherProcessorAVerdictMayBecomeUnclearButNotReverse() {
        assertThat(compare(false, "cpu-a", "cpu-b", "holds", "unclear")).isEmpty();
        assertThat(compare(false, "cpu-a", "cpu-b", "holds", "fails")).hasSize(1);
    }

    @Test
    void aRisingErrorRateDoesNotOffsetFallingScores() {
        assertThat(compare(true, "cpu-a", "cpu-b", "0.5000", "0.4100", "0.3000\t0.3", "0.5900\t0.3"))
                .containsExactly("the mean score fell by 0.0900");
    }

    @Test
    void aToleranceFollowsTheSpreadOverSeeds() {
        Map<String, Double> tolerances = GoldenTolerances.compute(Map.of(
                "auc@0.5 a", List.of(0.4, 0.5, 0.6),
                "auc@0.5 b", List.of(0.5, 0.5, 0.5),
                "auc@0.2 a", List.of(0.5, 0.5, 0.5),
                "hours a", List.of(2.0, 2.0, 2.0)));
        assertThat(tolerances.get("auc@0.5 a")).isCloseTo(0.1 + 3 * 0.1, within(1e-9));
        assertThat(tolerances.get("auc@0.5 b")).isCloseTo(3 * Math.sqrt(0.01 / 2), within(1e-9));
        assertThat(tolerances).containsEntry("auc@0.2 a", 0.09).containsEntry("hours a", 0.04);
    }

    @ParameterizedTest
    @MethodSource("listExperiments")
    void halvingOneScoreFailsOnAnotherProcessor(String experiment) throws IOException {
        GoldenFile expected = GoldenFile.parse(Files.readString(GoldenTest.getGoldenFile(experiment)));
        boolean trainsNetworks = ExperimentFixture.trainsNetworks(experiment);
        assertThat(expected.findDifferences(
                        new GoldenFile("other", expected.rows(), expected.verdicts()), trainsNetworks))
                .isEmpty();
        List<String> scores =
                expected.rows().keySet().stream().filter(GoldenFile::isScore).toList();
        List<String> guardedScores = scores.stream()
                .filter(name -> expected.rows().get(name).value()
                        > 2 * expected.rows().get(name).tolerance())
                .toList();
        for (String name : guardedScores) {
            Map<String, Row> rows = new HashMap<>(expected.rows());
            rows.put(name, new Row(rows.get(name).value() / 2, 0));
            assertThat(expected.findDifferences(new GoldenFile("other", rows, expected.verdicts()), trainsNetworks))
                    .anyMatch(difference -> difference.startsWith(name + " is "));
        }
        assertThat(findMaxThreshold(guardedScores))
                .as("the strictest IoU threshold with a score above twice its tolerance")
                .isEqualTo(findMaxThreshold(scores));
    }

    /** A score without a threshold counts as 0, and no rows give -1. */
    private static double findMaxThreshold(List<String> rowNames) {
        return rowNames.stream()
                .mapToDouble(name -> MetricNames.getThreshold(GoldenFile.getMetric(name)))
                .map(threshold -> Double.isNaN(threshold) ? 0 : threshold)
                .max()
                .orElse(-1);
    }

    /** @param replacements pairs of old and new text, which turn {@link #EXPECTED} into the actual output */
    private static List<String> compare(boolean trainsNetworks, String... replacements) {
        String actual = EXPECTED;
        for (int i = 0; i < replacements.length; i += 2) {
            actual = actual.replace(replacements[i], replacements[i + 1]);
        }
        return GoldenFile.parse(EXPECTED).findDifferences(GoldenFile.parse(actual), trainsNetworks);
    }
}
