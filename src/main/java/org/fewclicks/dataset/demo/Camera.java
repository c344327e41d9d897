package org.fewclicks.dataset.demo;

import java.util.SplittableRandom;
import org.fewclicks.geometry.Point;

/** A hand-held camera that pans, tilts, zooms, rolls and shakes. */
record Camera(Sinusoid pan, Sinusoid tilt, Sinusoid zoom, Sinusoid roll, Sinusoid shakeX, Sinusoid shakeY) {
    private static final Point CENTER = GeneratorSettings.SIZE.toBox().center();

    static Camera sample(SplittableRandom random) {
        double shake = GeneratorSettings.SHAKE.sample(random);
        return new Camera(
                Sinusoid.sample(random, GeneratorSettings.PAN.sample(random), 70, 200),
                Sinusoid.sample(random, GeneratorSettings.PAN.sample(random) / 3, 70, 200),
                Sinusoid.sample(random, GeneratorSettings.ZOOM.sample(random), 120, 300),
                Sinusoid.sample(random, Math.toRadians(GeneratorSettings.ROLL_DEGREES.sample(random)), 60, 160),
                Sinusoid.sample(random, shake, 7, 15),
                Sinusoid.sample(random, shake, 7, 15));
    }

    CameraPose getPose(int frame) {
        double scale = 1 + zoom.evaluate(frame);
        return new CameraPose(
                scale * StrictMath.cos(roll.evaluate(frame)),
                scale * StrictMath.sin(roll.evaluate(frame)),
                CENTER.x() + pan.evaluate(frame) + shakeX.evaluate(frame),
                CENTER.y() + tilt.evaluate(frame) + shakeY.evaluate(frame));
    }

    /** A similarity transform that centers the image on scene point (x, y), and rotates and scales by a + bi. */
    record CameraPose(double a, double b, double x, double y) {
        Capsule toImage(Capsule part) {
            double radius = part.radius() * Math.sqrt(a * a + b * b);
            return new Capsule(toImage(part.from()), toImage(part.to()), radius, part.material());
        }

        Point toScene(Point pixel) {
            double dx = (pixel.x() - CENTER.x()) / (a * a + b * b);
            double dy = (pixel.y() - CENTER.y()) / (a * a + b * b);
            return new Point(x + a * dx + b * dy, y - b * dx + a * dy);
        }

        private Point toImage(Point point) {
            double dx = point.x() - x;
            double dy = point.y() - y;
            return new Point(CENTER.x() + a * dx - b * dy, CENTER.y() + b * dx + a * dy);
        }
    }
}
