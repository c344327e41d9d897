package org.fewclicks.report.figure;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.font.FontRenderContext;
import java.util.ArrayList;
import java.util.List;
import org.fewclicks.base.BundledFont;

/** The fonts, colors and strokes of all figures. The font comes with PDFBox, so figures look alike on every machine. */
final class ChartStyle {
    static final Color TEXT = new Color(0x222222);
    static final Color MUTED = new Color(0x666666);
    static final Color GRID = new Color(0xE4E4E4);

    static final BasicStroke THIN = new BasicStroke(1);
    static final BasicStroke OUTLINE = new BasicStroke(2.5f);
    static final BasicStroke SOLID = createStroke();
    static final BasicStroke DASHED = createStroke(7, 5);
    static final BasicStroke DOTTED = createStroke(0.5f, 4);

    static final Font BODY = BundledFont.REGULAR.deriveFont(13f);
    static final Font SMALL = BODY.deriveFont(12f);
    static final Font TITLE = BODY.deriveFont(17f);

    /** The height of a line of text. */
    static final int LINE_HEIGHT = 16;

    private static final FontRenderContext RENDER_CONTEXT = new FontRenderContext(null, true, true);

    private ChartStyle() {}

    static double measureWidth(String text, Font font) {
        return font.getStringBounds(text, RENDER_CONTEXT).getWidth();
    }

    /** Breaks at spaces; a longer word keeps a line to itself. */
    static List<String> wrap(String text, Font font, double width) {
        List<String> lines = new ArrayList<>();
        for (String word : text.isEmpty() ? new String[0] : text.split(" ", -1)) {
            int last = lines.size() - 1;
            if (last >= 0 && measureWidth(lines.get(last) + " " + word, font) <= width) {
                lines.set(last, lines.get(last) + " " + word);
            } else {
                lines.add(word);
            }
        }
        return lines;
    }

    /** @param align which part of each line lies at {@code x}: 0 for its start, 0.5 for its middle, 1 for its end */
    static void drawText(
            Graphics2D graphics, List<String> lines, Font font, Color color, double x, double top, double align) {
        graphics.setFont(font);
        graphics.setColor(color);
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            graphics.drawString(line, (float) (x - align * measureWidth(line, font)), (float)
                    (top + font.getSize2D() + i * LINE_HEIGHT));
        }
    }

    static Color withAlpha(Color color, int alpha) {
        return new Color(color.getRed(), color.getGreen(), color.getBlue(), alpha);
    }

    private static BasicStroke createStroke(float... dashes) {
        return new BasicStroke(
                2, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND, 1, dashes.length == 0 ? null : dashes, 0);
    }
}
