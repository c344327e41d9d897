package org.fewclicks.labeling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Mask;
import org.fewclicks.geometry.Size;
import org.fewclicks.nn.FrameId;
import org.fewclicks.nn.InstanceRegion;
import org.fewclicks.study.activelabeling.AnnotationOracle;
import org.junit.jupiter.api.Test;

class LabeledFramePoolTest {
    private static final Size FRAME_SIZE = new Size(64, 64);

    @Test
    void mgwWeightDependsOnlyOnTheNearestLabel() {
        // With σ = 2, distances 1, 2 and 3 give e^(−1/8), e^(−1/2) and e^(−9/8). A sum would give frame 3 more than 1.
        assertThat(FrameWeighting.MGW.computeWeights(9, Set.of(1, 5), 2))
                .containsExactly(
                        new double[] {0.8825, 1, 0.8825, 0.6065, 0.8825, 1, 0.8825, 0.6065, 0.3247}, within(1e-4));
    }

    @Test
    void maskingWeightsLabeledFramesAndInterpolationWeightsAllFrames() {
        assertThat(FrameWeighting.MASKING.computeWeights(4, Set.of(2), 2)).containsExactly(0, 0, 1, 0);
        assertThat(FrameWeighting.INTERPOLATION.computeWeights(4, Set.of(2), 2)).containsExactly(1, 1, 1, 1);
        for (FrameWeighting weighting : FrameWeighting.values()) {
            assertThat(weighting.computeWeights(3, Set.of(), 2)).containsOnly(0);
        }
    }

    @Test
    void proximityIsTheMaxGaussianForAnyLabelOrder() {
        SplittableRandom random = new SplittableRandom(1);
        for (int trial = 0; trial < 50; trial++) {
            List<Integer> keyframes = random.ints(1 + trial % 7, 0, 60).boxed().toList();
            TemporalProximity proximity = new TemporalProximity(60, keyframes, 3);
            IntStream.range(0, 60)
                    .forEach(frame -> assertThat(proximity.get(frame))
                            .isCloseTo(
                                    keyframes.stream()
                                            .mapToDouble(mu -> Math.exp(-(frame - mu) * (frame - mu) / 18.0))
                                            .max()
                                            .orElseThrow(),
                                    within(1e-12)));
        }
    }

    @Test
    void boxesAreInterpolatedLinearlyAndClampedAtTheEnds() {
        TreeMap<Integer, List<InstanceRegion>> keyframes = new TreeMap<>(
                Map.of(2, List.of(createBoxRegion("a", 0, 16)), 6, List.of(createBoxRegion("a", 16, 64))));

        assertThat(RegionInterpolator.interpolate(3, keyframes).get(0).box())
                .isEqualTo(createBoxRegion("a", 4, 28).box());
        assertThat(RegionInterpolator.interpolate(0, keyframes)).isEqualTo(keyframes.get(2));
        assertThat(RegionInterpolator.interpolate(6, keyframes)).isEqualTo(keyframes.get(6));
        assertThat(RegionInterpolator.interpolate(9, keyframes)).isEqualTo(keyframes.get(6));
    }

    @Test
    void anInstanceOnOnlyOneKeyframeExtendsToTheMidpoint() {
        TreeMap<Integer, List<InstanceRegion>> keyframes = new TreeMap<>(Map.of(
                0,
                List.of(createBoxRegion("a", 0, 16), createBoxRegion("b", 32, 48)),
                4,
                List.of(createBoxRegion("b", 48, 64))));

        assertThat(RegionInterpolator.interpolate(2, keyframes))
                .extracting(InstanceRegion::box)
                .containsExactly(
                        createBoxRegion("a", 0, 16).box(),
                        createBoxRegion("b", 40, 56).box());
        assertThat(RegionInterpolator.interpolate(3, keyframes))
                .extracting(InstanceRegion::track)
                .containsExactly("b");
    }

    @Test
    void aMaskMovesWithItsBoxAndIsCrossFaded() {
        InstanceRegion lowerLeft = createTriangleRegion(0, true);
        InstanceRegion upperRight = createTriangleRegion(32, false);
        InstanceRegion interpolated = RegionInterpolator.interpolate(
                        1, new TreeMap<>(Map.of(0, List.of(lowerLeft), 4, List.of(upperRight))))
                .get(0);

        assertThat(interpolated.box()).isEqualTo(new Box(0.125, 0, 0.625, 0.5));
        assertThat(interpolated.silhouette().getCoverage(0.1, 0.9)).isCloseTo(0.75f, within(0.01f));
        assertThat(interpolated.silhouette().getCoverage(0.9, 0.1)).isCloseTo(0.25f, within(0.01f));
    }

    @Test
    void theOracleLabelsOnlyTheRequestedFrames() {
        List<List<InstanceRegion>> frames =
                List.of(List.of(createBoxRegion("a", 0, 8)), List.of(), List.of(createBoxRegion("a", 8, 16)));
        AnnotationOracle oracle =
                new AnnotationOracle(CacheKey.of("truth"), List.of(new AnnotationOracle.FrameGroundTruth(frames)));
        LabeledFramePool firstPool = oracle.labelFrames(oracle.createEmptyPool(), List.of(new FrameId(0, 2)));
        LabeledFramePool secondPool = oracle.labelFrames(firstPool, List.of(new FrameId(0, 1)));

        assertThat(firstPool.getLabels(0)).isEqualTo(Map.of(2, frames.get(2)));
        assertThat(secondPool.streamUnlabeledFrames(0)).containsExactly(new FrameId(0, 0));
        assertThat(secondPool.getCacheKey())
                .isNotEqualTo(firstPool.getCacheKey())
                .isEqualTo(oracle.labelFrames(oracle.createEmptyPool(), List.of(new FrameId(0, 1), new FrameId(0, 2)))
                        .getCacheKey());
        assertThatThrownBy(() -> oracle.labelFrames(firstPool, List.of(new FrameId(0, 2))))
                .hasMessageContaining("already");
    }

    private static InstanceRegion createBoxRegion(String track, int left, int right) {
        return InstanceRegion.of(track, new Box(left, 0, right, 32), FRAME_SIZE);
    }

    private static InstanceRegion createTriangleRegion(int left, boolean lower) {
        BitSet pixels = new BitSet();
        for (int y = 0; y < 32; y++) {
            pixels.set(y * 64 + left + (lower ? 0 : y), y * 64 + left + (lower ? y + 1 : 32));
        }
        return InstanceRegion.of("a", new Mask(FRAME_SIZE, pixels)).orElseThrow();
    }
}
