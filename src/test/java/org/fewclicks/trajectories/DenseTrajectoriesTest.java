package org.fewclicks.trajectories;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;
import org.fewclicks.base.Preset;
import org.fewclicks.cache.Cache;
import org.fewclicks.flow.FlowField;
import org.fewclicks.flow.OpticalFlow;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Size;
import org.fewclicks.kernel.ScalarReference;
import org.fewclicks.video.Frame;
import org.fewclicks.video.FrameReader;
import org.fewclicks.video.SyntheticMotionVideo;
import org.fewclicks.video.Video;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("slow")
class DenseTrajectoriesTest {
    private static final Size SIZE = new Size(200, 140);
    private static final Box ACTOR = new Box(30, 40, 90, 100);
    private static final Point PAN = new Point(0, 1);
    private static final TrajectorySettings DEFAULTS = TrajectorySettings.of(Preset.DEFAULT);

    /** The camera pans, and against the wall the actor moves three pixels a frame to the right. */
    private static final SyntheticMotionVideo SCENE = new SyntheticMotionVideo(SIZE, PAN, ACTOR, new Point(3, 1));

    @TempDir
    Path directory;

    @ParameterizedTest
    @EnumSource
    void trajectoriesFollowTheActorAndDescribeItsOwnMotion(Preset preset) {
        TrajectorySettings settings = TrajectorySettings.of(preset);
        int steps = settings.steps();

        TrajectorySet motion = DenseTrajectories.extract(SCENE.writeVideo(18, directory), settings);

        List<Trajectory> all = motion.trajectories();
        List<Trajectory> inner = all.stream()
                .filter(trajectory -> computeDistanceFromActor(trajectory) < 15)
                .filter(trajectory -> trajectory.start() == 0)
                .toList();
        assertThat(inner).hasSizeGreaterThan(20).allSatisfy(trajectory -> {
            assertThat(trajectory.getStepCount()).isEqualTo(steps);
            assertThat((trajectory.x(steps) - trajectory.x(0)) / steps).isCloseTo(3, within(0.3f));
            assertThat((trajectory.y(steps) - trajectory.y(0)) / steps).isCloseTo(1, within(0.3f));
        });
        Trajectory trajectory = inner.get(0);
        assertThat(trajectory.getValues(0, 2)).containsExactly(new float[] {0.5f + 0.5f / steps, 0.5f}, within(0.01f));
        float[] firstCell = trajectory.getValues(Descriptor.HOF.getOffset(steps), Descriptor.HOF.bins);
        assertThat(firstCell[0]).as("flow to the right").isGreaterThan(0.25f);
        for (Descriptor histogram : EnumSet.range(Descriptor.HOG, Descriptor.MBH_Y)) {
            float[] values = trajectory.getValues(histogram.getOffset(steps), histogram.getLength(steps));
            assertThat(ScalarReference.dot(values, values)).isCloseTo(1, within(0.02f));
        }
        assertThat(all.stream().filter(other -> computeDistanceFromActor(other) > 70))
                .as("on the wall")
                .hasSizeLessThan(all.size() / 10);
        assertThat(motion.centers())
                .hasSize(17)
                .allMatch(center -> center.point()
                                .distanceTo(SCENE.getActorBox(center.frame()).center())
                        < 8);
    }

    @Test
    void flowOverTwoFramesGivesTheSameStepsAndOneFieldPerFrame() {
        Video video = SCENE.writeVideo(18, directory);
        List<FlowField> flows = new ArrayList<>();

        TrajectorySet strided = DenseTrajectories.extract(
                video,
                FrameReader.of(video),
                DEFAULTS.withShortcuts(OpticalFlow.FAST_DIS, 2, 0),
                (flow, frameCount) -> flows.addAll(Collections.nCopies(frameCount, flow)));

        assertThat(flows).hasSize(17);
        assertThat(strided.trajectories().stream()
                        .filter(trajectory -> trajectory.start() == 0 && computeDistanceFromActor(trajectory) < 15))
                .hasSizeGreaterThan(20)
                .allSatisfy(trajectory -> {
                    assertThat(trajectory.x(1) - trajectory.x(0)).isCloseTo(3, within(0.3f));
                    assertThat(trajectory.y(4) - trajectory.y(3)).isCloseTo(1, within(0.3f));
                });
    }

