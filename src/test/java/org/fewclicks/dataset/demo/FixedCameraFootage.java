package org.fewclicks.dataset.demo;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Tube;
import org.fewclicks.video.Frame;
import org.fewclicks.video.VideoWriter;

/**
 * One rendered shot from a fixed camera, at 25 frames per second.
 *
 * @param instances the true tube of each action
 */
public record FixedCameraFootage(List<Frame> frames, List<Tube> instances) {
    private static final Sinusoid STILL = new Sinusoid(0, 1, 0);
    private static final Camera CAMERA = new Camera(STILL, STILL, STILL, STILL, STILL, STILL);
    private static final int ACTION_FRAME_COUNT = 55;
    private static final int REST_FRAME_COUNT = 30;

    /** One person who squats five times, and rests in between. */
    public static FixedCameraFootage renderRepetitions(long seed) {
        FixedCameraFootage footage = new FixedCameraFootage(new ArrayList<>(), new ArrayList<>());
        for (int repetition = 0; repetition < 5; repetition++) {
            int first = footage.frames.size() + REST_FRAME_COUNT / 2;
            footage.addFrames(
                    List.of(new ArticulatedActor(
                            AnimationCycle.SQUAT,
                            first,
                            first + ACTION_FRAME_COUNT - 1,
                            new Point(120, 160),
                            new SplittableRandom(seed))),
                    ACTION_FRAME_COUNT + REST_FRAME_COUNT,
                    seed);
        }
        return footage;
    }

    /** Two people who walk past each other: the first pair from {@code seed} on that starts and ends apart. */
    public static FixedCameraFootage renderCrossing(long seed) {
        int frameCount = 50;
        for (SplittableRandom random = new SplittableRandom(seed); ; ) {
            List<ArticulatedActor> walkers = Stream.of(150, 165)
                    .map(y -> new ArticulatedActor(AnimationCycle.WALK, 0, frameCount - 1, new Point(120, y), random))
                    .toList();
            IntToDoubleFunction distance =
                    frame -> findHeadX(walkers.getFirst(), frame) - findHeadX(walkers.getLast(), frame);
            if (distance.applyAsDouble(0) < -65 && distance.applyAsDouble(frameCount - 1) > 65) {
                FixedCameraFootage footage = new FixedCameraFootage(new ArrayList<>(), new ArrayList<>());
                footage.addFrames(walkers, frameCount, seed);
                return footage;
            }
        }
    }

    /** Repeats or drops frames to reach {@code frameRate}. */
    public void write(Path file, int frameRate) {
        VideoWriter.write(
                file,
                GeneratorSettings.SIZE,
                frameRate,
                sink -> IntStream.range(0, frames.size() * frameRate / 25)
                        .forEach(frame -> sink.accept(frames.get(frame * 25 / frameRate))));
    }

    private void addFrames(List<ArticulatedActor> actors, int frameCount, long seed) {
        int start = frames.size();
        Renderer renderer = new Renderer(
                new SyntheticScene(start + frameCount, CAMERA, List.copyOf(actors)), new SplittableRandom(seed));
        IntStream.range(start, start + frameCount).forEach(frame -> frames.add(renderer.renderFrame(frame)));
        for (ArticulatedActor actor : actors) {
            Tube.Builder tube = new Tube.Builder();
            IntStream.range(start, start + frameCount)
                    .filter(actor::isMovingOn)
                    .forEach(frame -> tube.add(frame, SimulatedPersons.computeBoundingBox(actor.computeParts(frame))));
            instances.add(tube.build());
        }
    }

    private static double findHeadX(ArticulatedActor actor, int frame) {
        return actor.computeParts(frame).stream()
                .map(Capsule::to)
                .min(Comparator.comparingDouble(Point::y))
                .orElseThrow()
                .x();
    }
}
