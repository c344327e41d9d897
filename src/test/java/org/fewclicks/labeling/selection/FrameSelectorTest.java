package org.fewclicks.labeling.selection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.fewclicks.geometry.Size;
import org.fewclicks.labeling.LabelFixtures;
import org.fewclicks.labeling.LabeledFramePool;
import org.fewclicks.nn.FrameId;
import org.fewclicks.nn.Heatmap;
import org.fewclicks.study.activelabeling.AnnotationOracle;
import org.junit.jupiter.api.Test;

class FrameSelectorTest {
    private static final double SIGMA = 2;

    @Test
    void uncertaintyIsTheMeanOfMinusLogPOverPixelsThatAreNotSuppressed() {
        Heatmap heatmap = new Heatmap(new Size(4, 1), new float[] {0.5f, 0.25f, 1, 0.125f});

        assertThat(new UncertaintyEstimator.Dropout(2, 0.4).scoreFrame(heatmap))
                .isCloseTo(Math.log(2) / 2, within(1e-6));
        assertThat(new UncertaintyEstimator.Dropout(2, 0).scoreFrame(heatmap))
                .isCloseTo(6 * Math.log(2) / 4, within(1e-6));
    }

    @Test
    void aFrameWithoutForegroundIsMoreUncertainThanAnyOther() {
        UncertaintyEstimator.Dropout estimator = new UncertaintyEstimator.Dropout(2, 0.4);

        assertThat(estimator.scoreFrame(new Heatmap(new Size(2, 1), new float[] {0.1f, 0.3f})))
                .isGreaterThan(estimator.scoreFrame(new Heatmap(new Size(2, 1), new float[] {0.1f, 0.401f})));
    }

    @Test
    void predictiveEntropyIsZeroWhereTheNetworkIsSure() {
        assertThat(UncertaintyEstimator.PredictiveEntropy.scoreFrame(
                        new Heatmap(new Size(4, 1), new float[] {0, 0.5f, 1, 0})))
                .isCloseTo(Math.log(2) / 4, within(1e-9));
    }

    @Test
    void mutualInformationIsHighWhereConfidentNeighborsDisagree() {
        // In the first pool, the last cell's neighborhood is 0, 0, 1: H(1/3) = 0.6365. The second pool is one cell,
        // whose neighborhood is 0, 1.
        assertThat(UncertaintyEstimator.MutualInformation.scoreFrame(
                        new Heatmap(new Size(4, 1), new float[] {0, 0, 0, 1})))
                .isCloseTo((0.6365 + Math.log(2)) / 2, within(1e-4));
        assertThat(UncertaintyEstimator.MutualInformation.scoreFrame(
                        new Heatmap(new Size(2, 1), new float[] {0.5f, 0.5f})))
                .isZero();
    }

    @Test
    void utilityMixesUncertaintyAndProximity() {
        GreedyApuSelector greedySelector = new GreedyApuSelector(
                LabelFixtures.createPool(new int[] {3, 1}, new FrameId(0, 0)),
                List.of(new double[] {0, 0, 0.4}, new double[] {0.2}),
                0.25,
                SIGMA);

        assertThat(greedySelector.getProximityTerm(new FrameId(0, 2))).isCloseTo(0.39347, within(1e-5));
        assertThat(greedySelector.computeUtility(new FrameId(0, 2))).isCloseTo(0.1 + 0.75 * 0.39347, within(1e-5));
        assertThat(greedySelector.computeUtility(new FrameId(1, 0))).isCloseTo(0.05 + 0.75, within(1e-12));
    }

    @Test
    void proximityMovesTheSecondSelectionAwayFromTheFirst() {
        LabeledFramePool labels = LabelFixtures.createPool(new int[] {8});
        List<double[]> scores = List.of(new double[] {0.9, 0.8, 0, 0, 0, 0, 0.3, 0});

        assertThat(selectFrameIndices(AcquisitionFunction.APU, ApuSettings.ApuAblation.NOTHING, labels, scores))
                .containsExactly(0, 6);
        assertThat(selectFrameIndices(AcquisitionFunction.APU, ApuSettings.ApuAblation.PROXIMITY, labels, scores))
                .containsExactly(0, 1);
        assertThat(selectFrameIndices(AcquisitionFunction.G_STAR, ApuSettings.ApuAblation.NOTHING, labels, scores))
                .containsExactly(0, 1);
        assertThat(selectFrameIndices(
                        AcquisitionFunction.APU,
                        ApuSettings.ApuAblation.UNCERTAINTY,
                        LabelFixtures.createPool(new int[] {8}, new FrameId(0, 1)),
                        scores))
                .containsExactly(7, 4);
    }

