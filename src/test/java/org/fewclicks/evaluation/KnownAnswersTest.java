package org.fewclicks.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.assertj.core.data.Offset;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.Instance;
import org.fewclicks.base.BadInputException;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Tube;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Cases whose expected values are computed by hand. */
class KnownAnswersTest {
    private static final Offset<Double> EXACT = within(1e-12);
    private static final Box BOX = new Box(0, 0, 10, 10);
    private static final Tube TRUE_TUBE = createShiftedTube(0);
    private static final Tube DISJOINT_TUBE = createShiftedTube(50);

    @Test
    void aMissAboveAHitIsAHalfByVocAndAQuarterByTrapezoid() {
        RandomEvaluationCase testCase =
                createRunCase().addDetection("a", "run", DISJOINT_TUBE, 0.9).addDetection("a", "run", TRUE_TUBE, 0.8);
        assertThat(testCase.computeScore("video-map@0.5")).isEqualTo(0.5);
        assertThat(testCase.computeScore("video-map@0.5", Protocol.ACT)).isEqualTo(0.25);
    }

    @Test
    void halfOfTenFramesIsAHalfByActAndFourNinthsByMultiSports() {
        RandomEvaluationCase testCase = createRunCase().addDetection("a", "run", Tube.still(1, 5, BOX), 1);
        assertThat(testCase.computeScore("video-map@0.5", Protocol.ACT)).isOne();
        assertThat(testCase.computeScore("video-map@0.5001", Protocol.ACT)).isZero();
        assertThat(testCase.computeScore("video-map@0.4444", Protocol.MULTISPORTS))
                .isOne();
        assertThat(testCase.computeScore("video-map@0.4445", Protocol.MULTISPORTS))
                .isZero();
    }

    @Test
    void actSuppressesASecondTubeOnTheSameAction() {
        RandomEvaluationCase testCase = createRunCase()
                .addTruth("b", "run", TRUE_TUBE)
                .addDetection("a", "run", TRUE_TUBE, 0.9)
                .addDetection("a", "run", createShiftedTube(1), 0.8)
                .addDetection("b", "run", TRUE_TUBE, 0.7);
        assertThat(testCase.computeScore("video-map@0.5")).isCloseTo((1 + 2.0 / 3) / 2, EXACT);
        assertThat(testCase.computeScore("video-map@0.5", Protocol.ACT)).isOne();
    }

    @Test
    void aDetectionWhoseBestTruthIsMatchedFallsBackOnlyByDefault() {
        RandomEvaluationCase testCase = createRunCase()
                .addTruth("a", "run", createShiftedTube(3))
                .addDetection("a", "run", TRUE_TUBE, 0.9)
                .addDetection("a", "run", createShiftedTube(1), 0.8);
        assertThat(testCase.computeScore("video-map@0.5")).isOne();
        assertThat(testCase.computeScore("video-map@0.5", Protocol.MULTISPORTS)).isEqualTo(0.5);
        assertThat(testCase.computeScore("frame-map@0.5", Protocol.AVA)).isEqualTo(0.5);
    }

    @Test
    void aClassWithNoDetectionsCountsAsZero() {
        RandomEvaluationCase testCase =
                createRunCase().addTruth("b", "sit", TRUE_TUBE).addDetection("a", "run", TRUE_TUBE, 1);
        ClassMeasure map = testCase.createEvaluation(Protocol.DEFAULT).measure(Metric.parse("video-map@0.5"));
        assertThat(map.byClass()).containsExactly(entry("run", 1.0), entry("sit", 0.0));
        assertThat(map.value()).isEqualTo(0.5);
        assertThat(testCase.computeScore("auc@0.5")).isEqualTo(0.3);
    }

    @Test
    void aDetectionInAVideoWithNoTruthIsFalse() {
        RandomEvaluationCase testCase =
                createRunCase().addDetection("b", "run", TRUE_TUBE, 0.9).addDetection("a", "run", TRUE_TUBE, 0.8);
        assertThat(testCase.computeScore("video-map@0.5")).isEqualTo(0.5);
        assertThat(testCase.computeScore("frame-map@0.5")).isEqualTo(0.5);
    }

    @Test
    void aDetectionOnFramesWithNoTruthIsFalseButIgnoredByHitRates() {
        RandomEvaluationCase testCase = createRunCase()
                .addDetection("a", "run", Tube.still(11, 40, BOX), 0.9)
                .addDetection("a", "run", TRUE_TUBE, 0.8);
        assertThat(testCase.computeScore("frame-map@0.5")).isEqualTo(0.25);
        assertThat(testCase.computeScore("frame-hit@0.5")).isOne();
    }

