package org.fewclicks.report.figure;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.fewclicks.base.NameLookup;
import org.fewclicks.bench.BenchmarkCase;
import org.fewclicks.bench.ComparisonRunner;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** A bar chart of each job's speedup over its baseline, with a line at the target speedup. */
public final class SpeedChart {
    private static final int WIDTH = 820;
    private static final int SCALE = 2;

    private SpeedChart() {}

    public static void write(List<ComparisonRunner.Row> rows, Path file) throws IOException {
        List<BenchmarkCase> order = List.of(BenchmarkCase.values());
        List<String> jobs = order.stream()
                .map(job -> NameLookup.toExternalName(job).replace('-', ' ') + " (" + job.baselineName + ")")
                .toList();
        Plot plot = new Plot("", XAxis.createCategorical("Job and peer", jobs), "Times as fast as the peer");
        Legend legend = new Legend();
        for (ComparisonRunner.Row row : rows) {
            Color color = new Color(row.large() ? 0x0072B2 : 0x56B4E9);
            double left = order.indexOf(row.job()) + (row.large() ? 0.01 : -0.35);
            plot.addBand(
                    new double[] {left, left + 0.34},
                    new double[2],
                    new double[] {row.computeSpeedup(), row.computeSpeedup()},
                    color);
            legend.addPatch(row.large() ? "large input" : "small input", color);
        }
        for (BenchmarkCase job : BenchmarkCase.values()) {
            double[] xRange = {order.indexOf(job) - 0.42, order.indexOf(job) + 0.42};
            plot.addLine(
                    xRange,
                    new double[] {job.targetSpeedup, job.targetSpeedup},
                    ChartStyle.TEXT,
                    ChartStyle.SOLID,
                    SeriesMarkers.NONE);
            legend.addLine("target", ChartStyle.TEXT, ChartStyle.SOLID, SeriesMarkers.NONE);
        }
        Drawable title = Drawable.createText(
                "Speed against peers, in CPU time on one thread", ChartStyle.TITLE, ChartStyle.TEXT, WIDTH);
        Drawable chart = Drawable.createColumn(
                        List.of(title, plot.toDrawable(WIDTH, 400), legend.toDrawable(WIDTH)), 10)
                .withPadding(14);
        BufferedImage image =
                new BufferedImage(SCALE * chart.width(), SCALE * chart.height(), BufferedImage.TYPE_INT_RGB);
        Graphics2D g = image.createGraphics();
        g.scale(SCALE, SCALE);
        g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        g.setRenderingHint(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
        g.fillRect(0, 0, chart.width(), chart.height());
        chart.paint(g, 0, 0);
        ImageIO.write(image, "png", file.toFile());
    }
}