    @Test
    void lazyGreedySelectionMatchesFullRescoring() {
        SplittableRandom random = new SplittableRandom(1);
        for (int trial = 0; trial < 20; trial++) {
            int[] frameCounts = random.ints(4, 5, 30).toArray();
            List<double[]> scores = createRandomScores(frameCounts, random);
            AnnotationOracle oracle = LabelFixtures.createOracle(frameCounts);
            LabeledFramePool labels = oracle.labelFrames(oracle.createEmptyPool(), List.of(new FrameId(1, 2)));
            List<FrameId> lazy =
                    new GreedyApuSelector(labels, scores, 0.5, SIGMA).selectFrames(IntStream.range(0, 4), 15, random);

            List<FrameId> expected = new ArrayList<>();
            while (expected.size() < 15) {
                LabeledFramePool current = oracle.labelFrames(labels, expected);
                GreedyApuSelector rescored = new GreedyApuSelector(current, scores, 0.5, SIGMA);
                expected.add(IntStream.range(0, 4)
                        .boxed()
                        .flatMap(current::streamUnlabeledFrames)
                        .max(Comparator.comparingDouble(rescored::computeUtility))
                        .orElseThrow());
            }
            assertThat(lazy).isEqualTo(expected);
        }
    }

    @Test
    void everySelectorReturnsTheRequestedCountUntilAllFramesAreLabeled() {
        SplittableRandom random = new SplittableRandom(2);
        int[] frameCounts = {1, 17, 6, 40};
        for (AcquisitionFunction selector : EnumSet.complementOf(EnumSet.of(AcquisitionFunction.OURS))) {
            for (SelectionScope scope : SelectionScope.values()) {
                AnnotationOracle oracle = LabelFixtures.createOracle(frameCounts);
                LabeledFramePool labels = oracle.createEmptyPool();
                for (int total : new int[] {0, 3, 10, 11, 50, 64}) {
                    List<FrameId> selected = new FrameSelector(selector, scope, ApuSettings.PUBLISHED)
                            .selectFrames(
                                    labels,
                                    total - labels.getLabeledFrameCount(),
                                    SIGMA,
                                    estimator -> createRandomScores(frameCounts, random),
                                    random);
                    labels = oracle.labelFrames(labels, selected);
                    assertThat(labels.getLabeledFrameCount())
                            .as("%s, %s", selector, scope)
                            .isEqualTo(total);
                }
            }
        }
    }

    @Test
    void globalScopeCanAllocateTheWholeBudgetToOneVideo() {
        LabeledFramePool labels = LabelFixtures.createPool(new int[] {40, 20});
        List<double[]> scores = List.of(new double[40], new double[20]);
        Arrays.fill(scores.get(1), 1);

        assertThat(selectVideoIndices(
                        new FrameSelector(AcquisitionFunction.APU, SelectionScope.GLOBAL, ApuSettings.PUBLISHED),
                        labels,
                        scores))
                .containsExactly(1, 1, 1);
        assertThat(selectVideoIndices(
                        new FrameSelector(AcquisitionFunction.APU, SelectionScope.PER_VIDEO, ApuSettings.PUBLISHED),
                        labels,
                        scores))
                .containsExactly(0, 0, 1);
        assertThat(selectVideoIndices(
                                new FrameSelector(
                                        AcquisitionFunction.WHOLE_VIDEOS, SelectionScope.GLOBAL, ApuSettings.PUBLISHED),
                                labels,
                                scores)
                        .stream()
                        .distinct())
                .hasSize(1);
    }

    @Test
    void existingLabelsReplaceTheNearestEquidistantPositions() {
        assertThat(UniformFrameSampler.selectFrames(40, List.of(), 4)).containsExactly(5, 15, 25, 35);
        assertThat(UniformFrameSampler.selectFrames(40, List.of(13, 39), 2)).containsExactly(5, 25);
    }

    @Test
    void diversityIsTheMeanProximityOfEachLabelToTheOthers() {
        LabeledFramePool labels = LabelFixtures.createPool(
                new int[] {9, 9, 9, 9}, new FrameId(0, 1), new FrameId(0, 3), new FrameId(1, 3));

        assertThat(SelectionDiversity.computeMeanProximityTerm(labels, SIGMA))
                .isCloseTo((2 * 0.39347 + 1) / 3, within(1e-5));
        assertThat(SelectionDiversity.computeVideoCoverage(labels)).isEqualTo(0.5);
    }

    private static List<Integer> selectFrameIndices(
            AcquisitionFunction selector,
            ApuSettings.ApuAblation ablation,
            LabeledFramePool labels,
            List<double[]> scores) {
        return new FrameSelector(selector, SelectionScope.GLOBAL, new ApuSettings(0.5, 0.4, 10, ablation))
                .selectFrames(labels, 2, SIGMA, estimator -> scores, new SplittableRandom(1)).stream()
                        .map(FrameId::frame)
                        .toList();
    }

    private static List<Integer> selectVideoIndices(
            FrameSelector frameSelector, LabeledFramePool labels, List<double[]> scores) {
        return frameSelector.selectFrames(labels, 3, SIGMA, estimator -> scores, new SplittableRandom(1)).stream()
                .map(FrameId::videoIndex)
                .toList();
    }

    private static List<double[]> createRandomScores(int[] frameCounts, SplittableRandom random) {
        return Arrays.stream(frameCounts)
                .mapToObj(length -> random.doubles(length).toArray())
                .toList();
    }
}
