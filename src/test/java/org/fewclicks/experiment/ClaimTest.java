package org.fewclicks.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import org.fewclicks.annotation.Instance;
import org.fewclicks.base.BadInputException;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.experiment.Verdict.Evidence;
import org.fewclicks.experiment.Verdict.Outcome;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Tube;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In the toy study a box scores 0.69, and a point 0.68 less 0.01 a stride and 0.005 a pixel of noise. */
class ClaimTest {
    private static final String SWEEP = """
            metrics: [correct, auc@0.1..0.3, hours, speed-up]
            seeds: 2
            sweep:
              - {supervision: [box, video-label, person]}
              - {supervision: point, stride: [1, 20, 5], noise: [0, 10]}
            """;

    @TempDir
    static Path directory;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            HOLDS   | correct  | of: {stride: [1, 5], noise: 0}, within: 0.06, from: {supervision: box}
            FAILS   | correct  | of: {stride: [1, 5], noise: 0}, within: 0.059, from: {supervision: box}
            HOLDS   | correct  | of: {noise: 10}, not-below: {noise: 0}, by: 0.05
            FAILS   | correct  | of: {noise: 10}, not-below: {noise: 0}, by: 0.049
            HOLDS   | correct  | of: {noise: 0}, not-above: {noise: 10}, by: 0.05
            HOLDS   | correct  | of: {noise: 0}, above: {noise: 10}, by: 0.049
            FAILS   | correct  | of: {noise: 0}, above: {noise: 10}, by: 0.05
            HOLDS   | correct  | of: {noise: 10}, below: {noise: 0}, by: 0.049
            FAILS   | correct  | of: {noise: 10}, below: {noise: 0}, by: 0.06
            HOLDS   | correct  | of: {supervision: box}, above: {supervision: point}
            HOLDS   | correct  | of: {supervision: box}, above: {supervision: video-label}, times: 1.2
            FAILS   | correct  | of: {supervision: box}, above: {supervision: video-label}, times: 2.5
            HOLDS   | correct  | of: {supervision: box}, above: 0.5
            UNCLEAR | correct  | of: {supervision: box}, above: 0.68
            FAILS   | correct  | of: {supervision: box}, above: 0.9
            HOLDS   | correct  | falling: stride
            FAILS   | correct  | rising: stride
            HOLDS   | auc      | of: {supervision: box}, falling: threshold
            HOLDS   | correct  | ordered: [{supervision: box}, {supervision: point}, {supervision: video-label}]
            FAILS   | correct  | ordered: [{supervision: box}, {supervision: video-label}, {supervision: point}]
            HOLDS   | correct  | of: {supervision: point}, above: {metric: auc}
            HOLDS   | correct  | of: {noise: 0}, ranks-like: hours, by: 0.9
            FAILS   | correct  | of: {noise: 0}, ranks-like: speed-up
            HOLDS   | speed-up | of: {supervision: [box, point]}, above: 5
            UNCLEAR | correct  | of: {supervision: [box, person]}, above: 0.5
            FAILS   | correct  | of: {supervision: [box, person]}, above: 0.9
            HOLDS   | correct  | of: {stride: 1, noise: 0}, within: tolerance, from: {supervision: box}
            FAILS   | correct  | of: {stride: 5, noise: 0}, not-below: {supervision: box}, by: tolerance
            UNCLEAR | correct  | of: {stride: [1, 5], noise: 0}, above: 0.59
            HOLDS   | correct  | of: {stride: [1, 5], noise: 0}, above: 0.59, primary: {stride: 1}
            UNCLEAR | correct  | of: {stride: [1, 5], noise: 0}, above: 0.59, primary: {stride: 5}
            UNCLEAR | correct  | of: {stride: [1, 20], noise: 0}, above: 0.5, primary: {stride: 1}
            HOLDS   | correct  | of: {supervision: box}, above: {supervision: video-label}, published: {a: 0.3}
            HOLDS   | correct  | of: {supervision: box}, above: {supervision: video-label}, published: {a: 0.4, b: 0.2}
            FAILS   | correct  | of: {supervision: video-label}, above: {supervision: box}, published: {a: 0.3}
            SMALLER_THAN_PUBLISHED | correct  | of: {supervision: box}, above: {supervision: video-label}, published: {demo: 0.4, b: 0.2}
            SMALLER_THAN_PUBLISHED | correct  | of: {supervision: video-label}, below: {supervision: box}, published: {a: -0.4}
            SMALLER_THAN_PUBLISHED | correct  | of: {supervision: box}, above: 0.68, published: {a: 0.8}
            UNCLEAR                | correct  | of: {supervision: box}, above: 0.68, published: {a: 0.72}
            NOT_TESTABLE           | correct  | of: {supervision: person}, above: 0
            NOT_TESTABLE           | speed-up | of: {supervision: box}, above: 0
            """)
    void aClaimGetsTheAnalyticVerdict(Outcome expected, String metric, String test) {
        assertThat(evaluateClaim("metric: " + metric + ", " + test).outcome()).isEqualTo(expected);
    }

    @Test
    void aStepClearlyTheWrongWayBreaksATrend() {
        String zigzag = "metrics: correct\nsweep: {supervision: [point, box, video-label]}\n"
                + "claims: {says: x, metric: correct, falling: supervision, by: %s}";

        assertThat(new ToyExperimentFixture(directory)
                        .run(zigzag.formatted(0))
                        .verdicts()
                        .get(0)
                        .outcome())
                .isEqualTo(Outcome.FAILS);
        assertThat(new ToyExperimentFixture(directory)
                        .run(zigzag.formatted(0.03))
                        .verdicts()
                        .get(0)
                        .outcome())
                .isEqualTo(Outcome.HOLDS);
    }

    @Test
    void aCellThatSetRemovedLeavesAClaimUnclearButOneThatItSplitDoesNot() {
        String claim = "metric: correct, of: {stride: [1, 5]}, below: {supervision: box}";

        assertThat(evaluateClaim(claim, "stride=1").outcome()).isEqualTo(Outcome.UNCLEAR);
        assertThat(evaluateClaim(claim, "stride=1").complete()).isFalse();
        assertThat(evaluateClaim(claim, "preset=default,paper").outcome()).isEqualTo(Outcome.HOLDS);
    }

    @Test
    void anIntervalHasTheWidthOfTheStandardErrorUnlessPairingCancelsIt() {
        Evidence unpaired = evaluateClaim("metric: correct, of: {supervision: box}, above: 0")
                .evidence()
                .get(0);
        Evidence paired = evaluateClaim("metric: correct, of: {supervision: box}, above: {supervision: video-label}")
                .evidence()
                .get(0);

        assertThat(unpaired.value()).isCloseTo(0.69, within(1e-9));
        assertThat(unpaired.high() - unpaired.low()).isCloseTo(2 * 2.023 * 0.2 / Math.sqrt(39), within(0.008));
        assertThat(List.of(paired.low(), paired.high()))
                .allSatisfy(end -> assertThat(end).isCloseTo(0.3, within(1e-9)));
    }

    @Test
    void anUnclearClaimHasTheEffectThatItCouldDetect() {
        Evidence contrast = evaluateClaim("metric: correct, of: {supervision: box}, above: 0.68")
                .findDecisiveEvidence()
                .orElseThrow();

        assertThat(contrast.computeMinDetectableEffect())
                .isCloseTo((2.023 + 0.851) * 0.2 / Math.sqrt(39), within(0.006));
    }

    @Test
    void onlyTheOtherContrastsAreCorrectedForTheirNumber() {
        List<Evidence> evidence = evaluateClaim(
                        "metric: correct, of: {supervision: point}, above: 0, primary: {stride: 5, noise: 0}")
                .evidence();

        assertThat(evidence).map(Evidence::primary).containsExactly(true, false, false, false, false, false);
        assertThat(evidence).map(Evidence::familySize).containsExactly(1, 5, 5, 5, 5, 5);
        assertThat(evidence.getFirst().value()).isCloseTo(0.63, within(1e-9));
        // Student's t with 39 degrees of freedom, at 0.995 and at 0.975.
        assertThat((evidence.get(1).high() - evidence.get(1).low())
                        / (evidence.get(0).high() - evidence.get(0).low()))
                .isCloseTo(2.7079 / 2.0227, within(1e-3));
    }

    @Test
    void theContrastThatContradictsAClaimIsTheOneToQuote() {
        Verdict verdict = evaluateClaim("metric: correct, of: {noise: 0}, above: 0.58, primary: {stride: 1}");

        assertThat(verdict.outcome()).isEqualTo(Outcome.FAILS);
        assertThat(verdict.findDecisiveEvidence().orElseThrow().value()).isCloseTo(0.48, within(1e-9));
    }

    @Test
    void anIntervalOfKendallsTauStaysInItsRange() {
        Evidence contrast = evaluateClaim("metric: correct, of: {noise: 0}, ranks-like: hours", "jitter=0.3")
                .evidence()
                .getFirst();

        assertThat(contrast.low()).isBetween(-1.0, 0.9);
        assertThat(contrast.high()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({"0, 9, demo2, NOT_TESTABLE", "2, 7, demo2, HOLDS", "0, 9, demo, HOLDS"})
    void aClaimThatRequiresUntrimmedVideosIsNotTestableOnTrimmedOnesUnlessThePaperUsedThem(
            int firstFrame, int lastFrame, String publishedDataset, Outcome expected) {
        ToyExperimentFixture toy = new ToyExperimentFixture(directory);
        ResolvedExperiment experiment =
                toy.resolve("metrics: correct\nclaims: {says: x, metric: correct, above: 0, requires: untrimmed,"
                        + " published: {" + publishedDataset + ": 0.1}}");
        Tube tube = new Tube.Builder()
                .add(firstFrame, new Box(0, 0, 9, 9))
                .add(lastFrame, new Box(0, 0, 9, 9))
                .build();

        Verdict verdict = toy.run(
                        experiment,
                        ToyStudy.createDataset(
                                "trimmed",
                                video -> new Dataset.Sample(
                                        video, List.of(new Instance(video.name(), "run", "0", tube)), List.of())))
                .results()
                .verdicts()
                .getFirst();

        assertThat(verdict.outcome()).isEqualTo(expected);
        assertThat(verdict.reason().contains("trimmed")).isEqualTo(expected == Outcome.NOT_TESTABLE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            of: {noise: 0}, above: 0, primary: {noise: 0}     | must select 1 of the claim's 3 contrasts, but selects 3
            of: {noise: 0}, above: 0, primary: {noise: 10}    | but selects 0
            of: {noise: 0}, above: 0, published: {demo: 0.1}  | but selects 0
            of: {noise: 0}, not-below: 0, published: {a: 0.1} | does not go with 'not-below'
            of: {noise: 0}, above: 0, requires: trimmed       | untrimmed
            """)
    void anInvalidClaimIsRejectedWithItsLine(String test, String expectedMessage) {
        assertThatThrownBy(() -> evaluateClaim("metric: correct, " + test))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("toy.yaml:9", expectedMessage);
    }

    @Test
    void aClaimWithoutAMetricTestsThePrimaryMetricsAndTheFirstDecides() {
        Verdict verdict = new ToyExperimentFixture(directory)
                .run(SWEEP + "primary-metrics: [auc@0.2, correct]\nclaims: {says: x, of: {supervision: box}, above: 0}")
                .verdicts()
                .getFirst();

        assertThat(verdict.evidence())
                .map(contrast -> contrast.description() + " " + contrast.primary())
                .containsExactly("auc@0.2 of supervision=box true", "correct of supervision=box false");
    }

    private static Verdict evaluateClaim(String claim, String... overrides) {
        return new ToyExperimentFixture(directory)
                .run(SWEEP + "claims: {says: x, " + claim + "}", overrides)
                .verdicts()
                .get(0);
    }
}