    @Test
    void aTieScoresThePrecisionAtItsEndInEitherOrder() {
        RandomEvaluationCase hitFirst =
                createRunCase().addDetection("a", "run", TRUE_TUBE, 0.5).addDetection("b", "run", TRUE_TUBE, 0.5);
        RandomEvaluationCase missFirst =
                createRunCase().addDetection("b", "run", TRUE_TUBE, 0.5).addDetection("a", "run", TRUE_TUBE, 0.5);
        RandomEvaluationCase signedZeros =
                createRunCase().addDetection("a", "run", TRUE_TUBE, 0.0).addDetection("b", "run", TRUE_TUBE, -0.0);
        assertThat(List.of(hitFirst, missFirst, signedZeros))
                .allSatisfy(testCase ->
                        assertThat(testCase.computeScore("video-map@0.5")).isEqualTo(0.5));
    }

    @ParameterizedTest
    @ValueSource(strings = {"default", "act", "multisports"})
    void aOneFrameTubeMatchesOnItsFrameAlone(String name) {
        Protocol protocol = Protocol.parse(name);
        RandomEvaluationCase testCase = RandomEvaluationCase.of("a")
                .addTruth("a", "run", Tube.still(7, 7, BOX))
                .addTruth("a", "sit", Tube.still(7, 7, BOX))
                .addDetection("a", "run", Tube.still(7, 7, BOX), 1)
                .addDetection("a", "sit", Tube.still(8, 8, BOX), 1);
        assertThat(testCase.createEvaluation(protocol)
                        .measure(Metric.parse("video-map@1"))
                        .byClass())
                .containsExactly(entry("run", 1.0), entry("sit", 0.0));
    }

    @Test
    void aGapIsNotFilledAndCostsNothingWhereBothTubesHaveIt() {
        Tube gapped = new Tube.Builder().add(1, BOX).add(2, BOX).add(10, BOX).build();
        RandomEvaluationCase testCase = createRunCase().addDetection("a", "run", gapped, 1);
        assertThat(testCase.computeScore("video-map@0.3")).isOne();
        assertThat(testCase.computeScore("video-map@0.31")).isZero();
        assertThat(testCase.computeScore("frame-map@0.5")).isCloseTo(0.3, EXACT);
        assertThat(RandomEvaluationCase.of("a")
                        .addTruth("a", "run", gapped)
                        .addDetection("a", "run", gapped, 1)
                        .computeScore("video-map@1"))
                .isOne();
    }

    @Test
    void twoInstancesOfOneClassAreEachFoundOnce() {
        RandomEvaluationCase testCase =
                createRunCase().addTruth("a", "run", DISJOINT_TUBE).addDetection("a", "run", TRUE_TUBE, 0.9);
        assertThat(testCase.addDetection("a", "run", TRUE_TUBE, 0.8).computeScore("video-map@0.5"))
                .isEqualTo(0.5);
        assertThat(testCase.addDetection("a", "run", DISJOINT_TUBE, 0.7).computeScore("video-map@0.5"))
                .isCloseTo((1 + 2.0 / 3) / 2, EXACT);
    }

    @ParameterizedTest
    @ValueSource(strings = {"video-map@0.5:0.95", "frame-map@0.5", "auc@0.2", "frame-hit@0.5", "video-hit@0.5"})
    void noDetectionsScoreZero(String metric) {
        assertThat(createRunCase().computeScore(metric)).isZero();
    }

    @Test
    void aTubeIsRankedByTheMeanOfItsScoresAndABoxByItsOwn() {
        Tube twoFrames = Tube.still(1, 2, BOX);
        RandomEvaluationCase testCase = RandomEvaluationCase.of("a", "b")
                .addTruth("a", "run", twoFrames)
                .addDetection("b", "run", twoFrames, 0.6);
        testCase.detections().add(new Detection(new Instance("a", "run", "0", twoFrames), new double[] {0.9, 0.1}));
        assertThat(testCase.computeScore("video-map@0.5")).isEqualTo(0.5);
        assertThat(testCase.computeScore("frame-map@0.5")).isEqualTo(0.75);
    }

    @Test
    void aRangeAveragesItsTenThresholdsAndAnEqualIouReachesOne() {
        RandomEvaluationCase testCase =
                createRunCase().addDetection("a", "run", Tube.still(1, 10, new Box(0, 0, 7, 10)), 1);
        assertThat(testCase.computeScore("video-map@0.5:0.95")).isEqualTo(0.5);
    }

