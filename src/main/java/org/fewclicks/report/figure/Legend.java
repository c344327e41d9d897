package org.fewclicks.report.figure;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Line2D;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.knowm.xchart.style.markers.Marker;

/** One legend for all panels of a figure, so that it never covers data. */
final class Legend {
    private static final int SAMPLE_WIDTH = 28;
    private static final int SAMPLE_CENTER_Y = 8;

    private final Map<List<Object>, Drawable> entries = new LinkedHashMap<>();

    void addLine(String name, Color color, BasicStroke stroke, Marker marker) {
        addEntry(name, color, stroke, graphics -> {
            graphics.setStroke(stroke);
            graphics.draw(new Line2D.Double(0, SAMPLE_CENTER_Y, SAMPLE_WIDTH, SAMPLE_CENTER_Y));
            marker.paint(graphics, SAMPLE_WIDTH / 2.0, SAMPLE_CENTER_Y, Plot.MARKER_SIZE);
        });
    }

    void addPatch(String name, Color color) {
        addEntry(
                name,
                color,
                ChartStyle.THIN,
                graphics -> graphics.fillRect(SAMPLE_WIDTH - 16, SAMPLE_CENTER_Y - 6, 16, 12));
    }

    Drawable toDrawable(int width) {
        return Drawable.createFlowLayout(List.copyOf(entries.values()), width, 18, 4);
    }

    private void addEntry(String name, Color color, BasicStroke stroke, Consumer<Graphics2D> samplePainter) {
        if (!name.isEmpty()) {
            int indent = SAMPLE_WIDTH + 7;
            entries.putIfAbsent(
                    List.of(name, color, stroke),
                    new Drawable(
                            indent + (int) ChartStyle.measureWidth(name, ChartStyle.BODY),
                            ChartStyle.LINE_HEIGHT,
                            graphics -> {
                                graphics.setColor(color);
                                samplePainter.accept(graphics);
                                ChartStyle.drawText(
                                        graphics, List.of(name), ChartStyle.BODY, ChartStyle.TEXT, indent, 0, 0);
                            }));
        }
    }
}
