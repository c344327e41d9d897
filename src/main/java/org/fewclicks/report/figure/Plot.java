package org.fewclicks.report.figure;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Line2D;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.XYSeries.XYSeriesRenderStyle;
import org.knowm.xchart.style.AxesChartStyler.TextAlignment;
import org.knowm.xchart.style.XYStyler;
import org.knowm.xchart.style.markers.Marker;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** One panel with axes, drawn by XChart in {@link ChartStyle}. Later series are painted over earlier ones. */
final class Plot {
    static final int MARKER_SIZE = 8;
    static final int LEFT_MARGIN = 70;

    private static final int TICK_LENGTH = 4;

    private final XYChart chart = new XYChart(1, 1);
    private final String title;
    private final XAxis axis;
    private final DoubleSummaryStatistics yStatistics = new DoubleSummaryStatistics();
    private int seriesCount;

    Plot(XAxis axis, String yTitle) {
        this("", axis, yTitle);
        setLeftMargin(LEFT_MARGIN);
    }

    Plot(String title, XAxis axis, String yTitle) {
        this.title = title;
        this.axis = axis;
        chart.setYAxisTitle(yTitle);
        XYStyler style = chart.getStyler();
        style.setLocale(Locale.ROOT)
                .setLegendVisible(false)
                .setChartTitleVisible(false)
                .setChartPadding(6);
        style.setChartBackgroundColor(Color.WHITE)
                .setChartFontColor(ChartStyle.TEXT)
                .setPlotBorderColor(ChartStyle.MUTED);
        style.setMarkerSize(MARKER_SIZE)
                .setBaseFont(ChartStyle.BODY)
                .setLegendFont(ChartStyle.BODY)
                .setChartTitleFont(ChartStyle.BODY);
        style.setAxisTitleFont(ChartStyle.BODY)
                .setAxisTickLabelsFont(ChartStyle.SMALL)
                .setAxisTickLabelsColor(ChartStyle.TEXT);
        style.setXAxisTicksVisible(false)
                .setXAxisTitleVisible(false)
                .setAxisTicksLineVisible(false)
                .setPlotMargin(0);
        style.setPlotGridVerticalLinesVisible(false)
                .setPlotGridLinesColor(ChartStyle.GRID)
                .setPlotGridLinesStroke(ChartStyle.THIN);
        style.setPlotTicksMarksVisible(false)
                .setAxisTickMarksColor(ChartStyle.MUTED)
                .setAxisTickMarkLength(TICK_LENGTH);
        style.setYAxisLabelAlignment(TextAlignment.Right);
        style.setXAxisMin(axis.minPosition()).setXAxisMax(axis.maxPosition());
    }

    /** A NaN leaves a gap. */
    void addLine(double[] x, double[] y, Color color, BasicStroke stroke, Marker marker) {
        addSeries(x, y)
                .setMarker(marker)
                .setMarkerColor(color)
                .setLineColor(color)
                .setLineStyle(stroke);
    }

    /** Fills between two curves. */
    void addBand(double[] x, double[] low, double[] high, Color color) {
        int count = x.length;
        double[] polygonX = IntStream.range(0, 2 * count)
                .mapToDouble(i -> x[i < count ? i : 2 * count - 1 - i])
                .toArray();
        double[] polygonY = IntStream.range(0, 2 * count)
                .mapToDouble(i -> i < count ? high[i] : low[2 * count - 1 - i])
                .toArray();
        XYSeries series = addSeries(polygonX, polygonY).setXYSeriesRenderStyle(XYSeriesRenderStyle.PolygonArea);
        series.setMarker(SeriesMarkers.NONE)
                .setLineColor(ChartStyle.withAlpha(color, 0))
                .setFillColor(color);
    }

    void addZeroLine() {
        addLine(
                new double[] {axis.minPosition(), axis.maxPosition()},
                new double[2],
                ChartStyle.MUTED,
                ChartStyle.THIN,
                SeriesMarkers.NONE);
    }

    void addErrorBar(double x, double low, double high, Color color) {
        addErrorBar(x, low, high, color, ChartStyle.THIN);
    }

    /** An error bar with a white outline, which keeps it visible on a dark bar. */
    void addOutlinedErrorBar(double x, double low, double high) {
        addErrorBar(x, low, high, Color.WHITE, ChartStyle.OUTLINE);
        addErrorBar(x, low, high, ChartStyle.TEXT);
    }

    private void addErrorBar(double x, double low, double high, Color color, BasicStroke stroke) {
        double capHalfWidth = (axis.maxPosition() - axis.minPosition()) / 130;
        addLine(
                new double[] {x - capHalfWidth, x + capHalfWidth, x, x, x - capHalfWidth, x + capHalfWidth},
                new double[] {low, low, low, high, high, high},
                color,
                stroke,
                SeriesMarkers.NONE);
    }

