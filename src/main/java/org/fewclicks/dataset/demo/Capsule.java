package org.fewclicks.dataset.demo;

import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Point;

/** The points within {@code radius} of a line segment; the only primitive of persons and distractors. */
record Capsule(Point from, Point to, double radius, Material material) {
    /** Selects one of the body's textures. */
    enum Material {
        SKIN,
        SHIRT,
        TROUSERS
    }

    Box computeBoundingBox() {
        return new Box(
                Math.min(from.x(), to.x()) - radius,
                Math.min(from.y(), to.y()) - radius,
                Math.max(from.x(), to.x()) + radius,
                Math.max(from.y(), to.y()) + radius);
    }
}
