package org.fewclicks.geometry;

import org.fewclicks.base.CanonicalText;

/** The size of a frame, in pixels. */
public record Size(int width, int height) implements CanonicalText.Encodable {
    public int area() {
        return width * height;
    }

    public Box toBox() {
        return new Box(0, 0, width, height);
    }

    @Override
    public String toString() {
        return toCanonicalText();
    }

    @Override
    public String toCanonicalText() {
        return width + "x" + height;
    }
}
