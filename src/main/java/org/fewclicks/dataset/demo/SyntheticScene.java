package org.fewclicks.dataset.demo;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import org.fewclicks.base.RandomStreams;
import org.fewclicks.dataset.demo.GeneratorSettings.UniformRange;
import org.fewclicks.geometry.Point;

/**
 * The contents of one clip. The action class determines only the actors' motion.
 *
 * @param bodies in drawing order, from back to front
 */
record SyntheticScene(int frameCount, Camera camera, List<Body> bodies) {
    private static final int SLOT_COUNT = 3;

    static SyntheticScene sample(AnimationCycle action, Difficulty difficulty, SplittableRandom random) {
        int frameCount = difficulty.frameCount().sampleInt(random);
        int actorCount = random.nextDouble() < difficulty.secondActorProbability() ? 2 : 1;
        List<ArticulatedActor> persons = new ArrayList<>();
        for (int slot : RandomStreams.sampleWithoutReplacement(random, SLOT_COUNT, SLOT_COUNT)) {
            if (persons.size() < actorCount) {
                persons.add(samplePerson(action, difficulty.actionFraction(), slot, frameCount, random));
            } else if (random.nextDouble() < difficulty.bystanderProbability()) {
                AnimationCycle bystanderMotion =
                        AnimationCycle.BYSTANDER_MOTIONS.get(random.nextInt(AnimationCycle.BYSTANDER_MOTIONS.size()));
                persons.add(samplePerson(
                        bystanderMotion, GeneratorSettings.BYSTANDER_MOTION_FRACTION, slot, frameCount, random));
            }
        }
        persons.sort(
                Comparator.comparingDouble(person -> person.getGroundPosition().y()));
        List<Body> bodies = new ArrayList<>(persons);
        for (int remaining = difficulty.distractorCount().sampleInt(random); remaining > 0; remaining--) {
            bodies.add(random.nextInt(bodies.size() + 1), Distractor.sample(random));
        }
        return new SyntheticScene(frameCount, Camera.sample(random), List.copyOf(bodies));
    }

    /** Returns the parts of {@code body} in image coordinates. */
    List<Capsule> projectParts(Body body, int frame) {
        return body.computeParts(frame).stream()
                .map(camera.getPose(frame)::toImage)
                .toList();
    }

    private static ArticulatedActor samplePerson(
            AnimationCycle motion, UniformRange motionFraction, int slot, int frameCount, SplittableRandom random) {
        int length = (int) Math.round(motionFraction.sample(random) * frameCount);
        int firstFrame = random.nextInt(frameCount - length + 1);
        Point groundPosition = new Point(
                GeneratorSettings.SIZE.width() * (0.22 + 0.28 * slot + random.nextDouble(-0.04, 0.04)),
                GeneratorSettings.SIZE.height() * random.nextDouble(0.72, 0.92));
        return new ArticulatedActor(motion, firstFrame, firstFrame + length - 1, groundPosition, random);
    }
}
