package org.fewclicks.features;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.cache.ContractAssertions;
import org.fewclicks.chunk.ChunkFixtures;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Tracklet;
import org.fewclicks.geometry.Tube;
import org.fewclicks.nn.pretrained.FakeBackbone;
import org.fewclicks.trajectories.DenseTrajectories;
import org.fewclicks.video.Video;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What every {@link TubeFeatureExtractor} must do. */
@Tag("slow")
class TubeFeatureExtractorContractTest {
    private static final Tracklet ACTOR = new Tracklet(ChunkFixtures.SPRITE.getGroundTruth(), 0.9);

    /** The actor, background in a corner, and a single frame of one pixel. */
    private static final List<Tracklet> TRACKLETS = List.of(
            ACTOR,
            new Tracklet(Tube.still(10, 30, new Box(0, 0, 30, 15)), 0.2),
            new Tracklet(Tube.still(59, 59, new Box(159, 119, 160, 120)), 0));

    enum Implementation implements Supplier<CacheKey> {
        APPEARANCE,
        FISHER_VECTORS,
        GEOMETRY,
        MOTION_HISTOGRAM,
        ACTOR_TOKENS,
        TOKEN_CHANGE;

        TubeFeatureExtractor create() {
            return switch (this) {
                case APPEARANCE -> new AppearanceFeatures();
                case FISHER_VECTORS -> createFisherFeatures();
                case MOTION_HISTOGRAM -> new MotionHistogramFeatures();
                case GEOMETRY -> new GeometryFeatures();
                case ACTOR_TOKENS ->
                    new TokenFeatures(new FakeBackbone(), TokenFeatures.Scope.ACTOR, TokenFeatures.Statistic.MEAN);
                case TOKEN_CHANGE ->
                    new TokenFeatures(new FakeBackbone(), TokenFeatures.Scope.ACTOR, TokenFeatures.Statistic.SLOPE);
            };
        }

        @Override
        public CacheKey get() {
            return create().getCacheKey();
        }
    }

    @ParameterizedTest
    @EnumSource
    void eachTrackletGetsADistinctVectorOfTheDeclaredDimensionAndBoundedNorm(Implementation implementation) {
        TubeFeatureExtractor extractor = implementation.create();
        float[][] vectors = extractor.extractFeatures(ChunkFixtures.createContext(), TRACKLETS);

        assertThat(vectors).hasDimensions(TRACKLETS.size(), extractor.getDimension());
        for (float[] vector : vectors) {
            assertThat(computeSquaredNorm(vector)).isBetween(0.0, 1.001);
        }
        if (implementation == Implementation.MOTION_HISTOGRAM) {
            assertThat(computeSquaredNorm(vectors[0]))
                    .as("its norm measures the motion")
                    .isGreaterThan(0.1 + computeSquaredNorm(vectors[1]));
        } else {
            assertThat(computeSquaredNorm(vectors[0])).isCloseTo(1, within(0.001));
        }
        assertThat(vectors[0]).isNotEqualTo(vectors[1]);
    }

    @ParameterizedTest
    @EnumSource
    void aVectorDependsNeitherOnItsBatchNorOnTheCache(Implementation implementation) {
        TubeFeatureExtractor extractor = implementation.create();
        float[][] batch = extractor.extractFeatures(ChunkFixtures.createContext(), TRACKLETS.reversed());
        float[][] single = extractor.extractFeatures(ChunkFixtures.createUncachedContext(), List.of(ACTOR));

        assertThat(single[0]).containsExactly(batch[batch.length - 1], within(0.001f));
    }

    @ParameterizedTest
    @EnumSource
    void emptyInputGivesEmptyOutput(Implementation implementation) {
        assertThat(implementation.create().extractFeatures(ChunkFixtures.createContext(), List.of()))
                .isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void theCacheKeyCoversTheImplementingClass(Implementation implementation) throws ReflectiveOperationException {
        ContractAssertions.assertKeyCoversBytecode(
                implementation, implementation.create().getClass());
    }

    @Test
    void everyImplementationIsListed() {
        ContractAssertions.assertCoversAllImplementations(
                TubeFeatureExtractor.class,
                Stream.of(Implementation.values())
                        .<Class<?>>map(implementation -> implementation.create().getClass())
                        .distinct());
    }

    private static FisherVectorFeatures createFisherFeatures() {
        DenseTrajectories trajectories =
                new DenseTrajectories(ChunkFixtures.SETTINGS.trajectories(), ChunkFixtures.CACHE);
        List<Video> videos = List.of(ChunkFixtures.VIDEO);
        return new FisherVectorFeatures(
                FisherEncoder.learn(ChunkFixtures.SETTINGS.fisher(), trajectories, videos),
                FisherEncoder.computeKey(ChunkFixtures.SETTINGS.fisher(), trajectories, videos),
                List.of(
                        new FisherVectorFeatures.WeightedRegion(new FisherVectorFeatures.Band(0, 2), 0.75f),
                        new FisherVectorFeatures.WeightedRegion(new FisherVectorFeatures.WholeFrame(), 0.25f)),
                true);
    }

    private static double computeSquaredNorm(float[] vector) {
        return IntStream.range(0, vector.length)
                .mapToDouble(i -> (double) vector[i] * vector[i])
                .sum();
    }
}