    /** The x coordinate of {@code position} in points. Valid only after the plot has been painted. */
    double toScreenX(double position) {
        return chart.getScreenXFromChart(position);
    }

    /** Reserves {@code width} points left of the plot area, so that stacked panels align. */
    void setLeftMargin(int width) {
        chart.getStyler().setYAxisLeftWidthHint(width);
    }

    Drawable toDrawable(int width, int height) {
        chart.getStyler().setYAxisDecimalPattern(getDecimalPattern());
        if (yStatistics.getMin() == yStatistics.getMax()) {
            chart.getStyler()
                    .setYAxisMin(Math.min(0, yStatistics.getMin()))
                    .setYAxisMax(Math.max(1, yStatistics.getMax()));
        }
        double scale = (width - LEFT_MARGIN)
                * chart.getStyler().getPlotContentSize()
                / (axis.maxPosition() - axis.minPosition());
        double maxLabelWidth = (width - LEFT_MARGIN)
                        * chart.getStyler().getPlotContentSize()
                        / Math.max(1, axis.ticks().size())
                - 4;
        List<List<String>> labels = axis.ticks().stream()
                .map(tick -> ChartStyle.wrap(tick.label(), ChartStyle.SMALL, maxLabelWidth))
                .toList();
        boolean rotated = axis.categorical()
                && labels.stream()
                        .flatMap(List::stream)
                        .anyMatch(line -> ChartStyle.measureWidth(line, ChartStyle.SMALL) > scale - 4);
        int labelHeight = rotated
                ? ChartStyle.LINE_HEIGHT
                        + (int) (0.6
                                * axis.ticks().stream()
                                        .mapToDouble(tick -> ChartStyle.measureWidth(tick.label(), ChartStyle.SMALL))
                                        .max()
                                        .orElse(0))
                : ChartStyle.LINE_HEIGHT
                        * labels.stream().mapToInt(List::size).max().orElse(0);
        List<String> heading = ChartStyle.wrap(title, ChartStyle.BODY, width - LEFT_MARGIN);
        int top = ChartStyle.LINE_HEIGHT * heading.size();
        int titleY = top + height + labelHeight + TICK_LENGTH;
        return new Drawable(
                width, titleY + (axis.title().isEmpty() ? 0 : ChartStyle.LINE_HEIGHT + TICK_LENGTH), graphics -> {
                    new Drawable(width, height, inner -> chart.paint(inner, width, height)).paint(graphics, 0, top);
                    double centerX = toScreenX((axis.minPosition() + axis.maxPosition()) / 2);
                    ChartStyle.drawText(graphics, heading, ChartStyle.BODY, ChartStyle.TEXT, centerX, 0, 0.5);
                    paintTicks(
                            graphics, labels, top + height - chart.getStyler().getChartPadding(), rotated);
                    ChartStyle.drawText(
                            graphics, List.of(axis.title()), ChartStyle.BODY, ChartStyle.TEXT, centerX, titleY, 0.5);
                });
    }

    /** Omits a numeric label that would overlap the previous one. */
    private void paintTicks(Graphics2D graphics, List<List<String>> labels, int bottom, boolean rotated) {
        double previousLabelEnd = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < labels.size(); i++) {
            XAxis.Tick tick = axis.ticks().get(i);
            double x = toScreenX(tick.position());
            double halfWidth = ChartStyle.measureWidth(tick.label(), ChartStyle.SMALL) / 2;
            graphics.setColor(ChartStyle.MUTED);
            graphics.setStroke(ChartStyle.THIN);
            graphics.draw(new Line2D.Double(x, bottom, x, bottom + TICK_LENGTH));
            if (rotated) {
                new Drawable(0, 0, rotatedGraphics -> {
                            rotatedGraphics.rotate(-0.6);
                            ChartStyle.drawText(
                                    rotatedGraphics, List.of(tick.label()), ChartStyle.SMALL, ChartStyle.TEXT, 0, 0, 1);
                        })
                        .paint(graphics, (int) x, bottom + TICK_LENGTH);
            } else if (axis.categorical() || x - halfWidth > previousLabelEnd) {
                ChartStyle.drawText(
                        graphics, labels.get(i), ChartStyle.SMALL, ChartStyle.TEXT, x, bottom + TICK_LENGTH + 2, 0.5);
                previousLabelEnd = x + halfWidth + TICK_LENGTH;
            }
        }
    }

    /** A fixed number of decimals that resolves a twelfth of the y range. */
    private String getDecimalPattern() {
        double span = yStatistics.getMax() - yStatistics.getMin();
        int decimalCount = span > 0 ? (int) Math.min(8, Math.ceil(-Math.log10(span / 12))) : 2;
        return decimalCount > 0 ? "0." + "0".repeat(decimalCount) : "0";
    }

    private XYSeries addSeries(double[] x, double[] y) {
        Arrays.stream(y).filter(Double::isFinite).forEach(yStatistics);
        return chart.addSeries(String.valueOf(seriesCount++), x, y);
    }
}
