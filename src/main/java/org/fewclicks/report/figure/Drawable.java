package org.fewclicks.report.figure;

import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A graphic of a fixed size in points, which {@code painter} draws at the origin. */
record Drawable(int width, int height, Consumer<Graphics2D> painter) {
    static Drawable createText(String text, Font font, Color color, int width) {
        List<String> lines = ChartStyle.wrap(text, font, width);
        return new Drawable(
                width,
                lines.isEmpty() ? 0 : lines.size() * ChartStyle.LINE_HEIGHT + font.getSize() - 10,
                graphics -> ChartStyle.drawText(graphics, lines, font, color, 0, 0, 0));
    }

    /** Stacks {@code parts} vertically, skipping those of zero height. */
    static Drawable createColumn(List<Drawable> parts, int gap) {
        List<Drawable> visibleParts =
                parts.stream().filter(part -> part.height > 0).toList();
        return new Drawable(
                visibleParts.stream().mapToInt(Drawable::width).max().orElse(0),
                Math.max(
                        0,
                        visibleParts.stream()
                                        .mapToInt(part -> part.height + gap)
                                        .sum()
                                - gap),
                graphics -> {
                    int y = 0;
                    for (Drawable part : visibleParts) {
                        part.paint(graphics, 0, y);
                        y += part.height + gap;
                    }
                });
    }

    /** Lays out {@code parts} from left to right, wrapping at {@code width}. */
    static Drawable createFlowLayout(List<Drawable> parts, int width, int gap, int rowGap) {
        List<Drawable> rows = new ArrayList<>();
        for (Drawable part : parts) {
            int last = rows.size() - 1;
            if (last >= 0 && rows.get(last).width + gap + part.width <= width) {
                rows.set(last, rows.get(last).appendRight(part, gap));
            } else {
                rows.add(part);
            }
        }
        return createColumn(rows, rowGap);
    }

    Drawable withPadding(int margin) {
        return new Drawable(width + 2 * margin, height + 2 * margin, graphics -> paint(graphics, margin, margin));
    }

    void paint(Graphics2D graphics, int x, int y) {
        Graphics2D translated = (Graphics2D) graphics.create();
        translated.translate(x, y);
        painter.accept(translated);
        translated.dispose();
    }

    private Drawable appendRight(Drawable next, int gap) {
        return new Drawable(width + gap + next.width, Math.max(height, next.height), graphics -> {
            paint(graphics, 0, 0);
            next.paint(graphics, width + gap, 0);
        });
    }
}
