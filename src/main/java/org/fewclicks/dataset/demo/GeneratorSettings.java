package org.fewclicks.dataset.demo;

import java.util.SplittableRandom;
import org.fewclicks.geometry.Size;

/**
 * The generator's parameters that are the same for every {@link Difficulty}. None depends on a clip's class. Lengths
 * are in pixels.
 */
final class GeneratorSettings {
    static final long SEED = 2019;
    static final Size SIZE = new Size(240, 180);
    static final double FRAME_RATE = 25;

    static final UniformRange BYSTANDER_MOTION_FRACTION = new UniformRange(0.5, 1);

    static final UniformRange DISTRACTOR_RADIUS = new UniformRange(5, 10);

    static final UniformRange ACTOR_HEIGHT = new UniformRange(88, 124);
    static final UniformRange FRAMES_PER_CYCLE = new UniformRange(22, 38);

    /** The amplitude of the trunk's and legs' motion, where 1 reaches the key poses. */
    static final UniformRange BODY_AMPLITUDE = new UniformRange(0.75, 1.15);

    /** The amplitude of the arms' motion, where 1 reaches the key poses. */
    static final UniformRange ARM_AMPLITUDE = new UniformRange(0.4, 1.15);

    /** The blend weight of a second, random animation. Higher values make the classes more similar. */
    static final UniformRange SECONDARY_MOTION_WEIGHT = new UniformRange(0, 0.3);

    /** The horizontal scale of a pose: 1 is a full side view, and lower values foreshorten it. */
    static final UniformRange X_SCALE = new UniformRange(0.7, 1);

    /** The amplitude of the camera's horizontal motion. */
    static final UniformRange PAN = new UniformRange(2, 16);

    static final UniformRange ZOOM = new UniformRange(0, 0.06);
    static final UniformRange ROLL_DEGREES = new UniformRange(0, 1.5);
    static final UniformRange SHAKE = new UniformRange(0, 0.8);

    /** The standard deviation of each coordinate of a simulated person box, as a fraction of the box size. */
    static final double PERSON_JITTER = 0.07;

    static final double PERSON_MISS_PROBABILITY = 0.15;
    static final double FALSE_POSITIVE_PROBABILITY = 0.3;
    static final UniformRange PERSON_SCORE = new UniformRange(0.45, 0.95);
    static final UniformRange FALSE_POSITIVE_SCORE = new UniformRange(0.1, 0.7);

    /** A uniform distribution on [{@code min}, {@code max}). */
    record UniformRange(double min, double max) {
        double sample(SplittableRandom random) {
            return min + (max - min) * random.nextDouble();
        }

        int sampleInt(SplittableRandom random) {
            return (int) sample(random);
        }
    }

    private GeneratorSettings() {}
}
