package org.fewclicks.report.figure;

import de.rototor.pdfbox.graphics2d.PdfBoxGraphics2D;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Gatherers;
import javax.imageio.ImageIO;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.fewclicks.base.BadInputException;
import org.fewclicks.experiment.ChartSpec;
import org.fewclicks.experiment.ExperimentRunner.Run;
import org.fewclicks.experiment.ResolvedExperiment;
import org.fewclicks.experiment.Results;
import org.fewclicks.experiment.VisualizationSpec;

/** An experiment's charts or picture, under a heading that names the data, and above one legend. */
public final class Figure {
    /** Pixels per point: a figure of 7 inches has at least 170 to the inch. */
    private static final int PNG_SCALE = 2;

    private static final int MAX_PANEL_COUNT = 60;
    private static final int GAP = 14;

    private final Drawable drawable;
    private final boolean showsFrames;

    private Figure(Results results, Drawable body, Legend legend, String caption, boolean showsFrames) {
        int width = Math.max(body.width(), 480);
        Drawable heading = Drawable.createColumn(
                List.of(
                        Drawable.createText(results.reportSpec().title(), ChartStyle.TITLE, ChartStyle.TEXT, width),
                        Drawable.createText(
                                results.provenance().dataset().title() + ". " + caption
                                        + results.provenance().describePretrainedModels(),
                                ChartStyle.SMALL,
                                ChartStyle.MUTED,
                                width)),
                0);
        this.drawable = Drawable.createColumn(List.of(heading, body, legend.toDrawable(width)), 10)
                .withPadding(GAP);
        this.showsFrames = showsFrames;
    }

    /** Empty if {@code experiment} defines no figure, or nothing was measured that it could show. */
    public static Optional<Figure> of(ResolvedExperiment experiment, Run run) {
        return run.picture()
                .map(picture -> of(picture, run.results()))
                .or(() -> of(experiment.getCharts(), run.results().selectMean()));
    }

    private static Optional<Figure> of(List<ChartSpec> charts, Results results) {
        DisplayNames displayNames = new DisplayNames(results.reportSpec().labels());
        List<ChartPanel> panels = new ArrayList<>();
        for (ChartSpec chart : charts) {
            panels.addAll(
                    switch (chart.kind()) {
                        case LINES -> LineChartPanel.of(chart, results, displayNames);
                        case BARS -> BarChartPanel.of(chart, results, displayNames);
                        case STACK -> StackedAreaPanel.of(chart, results, displayNames);
                        case COMPARISON -> ComparisonPanel.of(chart, results, displayNames);
                    });
        }
        if (panels.isEmpty()) {
            return Optional.empty();
        }
        if (panels.size() > MAX_PANEL_COUNT) {
            throw new BadInputException("the charts of '" + results.reportSpec().title() + "' have " + panels.size()
                    + " panels, and a figure holds " + MAX_PANEL_COUNT + "; narrow 'y' or 'where'");
        }
        ColorPalette palette = new ColorPalette(
                panels.stream().flatMap(panel -> panel.listSeries().stream()).toList());
        Legend legend = new Legend();
        int columnCount = panels.size() == 4 ? 2 : Math.min(3, panels.size());
        int width = List.of(620, 470, 390).get(columnCount - 1);
        List<Drawable> plots = panels.stream()
                .gather(Gatherers.windowFixed(columnCount))
                .flatMap(row -> renderRow(row, palette, legend, width, columnCount == 1 ? 340 : 290).stream())
                .toList();
        int seedCount = results.provenance().seedCount();
        String caption = charts.stream().anyMatch(chart -> chart.kind() != ChartSpec.Kind.STACK)
                ? results.provenance().describeIntervals()
                : seedCount == 1 ? "One seed." : "Mean over " + seedCount + " seeds.";
        return Optional.of(new Figure(
                results,
                Drawable.createFlowLayout(plots, columnCount * (width + GAP), GAP, GAP),
                legend,
                caption,
                false));
    }

    /** Gives every panel the height of the row's longest title, so that their axes align. */
    private static List<Drawable> renderRow(
            List<ChartPanel> row, ColorPalette palette, Legend legend, int width, int height) {
        int titleWidth = width - Plot.LEFT_MARGIN;
        int titleHeight = ChartStyle.LINE_HEIGHT
                * row.stream()
                        .mapToInt(panel -> ChartStyle.wrap(panel.getTitle(), ChartStyle.BODY, titleWidth)
                                .size())
                        .reduce(0, Math::max);
        return row.stream()
                .map(panel -> Drawable.createColumn(
                        List.of(
                                new Drawable(
                                        width,
                                        titleHeight,
                                        graphics -> ChartStyle.drawText(
                                                graphics,
                                                ChartStyle.wrap(panel.getTitle(), ChartStyle.BODY, titleWidth),
                                                ChartStyle.BODY,
                                                ChartStyle.TEXT,
                                                width - titleWidth / 2.0,
                                                0,
                                                0.5)),
                                panel.render(palette, legend, width, height)),
                        0))
                .toList();
    }

    private static Figure of(VisualizationSpec picture, Results results) {
        Legend legend = new Legend();
        VisualizationRenderer renderer = new VisualizationRenderer(
                picture, new DisplayNames(results.reportSpec().labels()), legend);
        return new Figure(
                results, renderer.toDrawable(), legend, picture.sampleSelectionRule(), renderer.showsFrames());
    }

    public boolean showsFrames() {
        return showsFrames;
    }

    public byte[] toPng() {
        BufferedImage image = new BufferedImage(
                PNG_SCALE * drawable.width(), PNG_SCALE * drawable.height(), BufferedImage.TYPE_INT_RGB);
        Graphics2D graphics = image.createGraphics();
        graphics.scale(PNG_SCALE, PNG_SCALE);
        paint(graphics);
        try (ByteArrayOutputStream bytes = new ByteArrayOutputStream()) {
            ImageIO.write(image, "png", bytes);
            return bytes.toByteArray();
        } catch (IOException failure) {
            throw new UncheckedIOException("cannot encode a figure", failure);
        }
    }

    /** With text as outlines, so it needs no font. */
    public byte[] toPdf() {
        try (PDDocument document = new PDDocument();
                ByteArrayOutputStream bytes = new ByteArrayOutputStream()) {
            PDPage page = new PDPage(new PDRectangle(drawable.width(), drawable.height()));
            document.addPage(page);
            document.setDocumentId(0L);
            PdfBoxGraphics2D graphics = new PdfBoxGraphics2D(document, drawable.width(), drawable.height());
            paint(graphics);
            try (PDPageContentStream content = new PDPageContentStream(document, page)) {
                content.drawForm(graphics.getXFormObject());
            }
            document.save(bytes);
            return bytes.toByteArray();
        } catch (IOException failure) {
            throw new UncheckedIOException("cannot encode a figure", failure);
        }
    }

    private void paint(Graphics2D graphics) {
        graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        graphics.setRenderingHint(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
        graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        graphics.setColor(Color.WHITE);
        graphics.fillRect(0, 0, drawable.width(), drawable.height());
        drawable.paint(graphics, 0, 0);
        graphics.dispose();
    }
}
