package org.fewclicks.report.figure;

import java.util.List;

/** One panel of a chart, before colors are assigned, since all panels of a figure share one palette. */
interface ChartPanel {
    /** The key of each series that needs a color, such as {@code [point, 10]}. */
    List<List<String>> listSeries();

    /** May be empty. {@link Figure} draws it, so that the panels of a row start at the same height. */
    String getTitle();

    /** Lays out the panel. {@code height} is that of the plot with its y axis, in points; the x axis adds to it. */
    Drawable render(ColorPalette palette, Legend legend, int width, int height);
}
