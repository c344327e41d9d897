package org.fewclicks.dataset.demo;

import java.util.List;
import java.util.SplittableRandom;
import org.fewclicks.dataset.demo.Capsule.Material;
import org.fewclicks.geometry.Point;

/** A ball or bar that translates and rotates at about the speed of a limb. */
record Distractor(Point center, Sinusoid xOffset, Sinusoid yOffset, Sinusoid rotation, double halfLength, double radius)
        implements Body {
    static Distractor sample(SplittableRandom random) {
        return new Distractor(
                new Point(
                        random.nextDouble(GeneratorSettings.SIZE.width()),
                        random.nextDouble(GeneratorSettings.SIZE.height())),
                Sinusoid.sample(random, random.nextDouble(10, 70), 110, 240),
                Sinusoid.sample(random, random.nextDouble(3, 14), 22, 60),
                Sinusoid.sample(random, random.nextDouble(0.3, 2), 50, 120),
                random.nextBoolean() ? 1 : random.nextDouble(6, 18),
                GeneratorSettings.DISTRACTOR_RADIUS.sample(random));
    }

    @Override
    public List<Capsule> computeParts(int frame) {
        double x = center.x() + xOffset.evaluate(frame);
        double y = center.y() + yOffset.evaluate(frame);
        double dx = halfLength * StrictMath.cos(rotation.evaluate(frame));
        double dy = halfLength * StrictMath.sin(rotation.evaluate(frame));
        return List.of(new Capsule(new Point(x - dx, y - dy), new Point(x + dx, y + dy), radius, Material.SHIRT));
    }
}
