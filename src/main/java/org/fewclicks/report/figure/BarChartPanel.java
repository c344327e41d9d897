package org.fewclicks.report.figure;

import java.awt.Color;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.fewclicks.experiment.Cell;
import org.fewclicks.experiment.ChartSpec;
import org.fewclicks.experiment.Estimate;
import org.fewclicks.experiment.MetricNames;
import org.fewclicks.experiment.Results;
import org.fewclicks.experiment.Results.Row;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** Bars from zero with error bars, in groups. */
record BarChartPanel(ChartSpec chart, DisplayNames displayNames, String y, Map<String, BarGroup> groups)
        implements ChartPanel {
    private static final double GROUP_WIDTH = 0.76;

    record BarGroup(Optional<Double> priorBaseline, Map<Cell, Estimate> bars) {}

    static List<BarChartPanel> of(ChartSpec chart, Results results, DisplayNames displayNames) {
        boolean byMetric = chart.x().equals(ChartSpec.METRIC);
        List<Row> rows = results.rows().stream()
                .filter(row -> chart.includes(row.cell()))
                .toList();
        List<String> varyingKeys = Cell.listKeys(results.listCells()).stream()
                .filter(key -> !key.equals(chart.x())
                        && (rows.size() == 1
                                || results.listCells().stream()
                                                .filter(chart.where()::matches)
                                                .map(cell -> cell.getValue(key))
                                                .distinct()
                                                .count()
                                        > 1))
                .toList();
        List<String> families =
                chart.y().stream().map(MetricNames::getFamily).distinct().toList();
        String sharedName = families.size() == 1 ? families.get(0) : "value";
        Map<String, BarChartPanel> panels = new LinkedHashMap<>();
        for (String metric : chart.y()) {
            BarChartPanel panel = panels.computeIfAbsent(
                    byMetric ? sharedName : metric,
                    y -> new BarChartPanel(chart, displayNames, y, new LinkedHashMap<>()));
            Optional<Double> baseline = Optional.ofNullable(
                            results.priorBaselines().get(metric))
                    .filter(ignored -> chart.gainOver().isEmpty());
            for (Row row : rows) {
                Cell series = row.cell().filterKeys(varyingKeys::contains);
                String group = byMetric
                        ? displayNames.format(metric)
                        : row.cell().hasKey(chart.x())
                                ? displayNames.format(row.cell().getValue(chart.x()))
                                : displayNames.format(series);
                chart.estimateValue(results, row, metric)
                        .ifPresent(height -> panel.groups
                                .computeIfAbsent(group, ignored -> new BarGroup(baseline, new LinkedHashMap<>()))
                                .bars()
                                .put(series, height));
            }
        }
        return panels.values().stream().filter(panel -> !panel.groups.isEmpty()).toList();
    }

    @Override
    public List<List<String>> listSeries() {
        return groups.values().stream()
                .flatMap(group -> group.bars().keySet().stream())
                .map(BarChartPanel::toSeriesKey)
                .toList();
    }

    @Override
    public String getTitle() {
        return displayNames.getTitle(chart);
    }

    @Override
    public Drawable render(ColorPalette palette, Legend legend, int panelWidth, int panelHeight) {
        XAxis axis = XAxis.createCategorical(displayNames.getXTitle(chart), List.copyOf(groups.keySet()));
        Plot plot = new Plot(axis, displayNames.formatYTitle(chart, y));
        List<BarGroup> groupList = new ArrayList<>(groups.values());
        double width = GROUP_WIDTH
                / groupList.stream()
                        .mapToInt(group -> group.bars().size())
                        .max()
                        .orElse(1);
        for (int i = 0; i < groupList.size(); i++) {
            Map<Cell, Estimate> bars = groupList.get(i).bars();
            double x = i - width * (bars.size() - 1) / 2;
            for (Map.Entry<Cell, Estimate> bar : bars.entrySet()) {
                Color color = palette.getColor(toSeriesKey(bar.getKey()));
                Estimate height = bar.getValue();
                plot.addBand(
                        new double[] {x - 0.46 * width, x + 0.46 * width},
                        new double[2],
                        new double[] {height.value(), height.value()},
                        color);
                if (height.halfWidth() > 0) {
                    plot.addOutlinedErrorBar(x, height.getLow(), height.getHigh());
                }
                legend.addPatch(chart.x().isEmpty() ? "" : displayNames.format(bar.getKey()), color);
                x += width;
            }
        }
        plot.addZeroLine();
        for (int i = 0; i < groupList.size(); i++) {
            double[] span = {i - 0.5, i + 0.47};
            groupList.get(i).priorBaseline().ifPresent(baseline -> {
                plot.addLine(
                        span,
                        new double[] {baseline, baseline},
                        ChartStyle.TEXT,
                        ChartStyle.DOTTED,
                        SeriesMarkers.NONE);
                legend.addLine(DisplayNames.PRIOR_BASELINE, ChartStyle.TEXT, ChartStyle.DOTTED, SeriesMarkers.NONE);
            });
        }
        return plot.toDrawable(panelWidth, panelHeight);
    }

    private static List<String> toSeriesKey(Cell cell) {
        return List.copyOf(cell.values().values());
    }
}
