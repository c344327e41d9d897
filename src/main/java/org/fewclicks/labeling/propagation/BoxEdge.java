package org.fewclicks.labeling.propagation;

import java.util.List;
import java.util.function.ToDoubleFunction;
import org.fewclicks.geometry.Box;

/** One edge of a box. Edges are propagated independently, because an actor's limbs move them independently. */
enum BoxEdge {
    LEFT(0, -1),
    TOP(1, -1),
    RIGHT(0, 1),
    BOTTOM(1, 1);

    static final List<BoxEdge> ALL = List.of(values());

    /** The axis along which the edge moves: 0 for x, 1 for y. */
    final int axis;

    /** The sign of a displacement away from the box center: -1 or 1. */
    final int outwardSign;

    /** The index of this edge in per-edge arrays. */
    final int index;

    BoxEdge(int axis, int outwardSign) {
        index = axis + outwardSign + 1;
        this.axis = axis;
        this.outwardSign = outwardSign;
    }

    static Box createBox(ToDoubleFunction<BoxEdge> coordinate) {
        return new Box(
                coordinate.applyAsDouble(LEFT),
                coordinate.applyAsDouble(TOP),
                coordinate.applyAsDouble(RIGHT),
                coordinate.applyAsDouble(BOTTOM));
    }

    double getCoordinate(Box box) {
        return switch (this) {
            case LEFT -> box.x1();
            case TOP -> box.y1();
            case RIGHT -> box.x2();
            case BOTTOM -> box.y2();
        };
    }

    /** Returns the size of {@code box} along {@link #axis}, in grid cells; at least 1. */
    double getExtent(Box box) {
        return Math.max(1, axis == 0 ? box.width() : box.height());
    }

    double clampToFrame(Box frameBounds, double coordinate) {
        return Math.clamp(coordinate, 0, axis == 0 ? frameBounds.x2() : frameBounds.y2());
    }
}
