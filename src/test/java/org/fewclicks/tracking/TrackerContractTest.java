package org.fewclicks.tracking;

import static org.assertj.core.api.Assertions.assertThat;
import static org.fewclicks.tracking.TrackFixtures.createTracklet;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.cache.ContractAssertions;
import org.fewclicks.chunk.ChunkContext;
import org.fewclicks.chunk.ChunkFixtures;
import org.fewclicks.geometry.FrameDetection;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Track;
import org.fewclicks.geometry.Tracklet;
import org.fewclicks.geometry.Tube;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What every {@link Tracker} must do. */
class TrackerContractTest {
    enum Implementation implements Supplier<CacheKey> {
        VITERBI;

        Tracker create() {
            return switch (this) {
                case VITERBI -> new ViterbiTracker(TrackerSettings.DEFAULT);
            };
        }

        @Override
        public CacheKey get() {
            return create().getCacheKey();
        }
    }

    @ParameterizedTest
    @EnumSource
    void anActorWithMissedFramesAndDuplicatesIsOneTrackletWithoutGaps(Implementation implementation) {
        List<Tracklet> tracklets =
                implementation.create().trackChunk(ChunkFixtures.createContext(), createDetections());

        assertThat(tracklets).singleElement().satisfies(tracklet -> {
            Tube tube = tracklet.tube();
            assertThat(tube.iou(ChunkFixtures.SPRITE.getGroundTruth())).isGreaterThan(0.8);
            assertThat(tube.length()).isEqualTo(tube.last() - tube.first() + 1);
            assertThat(tracklet.score()).isBetween(0.0, 1.0);
        });
    }

    @ParameterizedTest
    @EnumSource
    void noTrackletCrossesAShotBoundary(Implementation implementation) {
        ChunkContext chunk = ChunkContext.of(
                TrackFixtures.createChunk(ChunkFixtures.VIDEO, ChunkFixtures.VIDEO, 0, 35),
                ChunkFixtures.SETTINGS.trajectories(),
                ChunkFixtures.CACHE);

        assertThat(implementation.create().trackChunk(chunk, createDetections()))
                .extracting(tracklet -> FrameInterval.of(tracklet.tube()))
                .containsExactly(new FrameInterval(0, 34), new FrameInterval(35, 59));
    }

    @ParameterizedTest
    @EnumSource
    void theOrderOfDetectionsDoesNotMatter(Implementation implementation) {
        Tracker tracker = implementation.create();
        ChunkContext chunk = ChunkFixtures.createContext();
        assertThat(tracker.trackChunk(chunk, createDetections().reversed()))
                .isEqualTo(tracker.trackChunk(chunk, createDetections()));
    }

    @ParameterizedTest
    @EnumSource
    void emptyInputGivesEmptyOutput(Implementation implementation) {
        assertThat(implementation.create().trackChunk(ChunkFixtures.createContext(), List.of()))
                .isEmpty();
        assertThat(implementation.create().stitchTracklets(List.of(List.of(), List.of()), 25))
                .isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void stitchingJoinsEachActorAndKeepsEveryTrackletOnce(Implementation implementation) {
        List<Tracklet> left =
                List.of(createTracklet(0, 99, 10), createTracklet(100, 199, 12), createTracklet(200, 250, 11));
        List<Tracklet> right = List.of(createTracklet(50, 99, 150), createTracklet(100, 120, 150));
        Tracklet newcomer = createTracklet(100, 199, 80);

        List<Track> tracks = implementation
                .create()
                .stitchTracklets(
                        List.of(
                                List.of(left.get(0), right.get(0)),
                                List.of(newcomer, right.get(1), left.get(1)),
                                List.of(left.get(2))),
                        25);

        assertThat(tracks).containsExactlyInAnyOrder(new Track(left), new Track(right), new Track(List.of(newcomer)));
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
                Tracker.class,
                Stream.of(Implementation.values())
                        .map(implementation -> implementation.create().getClass()));
    }

    /** Two detections of the sprite on each frame, except on frames 20 to 23. */
    private static List<FrameDetection> createDetections() {
        Tube groundTruth = ChunkFixtures.SPRITE.getGroundTruth();
        return IntStream.rangeClosed(0, groundTruth.last())
                .filter(frame -> frame < 20 || frame > 23)
                .boxed()
                .flatMap(frame -> Stream.of(
                        new FrameDetection(frame, groundTruth.box(frame), 0.9),
                        new FrameDetection(frame, groundTruth.box(frame).scaled(1.01, 1.01), 0.4)))
                .toList();
    }
}
