package org.fewclicks.report.figure;

import static java.util.stream.Collectors.joining;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.fewclicks.experiment.Cell;
import org.fewclicks.experiment.ChartSpec;
import org.fewclicks.experiment.Estimate;
import org.fewclicks.experiment.ReferenceResults;
import org.fewclicks.experiment.Results;

/**
 * One metric as horizontal bars: the measured cells, and below them what was published for the same data set. The two
 * are separate groups, since their splits and protocols differ.
 */
record ComparisonPanel(String title, List<BarGroup> groups) implements ChartPanel {
    private static final int ROW_HEIGHT = 20;
    private static final int BAR_HEIGHT = 13;
    private static final int GAP = 6;
    private static final int VALUE_WIDTH = 42;
    private static final double LABEL_FRACTION = 0.5;
    private static final List<String> MEASURED_KEY = List.of("ours");
    private static final Color PUBLISHED_COLOR = new Color(0xA8A8A8);

    record Bar(String label, Estimate estimate) {}

    record BarGroup(String heading, boolean measured, List<Bar> bars) {}

    static List<ComparisonPanel> of(ChartSpec chart, Results results, DisplayNames displayNames) {
        List<ComparisonPanel> panels = new ArrayList<>();
        for (String metric : chart.y()) {
            List<Bar> measured = results.rows().stream()
                    .filter(row -> chart.includes(row.cell()))
                    .flatMap(row ->
                            row
                                    .estimateMean(metric)
                                    .map(mean -> new Bar(displayNames.format(row.cell()), mean))
                                    .stream())
                    .toList();
            Stream<BarGroup> published = results.reportSpec().publishedResults().stream()
                    .filter(paper -> results.provenance().dataset().isDerivedFrom(paper.dataset()))
                    .map(paper -> new BarGroup(
                            "Published on " + paper.dataset() + ", each with its own protocol",
                            false,
                            listPublishedBars(paper, metric, displayNames)))
                    .filter(group -> !group.bars().isEmpty());
            if (!measured.isEmpty()) {
                panels.add(new ComparisonPanel(
                        (chart.title().isEmpty() ? "" : chart.title() + ": ")
                                + displayNames.formatYTitle(chart, metric),
                        Stream.concat(Stream.of(new BarGroup("Measured here", true, measured)), published)
                                .toList()));
            }
        }
        return panels;
    }

    private static List<Bar> listPublishedBars(ReferenceResults paper, String metric, DisplayNames displayNames) {
        return paper.rows().stream()
                .flatMap(row -> Stream.ofNullable(row.numbers().get(metric))
                        .map(number -> new Bar(
                                formatWork(row.cell(), displayNames), new Estimate(Double.parseDouble(number), 0))))
                .sorted(Comparator.comparingDouble(bar -> -bar.estimate().value()))
                .toList();
    }

    private static String formatWork(Cell cell, DisplayNames displayNames) {
        return Stream.of(
                        cell.hasKey(ReferenceResults.WORK) ? cell.getValue(ReferenceResults.WORK) : "The paper",
                        displayNames.format(cell.without(ReferenceResults.WORK)))
                .filter(part -> !part.isEmpty())
                .collect(joining(", "));
    }

    @Override
    public List<List<String>> listSeries() {
        return List.of(MEASURED_KEY);
    }

    @Override
    public String getTitle() {
        return title;
    }

    /** The number of bars determines the height. */
    @Override
    public Drawable render(ColorPalette palette, Legend legend, int width, int height) {
        double maxValue = groups.stream()
                .flatMap(group -> group.bars().stream())
                .mapToDouble(bar -> bar.estimate().getHigh())
                .reduce(1, Math::max);
        List<Drawable> rows = new ArrayList<>();
        for (BarGroup group : groups) {
            Color color = group.measured() ? palette.getColor(MEASURED_KEY) : PUBLISHED_COLOR;
            rows.add(new Drawable(
                    width,
                    ROW_HEIGHT + GAP,
                    graphics -> ChartStyle.drawText(
                            graphics, List.of(group.heading()), ChartStyle.SMALL, ChartStyle.MUTED, 0, GAP, 0)));
            group.bars().forEach(bar -> rows.add(renderBar(bar, color, width, maxValue)));
        }
        return Drawable.createColumn(rows, 0);
    }

    private static Drawable renderBar(Bar bar, Color color, int width, double maxValue) {
        double left = LABEL_FRACTION * width;
        double scale = (width - left - VALUE_WIDTH) / maxValue;
        List<String> label = ChartStyle.wrap(bar.label(), ChartStyle.SMALL, left - GAP);
        int extraHeight = ChartStyle.LINE_HEIGHT * Math.max(0, label.size() - 1);
        return new Drawable(width, ROW_HEIGHT + extraHeight, graphics -> {
            ChartStyle.drawText(graphics, label, ChartStyle.SMALL, ChartStyle.TEXT, left - GAP, 0, 1);
            graphics.translate(left, extraHeight / 2.0);
            paintBar(graphics, bar.estimate(), color, scale);
        });
    }

    private static void paintBar(Graphics2D graphics, Estimate estimate, Color color, double scale) {
        graphics.setColor(color);
        graphics.fill(new Rectangle2D.Double(0, 1, scale * estimate.value(), BAR_HEIGHT));
        if (estimate.halfWidth() > 0) {
            double centerY = 1 + BAR_HEIGHT / 2.0;
            graphics.setColor(ChartStyle.TEXT);
            graphics.setStroke(ChartStyle.THIN);
            graphics.draw(new Line2D.Double(
                    scale * Math.max(0, estimate.getLow()), centerY, scale * estimate.getHigh(), centerY));
        }
        ChartStyle.drawText(
                graphics,
                List.of(String.format(Locale.ROOT, "%.3f", estimate.value())),
                ChartStyle.SMALL,
                ChartStyle.TEXT,
                scale * estimate.getHigh() + GAP,
                0,
                0);
    }
}
