package org.fewclicks.detection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.PointInstance;
import org.fewclicks.flow.FlowCache;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Tube;
import org.fewclicks.labeling.propagation.SpriteVideo;
import org.fewclicks.tracking.TrackFixtures;
import org.fewclicks.trajectories.Trajectory;
import org.fewclicks.video.Shots;
import org.fewclicks.video.VideoChunk;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LabelAssignerTest {
    private static final VideoChunk CHUNK = TrackFixtures.createChunk(300);
    private static final ActorTrack ACTOR = createTrack(10);
    private static final ActorTrack DUPLICATE = createTrack(13);
    private static final ActorTrack BYSTANDER = createTrack(150);
    private static final List<ActorTrack> TRACKS = List.of(DUPLICATE, ACTOR, BYSTANDER);
    private static final TrainingVideo VIDEO = new TrainingVideo(CHUNK.video(), List.of());

    @Test
    void aClickMatchesTheTrackThatItIsMostCentralIn() {
        assertThat(AnnotationMatcher.selectMatchingTracks(createClick(20), TRACKS))
                .containsExactly(ACTOR);
        assertThat(AnnotationMatcher.selectMatchingTracks(createClick(90), TRACKS))
                .isEmpty();
    }

    @Test
    void anExtentLabelsItsWindowsAndOmitsOtherViewsOfItsActor() {
        assertThat(describeLabeledWindows(VIDEO))
                .containsExactly(
                        "presumed 13@0",
                        "presumed 13@72",
                        "presumed 10@0",
                        "wave 10@36",
                        "presumed 10@72",
                        "presumed 150@0",
                        "presumed 150@36",
                        "presumed 150@72");
    }

    @Test
    void backgroundComesOnlyFromPresumedReviewedOrRejectedFrames() {
        TrainingVideo.Background background = new TrainingVideo.Background(
                List.of(new FrameInterval(0, 35)),
                List.of(new FrameInterval(0, 35)),
                List.of(createRejection("wave", 72, 107, TrackFixtures.createBox(150))));

        assertThat(describeLabeledWindows(new TrainingVideo(CHUNK.video(), List.of(), background, Optional.empty())))
                .containsExactly(
                        "confirmed 13@0", "confirmed 10@0", "wave 10@36", "confirmed 150@0", "not wave 150@72");
    }

    @Test
    void aRejectionOverridesOnlyTheMinedFramesOfItsOwnClassAndActor() {
        assertThat(describeRejectedWindows(createRejection("wave", 0, 107, TrackFixtures.createBox(10))))
                .containsExactly("not wave 10@0", "wave 10@36", "not wave 10@72");
        assertThat(describeRejectedWindows(createRejection("jump", 0, 107, TrackFixtures.createBox(10))))
                .containsExactly("wave 10@0", "wave 10@36", "wave 10@72");
        assertThat(describeRejectedWindows(createRejection("wave", 0, 107, TrackFixtures.SIZE.toBox())))
                .containsExactly("wave 10@0", "wave 10@36", "wave 10@72");
    }

    @Test
    void heldOutFramesGiveNoWindow() {
        assertThat(describeLabeledWindows(VIDEO.holdOut(new FrameInterval(30, 299))))
                .isEmpty();
    }

    @Test
    void aPseudoLabelMatchesTheAnnotatedBoxAndKeepsItsDisplacement() {
        Tube estimate = Tube.generate(0, 20, frame -> TrackFixtures.createBox(10 + frame));
        Box annotatedBox = new Box(18, 10, 44, 90);

        Tube pseudoLabel = new PseudoLabelGenerator(
                        WeakAnnotation.of("wave", Tube.still(10, 10, annotatedBox), false),
                        TrackFixtures.SIZE,
                        List.of())
                .alignToAnnotation(estimate);

        assertThat(pseudoLabel.box(10)).isEqualTo(annotatedBox);
        assertThat(pseudoLabel.box(15)).isEqualTo(new Box(23, 10, 49, 90));
    }

    @Test
    void aPseudoLabelIsCenteredOnItsPointAndBoundedByTheMotion() {
        List<Trajectory> twoActors = IntStream.range(0, 200)
                .mapToObj(i -> TrackFixtures.createTrajectory(9, (i < 100 ? 90 : 40) + i % 100 / 5f, 0))
                .toList();
        WeakAnnotation click = WeakAnnotation.of(
                new PointInstance("clip", "wave", "0", List.of(new FramePoint(10, new Point(100, 50)))));

        Box box = new PseudoLabelGenerator(click, TrackFixtures.SIZE, twoActors)
                .alignToAnnotation(Tube.still(0, 20, new Box(40, 20, 110, 60)))
                .box(10);

        assertThat(box.center().distanceTo(new Point(100, 50))).isLessThan(1e-6);
        assertThat(box.height()).isCloseTo(60, within(1e-6));
        assertThat(box.width()).isBetween(20.0, 32.0);
    }

    @Test
    void denseBoxesEndTheirActionAndSparseOnesAreFilled(@TempDir Path directory) {
        SpriteVideo sprite = SpriteVideo.createOscillating(160);
        FlowCache flow = sprite.createFlowCache(directory, "clip");

        assertThat(WeakAnnotation.of("wave", sprite.getKeyframes(5, 25, 150), flow, Shots.of(160, List.of())))
                .extracting(
                        WeakAnnotation::getKnownFrames,
                        annotation -> annotation.points().size(),
                        WeakAnnotation::extent)
                .containsExactly(
                        tuple(new FrameInterval(5, 25), 21, Optional.empty()),
                        tuple(new FrameInterval(150, 150), 1, Optional.empty()));
        assertThat(WeakAnnotation.of("wave", sprite.getKeyframes(5, 25), flow, Shots.of(160, List.of(10))))
                .hasSize(2);
        assertThat(WeakAnnotation.of(
                        "wave", Tube.still(5, 30, TrackFixtures.createBox(10)), flow, Shots.of(160, List.of(10))))
                .extracting(WeakAnnotation::extent)
                .containsExactly(Optional.of(new FrameInterval(5, 30)));
    }

    private static AnnotatedTrack createRejection(String label, int first, int last, Box box) {
        return AnnotatedTrack.fromCompleteTube(new Instance("clip", label, "0", Tube.still(first, last, box)));
    }

    private static ActorTrack createTrack(double left) {
        return ActorTrack.of(List.of(new ChunkTracklet(CHUNK, TrackFixtures.createTracklet(0, 107, left))));
    }

    private static WeakAnnotation createClick(double x) {
        return WeakAnnotation.of(new PointInstance("clip", "wave", "0", List.of(new FramePoint(20, new Point(x, 50)))));
    }

    /** All of the actor's track is mined around a click on frame 50. */
    private static List<String> describeRejectedWindows(AnnotatedTrack rejection) {
        TrainingVideo video = new TrainingVideo(
                CHUNK.video(),
                List.of(),
                new TrainingVideo.Background(List.of(), List.of(), List.of(rejection)),
                Optional.empty());
        return describeLabeledWindows(video, ACTOR.getFrames(), List.of(ACTOR, BYSTANDER));
    }

    private static List<String> describeLabeledWindows(TrainingVideo video) {
        return describeLabeledWindows(video, new FrameInterval(40, 65), TRACKS);
    }

    private static List<String> describeLabeledWindows(
            TrainingVideo video, FrameInterval extent, List<ActorTrack> tracks) {
        return new LabelAssigner(
                        video,
                        List.of(new LabelAssigner.LabeledExtent("wave", ACTOR, extent, new FrameInterval(50, 50))))
                .assignLabels(tracks).stream()
                        .map(labeled -> labeled.label()
                                        .orElse(
                                                labeled.isPresumed()
                                                        ? "presumed"
                                                        : labeled.rejectedLabels()
                                                                        .isEmpty()
                                                                ? "confirmed"
                                                                : "not " + String.join(",", labeled.rejectedLabels()))
                                + " "
                                + (int) labeled.window()
                                        .featureTracklet()
                                        .tube()
                                        .box(0)
                                        .x1() + "@" + labeled.window().frames().first())
                        .toList();
    }
}
