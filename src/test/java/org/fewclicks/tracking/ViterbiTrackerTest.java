package org.fewclicks.tracking;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.fewclicks.tracking.TrackFixtures.createBox;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.fewclicks.base.BadInputException;
import org.fewclicks.geometry.FrameDetection;
import org.fewclicks.geometry.Tracklet;
import org.fewclicks.geometry.Tube;
import org.fewclicks.labeling.propagation.SpriteVideo;
import org.fewclicks.trajectories.Trajectory;
import org.fewclicks.video.FrameReader;
import org.fewclicks.video.Video;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ViterbiTrackerTest {
    @TempDir
    private Path directory;

    @Test
    void eachActorGetsOnePathWhenScoresAlternate() {
        List<FrameDetection> detections = new ArrayList<>();
        for (int frame = 0; frame < 10; frame++) {
            detections.add(new FrameDetection(frame, createBox(10 + frame), frame % 2 == 0 ? 0.9 : 0.5));
            detections.add(new FrameDetection(frame, createBox(11 + frame), 0.3));
            detections.add(new FrameDetection(frame, createBox(150), 0.6));
        }
        detections.add(new FrameDetection(4, createBox(80), 0.95));

        List<List<FrameDetection>> paths = new ViterbiLinker(TrackerSettings.DEFAULT, 30).linkDetections(detections);

        assertThat(paths).hasSize(2);
        assertThat(paths.get(0))
                .extracting(detection -> detection.box().x1() - detection.frame())
                .hasSize(10)
                .containsOnly(10.0);
        assertThat(paths.get(1)).extracting(FrameDetection::box).hasSize(10).containsOnly(createBox(150));
    }

    @Test
    void aGapIsFilledAlongTheFlowAndNotLinearly() {
        // The actor is stationary until frame 10, and then moves 4 pixels per frame.
        List<Trajectory> trajectories = IntStream.range(0, 5)
                .mapToObj(i -> TrackFixtures.createTrajectory(10 + 2 * i, 20 + 8 * i, 4))
                .toList();
        List<FrameDetection> path =
                List.of(new FrameDetection(0, createBox(10), 1), new FrameDetection(20, createBox(50), 1));

        Tracklet tracklet = new TrackletBuilder(
                        TrackerSettings.DEFAULT,
                        new MedianFlowMotionModel(trajectories, 21),
                        TrackFixtures.createChunk(21))
                .build(path);

        assertThat(tracklet.tube().box(5).x1()).isCloseTo(10, within(1e-6));
        assertThat(tracklet.tube().box(15).x1()).isCloseTo(30, within(1e-6));
        assertThat(tracklet.score()).isCloseTo(2.0 / 21, within(1e-9));
    }

    @Test
    void eachOfManyActorsGetsAPath() {
        List<FrameDetection> detections = IntStream.range(0, 30 * 20)
                .mapToObj(i -> new FrameDetection(i / 30, createBox(25 * (i % 30)), 0.5))
                .toList();

        assertThat(new ViterbiLinker(TrackerSettings.DEFAULT, 30).linkDetections(detections))
                .hasSize(30)
                .allSatisfy(path -> assertThat(path).hasSize(20));
    }

    @Test
    void anActorIsFoundAgainWhereItWasHeadingButNotTooLateOrTooFar() {
        Tube before = Tube.generate(0, 30, frame -> createBox(3 * frame));
        GapLinker linker = new GapLinker(2, 30);

        assertThat(linker.findPredecessors(
                        List.of(before), List.of(Tube.generate(70, 90, frame -> createBox(3 * frame)))))
                .containsExactly(0);
        assertThat(linker.findPredecessors(
                        List.of(before),
                        List.of(
                                Tube.generate(91, 99, frame -> createBox(3 * frame)),
                                Tube.still(70, 90, createBox(0)))))
                .containsExactly(-1, -1);
    }

    @Test
    void twoPathsThatReboundInFrontOfOneSceneAreSwappedIntoACrossing() {
        Video video = new SpriteVideo(60, _ -> SpriteVideo.createBoxAt(0, 200))
                .createFlowCache(directory, "empty")
                .getVideo();
        IntFunction<List<FrameDetection>> rebound = side -> IntStream.range(0, 60)
                .mapToObj(frame -> new FrameDetection(frame, createBox(70 + side * 2 * Math.abs(frame - 30)), 1))
                .toList();

        List<List<FrameDetection>> paths = new CrossingResolver(
                        TrackFixtures.createChunk(video, video, 0), FrameReader.of(video))
                .resolveCrossings(List.of(rebound.apply(-1), rebound.apply(1)));

        assertThat(paths.getFirst())
                .extracting(detection -> detection.box().x1() - 2 * detection.frame())
                .hasSize(60)
                .containsOnly(10.0);
    }

    @Test
    void theCacheKeyCoversTheSettings() {
        assertThat(new ViterbiTracker(TrackerSettings.DEFAULT).getCacheKey())
                .isNotEqualTo(new ViterbiTracker(createSettings(0.5)).getCacheKey());
    }

    @Test
    void settingsOutOfRangeAreRejected() {
        assertThatThrownBy(() -> createSettings(1.5))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("minLinkIou", "1.5");
    }

    private static TrackerSettings createSettings(double minLinkIou) {
        return new TrackerSettings(0.7, 2, minLinkIou, 1, 0.6, 0.067, 4, 0.2, 0.07);
    }
}