    @Test
    void aucKeepsTheTopDetectionsOfEachClassAndVideo() {
        RandomEvaluationCase testCase =
                createRunCase().addTruth("a", "run", DISJOINT_TUBE).addDetection("a", "run", TRUE_TUBE, 0.9);
        testCase.addDetection("a", "run", DISJOINT_TUBE, 0.8);
        assertThat(testCase.computeScore("auc@0.5")).isEqualTo(0.3);
        assertThat(new Evaluation(testCase.videos(), testCase.truth(), testCase.detections(), Protocol.DEFAULT, 2)
                        .measure(Metric.parse("auc@0.5"))
                        .value())
                .isEqualTo(0.6);
    }

    @Test
    void hitRatesCheckNoClassAndAverageOverClasses() {
        RandomEvaluationCase testCase = createRunCase()
                .addTruth("b", "sit", Tube.still(0, 1, BOX))
                .addDetection("a", "sit", Tube.still(1, 4, BOX), 1)
                .addDetection("b", "run", Tube.still(0, 1, BOX), 1);
        assertThat(testCase.computeScore("frame-hit@0.5")).isCloseTo((0.4 + 1) / 2, EXACT);
        assertThat(testCase.computeScore("video-hit@0.4")).isOne();
        assertThat(testCase.computeScore("video-hit@0.41")).isEqualTo(0.5);
    }

    @Test
    void extraPredictionsAddNoHitsAndTwoActorsNeedTwo() {
        RandomEvaluationCase testCase =
                createRunCase().addDetection("a", "run", DISJOINT_TUBE, 0.9).addDetection("a", "run", TRUE_TUBE, 0.8);
        assertThat(testCase.computeScore("frame-hit@0.1")).isZero();
        assertThat(testCase.addTruth("a", "run", DISJOINT_TUBE).computeScore("frame-hit@1"))
                .isOne();
    }

    @Test
    void eachErrorTypeIsClassified() {
        RandomEvaluationCase testCase =
                RandomEvaluationCase.of("a", "b", "c", "d", "e").addTruth("e", "sit", TRUE_TUBE);
        List.of("a", "b", "c")
                .forEach(video ->
                        testCase.addTruth(video, "run", TRUE_TUBE).addTruth(video, "run", createShiftedTube(200)));
        testCase.addDetection("a", "run", TRUE_TUBE, 7)
                .addDetection("b", "run", TRUE_TUBE, 6)
                .addDetection("c", "run", createShiftedTube(5), 5);
        testCase.addDetection("e", "run", TRUE_TUBE, 4)
                .addDetection("a", "run", DISJOINT_TUBE, 3)
                .addDetection("d", "run", TRUE_TUBE, 2);
        testCase.addDetection("e", "run", DISJOINT_TUBE, 1);
        Diagnosis diagnosis = testCase.createEvaluation(Protocol.DEFAULT).diagnosis(0.5);
        assertThat(List.of(ErrorType.values()))
                .map(type -> 6 * diagnosis.share(type).value())
                .containsExactly(2.0, 1.0, 1.0, 1.0, 1.0);
        assertThat(diagnosis.share(ErrorType.CORRECT, 0.5).value()).isCloseTo(2.0 / 3, EXACT);
        assertThat(diagnosis.share(ErrorType.BACKGROUND_OTHER, 2).value()).isCloseTo(2.0 / 7, EXACT);
    }

    @ParameterizedTest
    @ValueSource(strings = {"video-map", "map@0.5", "auc@0", "auc@50", "auc@0.5:0.4", "auc@0.5:0.52", "j@0.5", "j"})
    void anInvalidOrMaskMetricIsRejected(String metric) {
        assertThatThrownBy(() -> createRunCase().computeScore(metric)).isInstanceOf(BadInputException.class);
    }

    @Test
    void keyFramesHaveNoTubes() {
        assertThatThrownBy(() -> createRunCase().computeScore("video-map@0.5", Protocol.AVA))
                .hasMessageContaining("keyframes only");
    }

    private static RandomEvaluationCase createRunCase() {
        return RandomEvaluationCase.of("a", "b").addTruth("a", "run", TRUE_TUBE);
    }

    private static Tube createShiftedTube(double x) {
        return Tube.still(1, 10, new Box(x, 0, x + 10, 10));
    }
}
