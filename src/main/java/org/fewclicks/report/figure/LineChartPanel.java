package org.fewclicks.report.figure;

import java.awt.BasicStroke;
import java.awt.Color;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import org.fewclicks.experiment.Cell;
import org.fewclicks.experiment.ChartSpec;
import org.fewclicks.experiment.Estimate;
import org.fewclicks.experiment.MetricNames;
import org.fewclicks.experiment.Results;
import org.fewclicks.experiment.Results.Row;
import org.fewclicks.experiment.SeedStatistics;
import org.knowm.xchart.style.markers.Marker;
import org.knowm.xchart.style.markers.SeriesMarkers;

/**
 * Curves with confidence bands or error bars, over a swept key, a metric or the threshold.
 *
 * @param priorBaseline empty where the baseline has no meaning
 */
record LineChartPanel(
        ChartSpec chart,
        DisplayNames displayNames,
        String y,
        boolean xIsMetric,
        Map<Series, List<DataPoint>> curves,
        List<DataPoint> priorBaseline)
        implements ChartPanel {
    private static final int BAND_ALPHA = 42;

    /** More bands than this hide each other, so the curves get error bars. */
    private static final int MAX_BAND_COUNT = 2;

    /** The offset between the error bars of adjacent difference curves, as a fraction of the x range. */
    private static final double ERROR_BAR_OFFSET = 0.018;

    record Series(Cell cell, boolean reference) {
        List<String> getKey() {
            return List.copyOf(cell.values().values());
        }
    }

    /** @param x NaN for a horizontal line */
    record DataPoint(double x, Estimate y) {}

    static List<LineChartPanel> of(ChartSpec chart, Results results, DisplayNames displayNames) {
        boolean overThreshold = chart.x().equals(ChartSpec.THRESHOLD);
        List<Row> rows = results.rows().stream()
                .filter(row -> chart.includes(row.cell()))
                .toList();
        List<String> keys = chart.series()
                .orElseGet(() -> Cell.listKeys(results.listCells()).stream()
                        .filter(key -> !key.equals(chart.x())
                                && (!chart.where().values().containsKey(key)
                                        || rows.stream()
                                                        .map(row -> row.cell().getValue(key))
                                                        .distinct()
                                                        .count()
                                                > 1))
                        .toList());
        Map<String, LineChartPanel> panels = new LinkedHashMap<>();
        for (String metric : chart.y()) {
            LineChartPanel panel = panels.computeIfAbsent(
                    overThreshold ? MetricNames.getFamily(metric) : metric,
                    y -> new LineChartPanel(
                            chart,
                            displayNames,
                            y,
                            results.metrics().contains(chart.x()),
                            new LinkedHashMap<>(),
                            new ArrayList<>()));
            double threshold = overThreshold ? MetricNames.getThreshold(metric) : Double.NaN;
            for (Row row : rows) {
                double x = overThreshold ? threshold : chart.isReference(row.cell()) ? Double.NaN : getX(chart, row);
                boolean horizontal = Double.isNaN(x);
                // A horizontal line represents one cell, so its series keeps all of that cell's keys.
                Series series = new Series(
                        horizontal ? row.cell() : row.cell().filterKeys(keys::contains),
                        horizontal || chart.isReference(row.cell()));
                chart.estimateValue(results, row, metric)
                        .ifPresent(y -> panel.curves
                                .computeIfAbsent(series, ignored -> new ArrayList<>())
                                .add(new DataPoint(x, y)));
            }
            Double baseline = results.priorBaselines().get(metric);
            if (baseline != null && chart.gainOver().isEmpty()) {
                panel.priorBaseline.add(new DataPoint(threshold, new Estimate(baseline, 0)));
            }
        }
        return panels.values().stream()
                .filter(panel -> !panel.listXValues().isEmpty())
                .toList();
    }

    @Override
    public List<List<String>> listSeries() {
        return curves.keySet().stream().map(Series::getKey).toList();
    }

    @Override
    public String getTitle() {
        return isBaselineOffAxis()
                ? String.format(
                        Locale.ROOT,
                        "%s: %.2f, below the axis",
                        DisplayNames.PRIOR_BASELINE,
                        priorBaseline.get(0).y().value())
                : displayNames.getTitle(chart);
    }

    @Override
    public Drawable render(ColorPalette palette, Legend legend, int width, int height) {
        XAxis valueAxis = xIsMetric
                ? XAxis.createWithRoundTicks(displayNames.getXTitle(chart), listXValues(), chart.logX())
                : XAxis.createWithValueTicks(displayNames.getXTitle(chart), listXValues(), chart.logX());
        List<Series> measured =
                curves.keySet().stream().filter(series -> !series.reference()).toList();
        boolean hasErrorBars =
                measured.size() > MAX_BAND_COUNT || chart.gainOver().isPresent();
        // An offset would distort steep curves, and a measured x such as a cost.
        double offsetStep = chart.gainOver().isPresent() && !xIsMetric
                ? ERROR_BAR_OFFSET * (valueAxis.maxPosition() - valueAxis.minPosition())
                : 0;
        double maxOffset = offsetStep * Math.max(0, measured.size() - 1) / 2;
        XAxis axis = valueAxis.withMargin(maxOffset);
        Plot plot = new Plot(axis, displayNames.formatYTitle(chart, y));
        if (chart.gainOver().isPresent()) {
            plot.addZeroLine();
        }
        Map<Series, List<DataPoint>> positioned = new LinkedHashMap<>();
        curves.forEach((series, points) -> positioned.put(
                series,
                toAxisPositions(
                        points, axis, series.reference() ? 0 : offsetStep * measured.indexOf(series) - maxOffset)));
        positioned.forEach((series, points) -> addIntervals(
                plot,
                points,
                palette.getColor(series.getKey()),
                points.size() == 1 || (hasErrorBars && !series.reference())));
        positioned.forEach((series, points) -> addCurve(
                plot,
                legend,
                displayNames.format(series.cell()),
                points,
                palette.getColor(series.getKey()),
                series.reference() ? ChartStyle.DASHED : ChartStyle.SOLID,
                series.reference() ? SeriesMarkers.NONE : palette.getMarker(series.getKey())));
        if (!priorBaseline.isEmpty() && !isBaselineOffAxis()) {
            addCurve(
                    plot,
                    legend,
                    DisplayNames.PRIOR_BASELINE,
                    toAxisPositions(priorBaseline, axis, 0),
                    ColorPalette.PRIOR_BASELINE,
                    ChartStyle.DOTTED,
                    SeriesMarkers.NONE);
        }
        return plot.toDrawable(width, height);
    }

    /** Whether the title is free to name a baseline that would leave the curves less than half of the y range. */
    private boolean isBaselineOffAxis() {
        DoubleSummaryStatistics bands = curves.values().stream()
                .flatMap(List::stream)
                .map(DataPoint::y)
                .flatMapToDouble(y -> DoubleStream.of(y.getLow(), y.getHigh()))
                .filter(Double::isFinite)
                .summaryStatistics();
        return chart.title().isEmpty()
                && priorBaseline.size() == 1
                && bands.getMin() - priorBaseline.get(0).y().value() > bands.getMax() - bands.getMin();
    }

    private static void addCurve(
            Plot plot,
            Legend legend,
            String name,
            List<DataPoint> points,
            Color color,
            BasicStroke stroke,
            Marker marker) {
        plot.addLine(
                mapToArray(points, DataPoint::x),
                mapToArray(points, point -> point.y().value()),
                color,
                stroke,
                marker);
        legend.addLine(name, color, stroke, marker);
    }

    private static void addIntervals(Plot plot, List<DataPoint> points, Color color, boolean asErrorBars) {
        if (asErrorBars) {
            points.stream()
                    .filter(point -> point.y().halfWidth() > 0)
                    .forEach(point -> plot.addErrorBar(
                            point.x(), point.y().getLow(), point.y().getHigh(), color));
        } else {
            plot.addBand(
                    mapToArray(points, DataPoint::x),
                    mapToArray(points, point -> point.y().getLow()),
                    mapToArray(points, point -> point.y().getHigh()),
                    ChartStyle.withAlpha(color, BAND_ALPHA));
        }
    }

    private static List<DataPoint> toAxisPositions(List<DataPoint> points, XAxis axis, double offset) {
        DataPoint first = points.get(0);
        return Double.isNaN(first.x())
                ? List.of(new DataPoint(axis.minPosition(), first.y()), new DataPoint(axis.maxPosition(), first.y()))
                : points.stream()
                        .map(point -> new DataPoint(axis.position().applyAsDouble(point.x()) + offset, point.y()))
                        .sorted(Comparator.comparingDouble(DataPoint::x))
                        .toList();
    }

    private List<Double> listXValues() {
        return curves.values().stream()
                .flatMap(List::stream)
                .map(DataPoint::x)
                .filter(Double::isFinite)
                .toList();
    }

    private static double getX(ChartSpec chart, Row row) {
        return row.cell().isNumber(chart.x())
                ? Double.parseDouble(row.cell().getValue(chart.x()))
                : row.summarize(chart.x()).map(SeedStatistics::mean).orElse(Double.NaN);
    }

    private static double[] mapToArray(List<DataPoint> points, ToDoubleFunction<DataPoint> value) {
        return points.stream().mapToDouble(value).toArray();
    }
}
