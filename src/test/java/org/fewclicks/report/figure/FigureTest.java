package org.fewclicks.report.figure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.fewclicks.experiment.Estimate;
import org.fewclicks.experiment.ExperimentRunner.Run;
import org.fewclicks.experiment.ResolvedExperiment;
import org.fewclicks.experiment.Results;
import org.fewclicks.experiment.ToyExperimentFixture;
import org.fewclicks.experiment.Verdict;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FigureTest {
    private static final String SWEEP = """
            metrics: [video-map@0.1..0.3, correct@0.1..0.3, hours, speed-up]
            sweep: [{supervision: [box, person]}, {supervision: point, noise: [0, 10, 50]}]
            """;
    private static final DisplayNames DISPLAY_NAMES = new DisplayNames(Map.of());

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{x: noise, y: video-map@0.2, log-x: true}",
                "{x: threshold, y: video-map}",
                "{x: hours, y: video-map@0.2, series: supervision, log-x: true}",
                "{x: noise, y: hours}",
                "{kind: bars, y: video-map@0.2}",
                "{kind: bars, x: metric, y: video-map}",
                "{kind: bars, x: noise, y: hours}"
            })
    void eachMethodIsDrawnInItsColor(String chart) throws IOException {
        BufferedImage image = ImageIO.read(
                new ByteArrayInputStream(createFigure(directory, chart).toPng()));

        int[] aboveLegend = image.getRGB(0, 0, image.getWidth(), image.getHeight() - 130, null, 0, image.getWidth());
        for (int rgb : List.of(0x0072B2, 0xD55E00)) {
            assertThat(Arrays.stream(aboveLegend)
                            .filter(pixel -> pixel == new Color(rgb).getRGB())
                            .count())
                    .isGreaterThan(50);
        }
    }

    @Test
    void aCellWithoutXIsAHorizontalLine() {
        ToyExperimentFixture toy = new ToyExperimentFixture(directory);
        ResolvedExperiment experiment = toy.resolve(SWEEP + "chart: {x: noise, y: video-map@0.2}");

        LineChartPanel lines = LineChartPanel.of(
                        experiment.getCharts().get(0), toy.run(experiment, "").results(), DISPLAY_NAMES)
                .get(0);

        assertThat(lines.curves().keySet())
                .map(series -> series.cell() + " " + series.reference())
                .containsExactly("supervision=box true", "supervision=point false");
        assertThat(List.copyOf(lines.curves().values()).get(1))
                .map(point -> point.x() + " " + Math.round(100 * point.y().value()))
                .containsExactly("0.0 57", "10.0 52", "50.0 32");
    }

    @Test
    void aGainIsTakenOverItsBase() {
        ToyExperimentFixture toy = new ToyExperimentFixture(directory);
        ResolvedExperiment experiment =
                toy.resolve(SWEEP + "chart: {kind: bars, y: video-map@0.2, where: {noise: 50}, gain-over: {noise: 0}}");
        Run run = toy.run(experiment, "");

        List<Estimate> bars =
                BarChartPanel.of(experiment.getCharts().get(0), run.results(), DISPLAY_NAMES)
                        .get(0)
                        .groups()
                        .values()
                        .stream()
                        .flatMap(group -> group.bars().values().stream())
                        .toList();

        assertThat(bars)
                .singleElement()
                .satisfies(gain -> assertThat(gain.value()).isCloseTo(-0.25, within(1e-9)));
    }

    @Test
    void ticksFallOnRoundNumbers() {
        assertThat(XAxis.createWithRoundTicks("", List.of(0.05, 0.72), false).ticks())
                .map(XAxis.Tick::label)
                .containsExactly("0.1", "0.2", "0.3", "0.4", "0.5", "0.6", "0.7");
        assertThat(XAxis.createWithRoundTicks("", List.of(0.0, 0.4, 12.0), true).ticks())
                .map(XAxis.Tick::label)
                .containsExactly("0", "0.5", "1", "2", "5", "10");
    }

    @Test
    void aPdfIsOnePage() throws IOException {
        try (PDDocument pdf = Loader.loadPDF(createFigure(directory, "{kind: stack, y: [video-map, correct]}")
                .toPdf())) {
            assertThat(pdf.getPages()).hasSize(1);
        }
    }

    @Test
    @Tag("slow")
    void aMachineNeedsNoFonts() throws IOException, InterruptedException {
        ProcessBuilder java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Djava.awt.headless=true",
                        "-Duser.home=" + directory,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Draw.class.getName(),
                        directory.toString())
                .redirectErrorStream(true)
                .redirectOutput(directory.resolve("log").toFile());
        java.environment()
                .put(
                        "FONTCONFIG_FILE",
                        Files.writeString(directory.resolve("fonts.conf"), "<fontconfig/>")
                                .toString());

        int exit = java.start().waitFor();

        assertThat(exit).as(Files.readString(directory.resolve("log"))).isZero();
        assertThat(directory.resolve("chart.png"))
                .hasBinaryContent(createFigure(directory, Draw.CHART).toPng());
    }

    static final class Draw {
        static final String CHART = "{x: threshold, y: video-map}";

        public static void main(String[] arguments) throws IOException {
            Path directory = Path.of(arguments[0]);
            Figure figure = createFigure(directory, CHART);
            Files.write(directory.resolve("chart.png"), figure.toPng());
            Files.write(directory.resolve("chart.pdf"), figure.toPdf());
        }

        private Draw() {}
    }

    private static Figure createFigure(Path directory, String chart) {
        ToyExperimentFixture toy = new ToyExperimentFixture(directory);
        ResolvedExperiment experiment = toy.resolve(SWEEP + "chart: " + chart);
        return Figure.of(experiment, toy.run(experiment, "")).orElseThrow();
    }

    @Test
    void aDifferenceCurveSubtractsTheCellAtTheSameXWithThePairedInterval() {
        ToyExperimentFixture toy = new ToyExperimentFixture(directory);
        ResolvedExperiment experiment = toy.resolve("""
                metrics: video-map@0.2
                settings: {jitter: 0.05}
                sweep:
                  - {supervision: box, stride: 1, noise: [0, 10]}
                  - {supervision: point, stride: 2, noise: [0, 10]}
                chart: {x: noise, y: video-map@0.2, gain-over: {supervision: box}}
                claims: {says: x, metric: video-map@0.2, of: {supervision: point, noise: 10}, below: {supervision: box, stride: 1}}
                """);
        Results results = toy.run(experiment, "").results();
        LineChartPanel panel = LineChartPanel.of(experiment.getCharts().getFirst(), results, DISPLAY_NAMES)
                .getFirst();
        Estimate difference =
                List.copyOf(panel.curves().values()).getFirst().getLast().y();
        Verdict.Evidence tested = results.verdicts().getFirst().evidence().getFirst();

        assertThat(panel.curves()).hasSize(1);
        assertThat(panel.getTitle()).isEqualTo("Paired difference from Box");
        assertThat(difference.value()).isCloseTo(-0.03, within(0.015));
        assertThat(difference.getLow()).isCloseTo(tested.low(), within(1e-9));
        assertThat(difference.getHigh()).isCloseTo(tested.high(), within(1e-9));
    }

    @Test
    void aComparisonShowsOnlyWhatWasPublishedForThisDataSetAndMetric() {
        ToyExperimentFixture toy = new ToyExperimentFixture(directory);
        ResolvedExperiment experiment = toy.resolve("""
                metrics: [video-map@0.2, auc@0.2]
                sweep: {supervision: [box, person]}
                chart: {kind: comparison, y: video-map@0.2}
                paper:
                  - {dataset: jhmdb, rows: {work: Elsewhere, video-map@0.2: 0.9}}
                  - dataset: demo
                    rows: [{work: A, video-map@0.2: 0.1}, {work: B, auc@0.2: 0.3}, {supervision: box, video-map@0.2: 0.2}]
                """);

        assertThat(ComparisonPanel.of(
                                experiment.getCharts().getFirst(),
                                toy.run(experiment, "").results(),
                                DISPLAY_NAMES)
                        .getFirst()
                        .groups())
                .map(group -> group.bars().stream()
                        .map(bar -> bar.label() + " "
                                + Math.round(100 * bar.estimate().value()))
                        .toList())
                .containsExactly(List.of("Box 59"), List.of("The paper, Box 20", "A 10"));
    }

    @Test
    void panelsOfARowStartAtTheSameHeightWhateverTheirTitles() throws IOException {
        BufferedImage image = ImageIO.read(new ByteArrayInputStream(
                createFigure(directory, "[{x: noise, y: hours, title: A title}, {x: noise, y: hours}]")
                        .toPng()));

        List<Integer> tops = Stream.of(0.3, 0.8)
                .map(fraction -> (int) (fraction * image.getWidth()))
                .map(x -> IntStream.range(0, image.getHeight())
                        .filter(y -> IntStream.range(x, x + 200)
                                .allMatch(column -> image.getRGB(column, y) != Color.WHITE.getRGB()))
                        .findFirst()
                        .orElseThrow())
                .toList();

        assertThat(tops.getFirst()).isEqualTo(tops.getLast());
    }
}
