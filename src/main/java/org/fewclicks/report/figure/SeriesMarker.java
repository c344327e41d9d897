package org.fewclicks.report.figure;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Path2D;
import java.util.List;
import java.util.stream.Stream;
import org.knowm.xchart.style.markers.Marker;

/** A regular polygon, filled or hollow. XChart's own crosses cannot be told from error bars. */
final class SeriesMarker extends Marker {
    private static final int CIRCLE_CORNER_COUNT = 32;
    private static final BasicStroke OUTLINE = new BasicStroke(1.5f);

    /** A square, a circle, a diamond and two triangles; first filled, then hollow. */
    static final List<Marker> ALL = Stream.of(true, false)
            .<Marker>flatMap(filled -> Stream.of(
                    new SeriesMarker(4, 45, filled),
                    new SeriesMarker(CIRCLE_CORNER_COUNT, 0, filled),
                    new SeriesMarker(4, 0, filled),
                    new SeriesMarker(3, -90, filled),
                    new SeriesMarker(3, 90, filled)))
            .toList();

    private final int cornerCount;
    private final double rotationDegrees;
    private final boolean filled;

    private SeriesMarker(int cornerCount, double rotationDegrees, boolean filled) {
        this.cornerCount = cornerCount;
        this.rotationDegrees = rotationDegrees;
        this.filled = filled;
    }

    @Override
    public void paint(Graphics2D graphics, double x, double y, int size) {
        double radius = size * (cornerCount == CIRCLE_CORNER_COUNT ? 0.45 : 0.56);
        Path2D polygon = new Path2D.Double();
        double rotation = Math.toRadians(rotationDegrees);
        polygon.moveTo(x + radius * Math.cos(rotation), y + radius * Math.sin(rotation));
        for (int corner = 1; corner < cornerCount; corner++) {
            double angle = rotation + 2 * Math.PI * corner / cornerCount;
            polygon.lineTo(x + radius * Math.cos(angle), y + radius * Math.sin(angle));
        }
        polygon.closePath();
        Color color = graphics.getColor();
        graphics.setColor(filled ? color : Color.WHITE);
        graphics.fill(polygon);
        graphics.setColor(color);
        graphics.setStroke(OUTLINE);
        graphics.draw(polygon);
    }
}
