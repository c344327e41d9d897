package org.fewclicks.geometry;

import org.fewclicks.base.ExternalName;

/** A position in continuous pixel coordinates; the top left corner of the frame is (0, 0). */
@ExternalName("Point")
public record Point(
        @ExternalName("x") double x, @ExternalName("y") double y) {
    public double distanceTo(Point other) {
        double dx = x - other.x;
        double dy = y - other.y;
        return Math.sqrt(dx * dx + dy * dy);
    }
}
