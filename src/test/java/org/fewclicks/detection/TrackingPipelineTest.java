package org.fewclicks.detection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.fewclicks.tracking.TrackFixtures.createTracklet;

import java.nio.file.Path;
import java.util.List;
import org.fewclicks.actors.PrecomputedActorDetector;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Size;
import org.fewclicks.tracking.TrackFixtures;
import org.fewclicks.tracking.TrackerSettings;
import org.fewclicks.tracking.ViterbiTracker;
import org.fewclicks.video.Video;
import org.fewclicks.video.VideoChunk;
import org.junit.jupiter.api.Test;

class TrackingPipelineTest {
    private static final Video VIDEO = new Video("clip", Path.of("none"), new Size(400, 200), 600, CacheKey.of());

    @Test
    void trackletsThatMeetAtAChunkBoundaryBecomeOneTubeInVideoCoordinates() {
        List<ActorTrack> tracks = stitchChunks(TrackFixtures.createChunk(TrackFixtures.createVideo(300), VIDEO, 300));

        assertThat(tracks)
                .extracting(ActorTrack::getFrames)
                .containsExactly(new FrameInterval(250, 320), new FrameInterval(250, 330), new FrameInterval(300, 310));
        assertThat(tracks.getFirst().tube().box(0)).isEqualTo(new Box(20, 40, 60, 160));
        assertThat(tracks.get(1).tube().length()).as("the occlusion is filled").isEqualTo(81);
    }

    @Test
    void aCutOnTheChunkBoundaryEndsAllTracks() {
        VideoChunk chunk = TrackFixtures.createChunk(TrackFixtures.createVideo(300), VIDEO, 300);

        assertThat(stitchChunks(new VideoChunk(chunk.video(), chunk.source(), 300, chunk.shots(), true)))
                .hasSize(5);
    }

    private static List<ActorTrack> stitchChunks(VideoChunk second) {
        return new TrackingPipeline(
                        new PrecomputedActorDetector(_ -> List.of()), new ViterbiTracker(TrackerSettings.DEFAULT))
                .stitchChunks(List.of(
                        new TrackingPipeline.TrackedChunk(
                                TrackFixtures.createChunk(TrackFixtures.createVideo(300), VIDEO, 0),
                                List.of(createTracklet(250, 299, 10), createTracklet(250, 290, 100))),
                        new TrackingPipeline.TrackedChunk(
                                second,
                                List.of(
                                        createTracklet(0, 30, 100),
                                        createTracklet(0, 20, 12),
                                        createTracklet(0, 10, 170)))));
    }
}
