package org.fewclicks.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;
import org.assertj.core.data.Offset;
import org.fewclicks.base.Parallel;

class EvaluationPropertiesTest {
    private static final Offset<Double> EXACT = within(1e-9);
    private static final List<Protocol> PROTOCOLS = List.of(Protocol.DEFAULT, Protocol.ACT, Protocol.MULTISPORTS);

    private static final int INITIAL_THREAD_COUNT = Parallel.getThreadCount();

    /** On cases this small, starting a thread takes longer than scoring. */
    @BeforeContainer
    static void useOneThread() {
        Parallel.setThreadCount(1);
    }

    @AfterContainer
    static void restoreThreadCount() {
        Parallel.setThreadCount(INITIAL_THREAD_COUNT);
    }

    @Property(tries = 100, seed = "1")
    void meanApEqualsReferenceImplementation(@ForAll long seed) {
        RandomEvaluationCase testCase = RandomEvaluationCase.generateRandom(seed, false);
        for (Protocol protocol : PROTOCOLS) {
            double overRange = Stream.of(0.2, 0.25, 0.3, 0.35, 0.4)
                    .mapToDouble(threshold -> ReferenceScores.computeVideoMap(testCase, protocol, threshold) / 5)
                    .sum();
            assertThat(testCase.computeScore("video-map@0.2:0.4", protocol)).isCloseTo(overRange, EXACT);
            assertThat(testCase.computeScore("frame-map@0.6", protocol))
                    .isCloseTo(ReferenceScores.computeFrameMap(testCase, protocol, 0.6), EXACT);
        }
    }

    @Property(tries = 200, seed = "2")
    void aucEqualsReferenceImplementation(@ForAll long seed, @ForAll @IntRange(min = 1, max = 4) int topK) {
        RandomEvaluationCase testCase = RandomEvaluationCase.generateRandom(seed, false);
        Evaluation evaluation =
                new Evaluation(testCase.videos(), testCase.truth(), testCase.detections(), Protocol.DEFAULT, topK);
        assertThat(evaluation.measure(Metric.parse("auc@0.2")).value())
                .isCloseTo(ReferenceScores.computeAuc(testCase, topK, 0.2), EXACT);
    }

    @Property(tries = 100, seed = "3")
    void noOrderOfRowsChangesAScoreEvenWithTies(@ForAll long seed) {
        RandomEvaluationCase testCase = RandomEvaluationCase.generateRandom(seed, true);
        for (Protocol protocol : PROTOCOLS) {
            assertThat(computeValues(testCase.shuffle(seed), protocol))
                    .containsExactly(computeValues(testCase, protocol), EXACT);
        }
    }

    @Property(tries = 100, seed = "4")
    void aResampleEqualsScoringCopiesOfTheVideos(@ForAll long seed, @ForAll boolean ties) {
        RandomEvaluationCase testCase = RandomEvaluationCase.generateRandom(seed, ties);
        int[] counts = new Random(seed).ints(testCase.videos().size(), 0, 4).toArray();
        counts[0]++;
        for (Protocol protocol : PROTOCOLS) {
            assertThat(createMeasures(testCase, protocol).stream()
                            .mapToDouble(measure -> measure.resampled(counts))
                            .toArray())
                    .containsExactly(computeValues(testCase.replicateVideos(counts), protocol), EXACT);
        }
    }

    @Property(tries = 50, seed = "5")
    void theTruthItselfIsPerfect(@ForAll long seed) {
        RandomEvaluationCase testCase = RandomEvaluationCase.generateRandom(seed, false);
        testCase.detections().clear();
        testCase.truth()
                .forEach(instance -> testCase.addDetection(instance.video(), instance.label(), instance.tube(), 1));
        for (String metric : List.of("video-map@1", "frame-map@1", "frame-hit@1", "video-hit@1")) {
            assertThat(testCase.computeScore(metric)).as(metric).isCloseTo(1, EXACT);
        }
    }

    private static double[] computeValues(RandomEvaluationCase testCase, Protocol protocol) {
        return createMeasures(testCase, protocol).stream()
                .mapToDouble(Measure::value)
                .toArray();
    }

    private static List<Measure> createMeasures(RandomEvaluationCase testCase, Protocol protocol) {
        Evaluation evaluation = testCase.createEvaluation(protocol);
        List<Measure> measures = new ArrayList<>();
        Stream.of("video-map@0.2:0.5", "frame-map@0.5", "auc@0.1:0.3", "frame-hit@0.7", "video-hit@0.5")
                .forEach(metric -> measures.add(evaluation.measure(Metric.parse(metric))));
        Diagnosis diagnosis = evaluation.diagnosis(0.3);
        Stream.of(ErrorType.values()).forEach(type -> measures.add(diagnosis.share(type)));
        return measures;
    }
}
