package org.fewclicks.geometry;

/** An axis-aligned rectangle in continuous pixel coordinates; its width is {@code x2 - x1}. */
public record Box(double x1, double y1, double x2, double y2) {
    public double width() {
        return x2 - x1;
    }

    public double height() {
        return y2 - y1;
    }

    public double area() {
        return width() * height();
    }

    public Point center() {
        return new Point((x1 + x2) / 2, (y1 + y2) / 2);
    }

    public boolean contains(Point point) {
        return point.x() >= x1 && point.x() <= x2 && point.y() >= y1 && point.y() <= y2;
    }

    /** Returns the area of the intersection, in square pixels. */
    public double intersection(Box other) {
        double width = Math.min(x2, other.x2) - Math.max(x1, other.x1);
        double height = Math.min(y2, other.y2) - Math.max(y1, other.y1);
        return width > 0 && height > 0 ? width * height : 0;
    }

    public double iou(Box other) {
        double intersectionArea = intersection(other);
        return intersectionArea > 0 ? intersectionArea / (area() + other.area() - intersectionArea) : 0;
    }

    /** Interpolates the corners linearly: {@code fraction} 0 gives this box, and 1 gives {@code other}. */
    public Box towards(Box other, double fraction) {
        return new Box(
                x1 + fraction * (other.x1 - x1),
                y1 + fraction * (other.y1 - y1),
                x2 + fraction * (other.x2 - x2),
                y2 + fraction * (other.y2 - y2));
    }

    /** Clamped to the frame, and at least 1 pixel wide and high. */
    public Box clampToFrame(Size frameSize) {
        double x = Math.clamp(x1, 0, frameSize.width() - 1);
        double y = Math.clamp(y1, 0, frameSize.height() - 1);
        return new Box(
                x,
                y,
                Math.max(x + 1, Math.min(frameSize.width(), x2)),
                Math.max(y + 1, Math.min(frameSize.height(), y2)));
    }

    public Box scaled(double scaleX, double scaleY) {
        return new Box(x1 * scaleX, y1 * scaleY, x2 * scaleX, y2 * scaleY);
    }
}
