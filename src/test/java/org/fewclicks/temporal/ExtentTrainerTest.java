package org.fewclicks.temporal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.fewclicks.geometry.FrameInterval;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** On synthetic moments, in which an action shows as one feature among noise. */
class ExtentTrainerTest {
    private static final int FRAMES_PER_MOMENT = 5;
    private static final double FRAME_RATE = 25;
    private static final int FEATURE_COUNT = 16;

    private final SplittableRandom random = new SplittableRandom(1);

    /** What sets the frames of an action apart. */
    private enum Cue {
        APPEARANCE,
        MOTION,
        NONE
    }

    @Test
    void aShortActionOfAnActorWhoAlwaysMovesIsFoundFromClicks() {
        List<LabeledInstance> instances = IntStream.range(0, 15)
                .mapToObj(_ -> createInterval(random.nextInt(160), 35))
                .map(action -> simulateClick(createTrack(200, List.of(action), Cue.APPEARANCE), action))
                .toList();

        ExtentModel model = ExtentTrainer.train(instances).model();

        assertFinds(
                model,
                Cue.APPEARANCE,
                List.of(createInterval(20, 35), createInterval(200, 35), createInterval(260, 35)));
    }

    @Test
    void clicksOnRepetitionsInOneTrackGiveOneExtentEach() {
        List<FrameInterval> repetitions = IntStream.range(0, 9)
                .mapToObj(i -> createInterval(10 + 55 * i, 35))
                .toList();
        MomentSequence track = createTrack(520, repetitions, Cue.APPEARANCE);

        ExtentTrainer.Result result = ExtentTrainer.train(
                repetitions.stream().map(action -> simulateClick(track, action)).toList());

        assertThat(IntStream.range(0, 9)).allMatch(i -> result.extents().get(i).iou(repetitions.get(i)) >= 0.5);
        assertFinds(result.model(), Cue.APPEARANCE, repetitions.subList(0, 5));
    }

    @Test
    void anActionThatFillsItsTracksIsNotChoppedButEndsAtALongRest() {
        FrameInterval whole = createInterval(0, 100);
        ExtentModel model = ExtentTrainer.train(IntStream.range(0, 15)
                        .mapToObj(_ -> simulateClick(createTrack(100, List.of(whole), Cue.NONE), whole))
                        .toList())
                .model();

        assertThat(model.findExtents(createTrack(400, List.of(), Cue.NONE)))
                .extracting(Extent::frames)
                .containsExactly(createInterval(0, 400));
        assertFinds(model, Cue.MOTION, List.of(createInterval(0, 100), createInterval(200, 100)));
    }

    @Test
    void aFewTimeRangesTeachTheDurationOfAnActionWhoseCueIsShorter() {
        List<LabeledInstance> instances = IntStream.range(0, 15)
                .mapToObj(i -> {
                    FrameInterval cue = createInterval(40 + random.nextInt(200), 20);
                    MomentSequence track = createTrack(300, List.of(cue), Cue.APPEARANCE);
                    return i % 5 == 0
                            ? new LabeledInstance(track, createInterval(cue.first() - 20, 60), true)
                            : simulateClick(track, cue);
                })
                .toList();

        List<Extent> extents = ExtentTrainer.train(instances)
                .model()
                .findExtents(createTrack(300, List.of(createInterval(120, 20)), Cue.APPEARANCE));

        assertThat(Collections.max(extents, Comparator.comparingDouble(Extent::strength))
                        .frames()
                        .iou(createInterval(100, 60)))
                .isGreaterThan(0.75);
    }

    @ParameterizedTest
    @EnumSource
    void extentsAreDisjointAndWithinTheirTrack(ExtentRule.Kind kind) {
        for (int frameCount = 1; frameCount < 300; frameCount += 7) {
            MomentSequence track = createTrack(frameCount, List.of(), Cue.MOTION);

            List<FrameInterval> extents = new ExtentDecoder(new ExtentRule(kind, 0.4, 1.3, 0.5), track)
                    .decodeExtents(random.doubles(track.size()).toArray()).stream()
                            .map(Extent::frames)
                            .toList();

            assertThat(extents).isNotEmpty().isEqualTo(FrameInterval.mergeOverlapping(extents));
            assertThat(extents.getLast().last()).isLessThan(frameCount);
        }
    }

    private void assertFinds(ExtentModel model, Cue cue, List<FrameInterval> actions) {
        List<FrameInterval> found = model.findExtents(createTrack(320, actions, cue)).stream()
                .filter(extent -> extent.strength() > 0.5)
                .map(Extent::frames)
                .toList();

        assertThat(found)
                .zipSatisfy(
                        actions,
                        (extent, action) ->
                                assertThat(extent.iou(action)).as("%s", extent).isGreaterThanOrEqualTo(0.5));
    }

    private MomentSequence createTrack(int frameCount, List<FrameInterval> actions, Cue cue) {
        List<Moment> moments = new ArrayList<>();
        for (int frame = 0; frame < frameCount; frame += FRAMES_PER_MOMENT) {
            boolean isActive = FrameInterval.findContaining(actions, frame).isPresent();
            float[] appearance = new float[FEATURE_COUNT];
            for (int i = 0; i < FEATURE_COUNT; i++) {
                appearance[i] = (float) random.nextGaussian(i == 0 && isActive && cue == Cue.APPEARANCE ? 0.5 : 0, 0.1);
            }
            moments.add(new Moment(
                    frame,
                    new float[] {(float) random.nextGaussian(isActive || cue != Cue.MOTION ? 0.4 : 0, 0.02)},
                    appearance));
        }
        return new MomentSequence(moments, createInterval(0, frameCount), FRAME_RATE);
    }

    private LabeledInstance simulateClick(MomentSequence track, FrameInterval action) {
        return new LabeledInstance(
                track,
                createInterval(action.first() + (int) (action.getFrameCount() * random.nextDouble(0.25, 0.75)), 1),
                false);
    }

    private static FrameInterval createInterval(int first, int frameCount) {
        return new FrameInterval(first, first + frameCount - 1);
    }
}
