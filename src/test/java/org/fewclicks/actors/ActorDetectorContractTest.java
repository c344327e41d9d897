package org.fewclicks.actors;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.fewclicks.annotation.PersonBox;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.cache.ContractAssertions;
import org.fewclicks.chunk.ChunkContext;
import org.fewclicks.chunk.ChunkFixtures;
import org.fewclicks.detection.ActionDetectorTrainer;
import org.fewclicks.geometry.FrameDetection;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;
import org.fewclicks.tracking.TrackFixtures;
import org.fewclicks.video.Video;
import org.fewclicks.video.VideoChunk;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What every {@link ActorDetector} must do. */
@Tag("slow")
class ActorDetectorContractTest {
    private static final Tube GROUND_TRUTH = ChunkFixtures.SPRITE.getGroundTruth();

    /** The source video of the chunk: twice as large, and with 100 more frames before it. */
    private static final VideoChunk CHUNK = TrackFixtures.createChunk(
            ChunkFixtures.VIDEO, new Video("source", Path.of("none"), new Size(320, 240), 160, CacheKey.of()), 100);

    enum Implementation implements Supplier<CacheKey> {
        PRECOMPUTED,
        SEGMENTATION,
        TOKENS;

        /** A detector of the sprite. */
        ActorDetector create() {
            return create(1);
        }

        /** Each {@code variant} gives different detections. */
        ActorDetector create(int variant) {
            return switch (this) {
                case PRECOMPUTED ->
                    new PrecomputedActorDetector(video -> IntStream.range(0, video.frameCount())
                            .mapToObj(frame -> new PersonBox(
                                    video.name(),
                                    frame,
                                    GROUND_TRUTH.interpolateBox(frame - 100).scaled(2, 2),
                                    1.0 / variant))
                            .toList());
                case SEGMENTATION ->
                    new ActionDetectorTrainer(ChunkFixtures.SETTINGS, ChunkFixtures.CACHE, variant)
                            .trainActorDetector(ChunkFixtures.BOXED_VIDEOS)
                            .orElseThrow();
                case TOKENS ->
                    ChunkFixtures.createBackboneTrainer(ChunkFixtures.SETTINGS, variant)
                            .trainActorDetector(ChunkFixtures.BOXED_VIDEOS)
                            .orElseThrow();
            };
        }

        @Override
        public CacheKey get() {
            return create().getCacheKey(CHUNK);
        }
    }

    @ParameterizedTest
    @EnumSource
    void theBestDetectionOfEachFrameIsTheActorInChunkCoordinates(Implementation implementation) {
        List<FrameDetection> detections = detectActors(implementation.create(), Optional.empty());

        assertThat(detections).allSatisfy(detection -> {
            assertThat(detection.frame()).isBetween(0, GROUND_TRUTH.last());
            assertThat(detection.score()).isBetween(0.0, 1.0);
        });
        Tube best = Tube.generate(
                0,
                GROUND_TRUTH.last(),
                frame -> detections.stream()
                        .filter(detection -> detection.frame() == frame)
                        .max(Comparator.comparingDouble(FrameDetection::score))
                        .orElseThrow()
                        .box());
        assertThat(best.iou(GROUND_TRUTH)).isGreaterThan(0.5);
    }

    @ParameterizedTest
    @EnumSource
    void detectionsDoNotDependOnTheCache(Implementation implementation) {
        ActorDetector detector = implementation.create();
        assertThat(detectActors(detector, Optional.of(ChunkFixtures.CACHE)))
                .isEqualTo(detectActors(detector, Optional.empty()));
    }

    @ParameterizedTest
    @EnumSource
    void theCacheKeyCoversTheParameters(Implementation implementation) {
        assertThat(implementation.create(2).getCacheKey(CHUNK))
                .isNotEqualTo(implementation.create(1).getCacheKey(CHUNK));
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
                ActorDetector.class,
                Stream.of(Implementation.values())
                        .map(implementation -> implementation.create().getClass()));
    }

    private static List<FrameDetection> detectActors(ActorDetector detector, Optional<Cache> cache) {
        return detector.detectActors(cache.map(
                        present -> ChunkContext.of(CHUNK, ChunkFixtures.SETTINGS.trajectories(), present))
                .orElseGet(() -> ChunkFixtures.createUncachedContext(CHUNK, ChunkFixtures.SETTINGS.trajectories())));
    }
}