    @Test
    void stillFramesAreSkippedAndTheMotionAfterThemIsFound() {
        Video video = new SyntheticMotionVideo(
                        SIZE, SyntheticMotionVideo.STILL, new Box(30, 20, 70, 70), new Point(1.5, 0))
                .writeVideo(14, directory);
        List<Frame> frames = new ArrayList<>();
        video.read(SIZE, (frame, index) -> frames.addAll(Collections.nCopies(index == 0 ? 43 : 1, frame)));
        Video paused = new Video("paused", video.path(), SIZE, frames.size(), video.key());
        List<FlowField> flows = new ArrayList<>();

        TrajectorySet skipping = DenseTrajectories.extract(
                paused,
                FrameReader.of(frames),
                DEFAULTS.withShortcuts(OpticalFlow.FAST_DIS, 1, 6),
                (flow, frameCount) -> flows.addAll(Collections.nCopies(frameCount, flow)));

        assertThat(flows.subList(12, 30).stream().distinct()).hasSize(1);
        assertThat(skipping.trajectories())
                .isNotEmpty()
                .usingRecursiveComparison()
                .isEqualTo(DenseTrajectories.extract(
                                paused,
                                FrameReader.of(frames),
                                DEFAULTS.withShortcuts(OpticalFlow.FAST_DIS, 1, 0),
                                (_, _) -> {})
                        .trajectories());
    }

    @Test
    void thePublishedDescriptorHas426Values() {
        assertThat(Stream.of(Descriptor.values()).map(descriptor -> descriptor.getOffset(15)))
                .containsExactly(0, 30, 126, 234, 330);
        assertThat(Descriptor.getTotalLength(15)).isEqualTo(426);
    }

    @Test
    void equation8IsTheMotionCenterInVideoPixels() {
        FlowField flow = new FlowField(new Size(4, 2), new float[] {1, 0, 0, 0, 0, 0, 0, 0}, new float[8]);
        flow.v()[7] = -1;

        assertThat(DenseTrajectories.computeCenterOfMass(flow, new Size(40, 20)))
                .contains(new Point(20, 10));
        assertThat(DenseTrajectories.computeCenterOfMass(new FlowField(flow.size(), new float[8], new float[8]), SIZE))
                .isEmpty();
    }

    @Test
    void aPanAloneKeepsUnderOnePointInAHundred() {
        SyntheticMotionVideo wall = new SyntheticMotionVideo(SIZE, PAN, new Box(0, 0, 0, 0), PAN);

        assertThat(DenseTrajectories.extract(wall.writeVideo(9, directory), DEFAULTS)
                        .trajectories())
                .hasSizeLessThan(SIZE.area() / DEFAULTS.spacing() / DEFAULTS.spacing() / 100);
    }

    @ParameterizedTest
    @CsvSource({"16, 16, DEFAULT", "16, 16, PAPER", "18, 150, DEFAULT", "150, 34, PAPER", "322, 250, DEFAULT"})
    void anySizeGivesPathsInsideItsFrame(int width, int height, Preset preset) {
        Size size = new Size(width, height);
        Box actor = new Box(0, 0, width / 2.0, height / 2.0);
        Video video = new SyntheticMotionVideo(size, SyntheticMotionVideo.STILL, actor, new Point(0.5, 0.5))
                .writeVideo(16, directory);

        TrajectorySet motion = DenseTrajectories.extract(video, TrajectorySettings.of(preset));

        assertThat(motion.centers()).hasSize(15).allMatch(center -> size.toBox().contains(center.point()));
        assertThat(motion.trajectories())
                .allMatch(trajectory -> size.toBox()
                        .contains(new Point(
                                trajectory.x(trajectory.getStepCount()), trajectory.y(trajectory.getStepCount()))));
    }

    @Test
    void cachedTrajectoriesEqualComputedOnes() {
        Video video = SCENE.writeVideo(8, directory);
        DenseTrajectories stage = new DenseTrajectories(DEFAULTS, new Cache(directory));

        TrajectorySet computed = stage.load(video);

        assertThat(computed.trajectories()).isNotEmpty();
        assertThat(stage.load(video)).usingRecursiveComparison().isEqualTo(computed);
        assertThat(new DenseTrajectories(TrajectorySettings.of(Preset.PAPER), stage.cache()).computeKey(video))
                .isNotEqualTo(stage.computeKey(video));
    }

    private static double computeDistanceFromActor(Trajectory trajectory) {
        return SCENE.getActorBox(trajectory.start()).center().distanceTo(new Point(trajectory.x(0), trajectory.y(0)));
    }
}
