package org.fewclicks.report.figure;

import java.awt.Color;
import java.util.List;
import java.util.stream.IntStream;
import org.fewclicks.experiment.ChartSpec;
import org.fewclicks.experiment.MetricNames;
import org.fewclicks.experiment.Results;
import org.fewclicks.experiment.Results.Row;
import org.fewclicks.experiment.SeedStatistics;

/** One cell's metrics, as stacked areas over the threshold. */
record StackedAreaPanel(ChartSpec chart, DisplayNames displayNames, Row row) implements ChartPanel {
    static List<StackedAreaPanel> of(ChartSpec chart, Results results, DisplayNames displayNames) {
        return results.rows().stream()
                .filter(row ->
                        chart.where().matches(row.cell()) && !row.values().isEmpty())
                .map(row -> new StackedAreaPanel(chart, displayNames, row))
                .toList();
    }

    @Override
    public List<List<String>> listSeries() {
        return listFamilies().stream().map(List::of).toList();
    }

    @Override
    public String getTitle() {
        return (chart.title().isEmpty() ? "" : chart.title() + ": ") + displayNames.format(row.cell());
    }

    @Override
    public Drawable render(ColorPalette palette, Legend legend, int width, int height) {
        List<Double> thresholds = chart.y().stream()
                .map(MetricNames::getThreshold)
                .distinct()
                .sorted()
                .toList();
        Plot plot = new Plot(
                XAxis.createWithValueTicks(displayNames.getXTitle(chart), thresholds, false),
                DisplayNames.getYTitle(chart, "Share"));
        double[] x = thresholds.stream().mapToDouble(threshold -> threshold).toArray();
        double[] top = new double[x.length];
        for (String family : listFamilies()) {
            double[] bottom = top;
            top = IntStream.range(0, x.length)
                    .mapToDouble(i -> bottom[i] + getMean(family, x[i]))
                    .toArray();
            Color color = palette.getColor(List.of(family));
            plot.addBand(x, bottom, top, color);
            legend.addPatch(displayNames.format(family), color);
        }
        return plot.toDrawable(width, height);
    }

    private List<String> listFamilies() {
        return chart.y().stream().map(MetricNames::getFamily).distinct().toList();
    }

    private double getMean(String family, double threshold) {
        return chart.y().stream()
                .filter(metric ->
                        MetricNames.getFamily(metric).equals(family) && MetricNames.getThreshold(metric) == threshold)
                .flatMap(metric -> row.summarize(metric).stream())
                .mapToDouble(SeedStatistics::mean)
                .sum();
    }
}
