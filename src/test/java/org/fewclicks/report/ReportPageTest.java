package org.fewclicks.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import javax.imageio.ImageIO;
import org.fewclicks.base.AtomicFiles;
import org.fewclicks.base.BadInputException;
import org.fewclicks.experiment.ToyExperimentFixture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportPageTest {
    @TempDir
    Path directory;

    @Test
    void theSummaryComesFirstAndThenTheSectionsInTheOrderOfTheirPositions() throws IOException {
        writeResults("a", "");
        writeResults("b", "report: {section: Second paper, position: 3}");
        writeResults("c", "report: {section: First <paper>, position: 2}");
        writeResults("d", "report: {section: First <paper>, position: 1}");

        assertThat(Files.readString(ReportPage.write(directory)))
                .containsSubsequence(
                        "<h2>Summary",
                        "verdict smaller-than-published",
                        "<h1>First &lt;paper&gt;",
                        "id=\"d.demo\"",
                        "id=\"c.demo\"",
                        "<h1>Second paper",
                        "id=\"b.demo\"",
                        "<h1>Other experiments",
                        "id=\"a.demo\"")
                .contains(
                        "<td>First &lt;paper&gt;</td><td>Demo set (synthetic)</td><td class=\"number\">0</td><td class=\"number\">2</td>")
                .contains(
                        "is 0.670 (0.605 to 0.735), claimed to be above 0. Published, on jhmdb: 0.900.",
                        "Smallest detectable effect: 0.093.");
    }

    @Test
    void imagesShareTheirLimitAndASmallOneIsKeptAsItIs() throws IOException {
        Path small = writeNoise("small.png", 20);
        Path large = writeNoise("large.png", 400);

        Map<Path, InlineImage> images = InlineImage.encodeAll(directory, List.of(large, small), 30_000);

        assertThat(images.values().stream()
                        .mapToInt(image -> image.dataUrl().length())
                        .sum())
                .isBetween(15_000, 30_000);
        assertThat(decode(images.get(small))).isEqualTo(Files.readAllBytes(directory.resolve(small)));
        assertThat(ImageIO.read(new ByteArrayInputStream(decode(images.get(large))))
                        .getWidth())
                .isBetween(100, 399);
        assertThat(images.get(large).displayWidth()).isEqualTo(200);
    }

    @Test
    void aChartOverItsLimitKeepsItsResolutionAndColorsInAPalette() throws IOException {
        BufferedImage chart = new BufferedImage(800, 600, BufferedImage.TYPE_INT_RGB);
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < 800 * 600; i++) {
            chart.setRGB(i % 800, i / 800, i < 8000 ? 0x0077BB + random.nextInt(4) : 0xFFFFFF);
        }
        ImageIO.write(chart, "png", directory.resolve("chart.png").toFile());

        InlineImage image = InlineImage.encodeAll(directory, List.of(Path.of("chart.png")), 4000)
                .get(Path.of("chart.png"));

        BufferedImage decoded = ImageIO.read(new ByteArrayInputStream(decode(image)));
        assertThat(image.dataUrl()).startsWith("data:image/png").hasSizeLessThan(4000);
        assertThat(List.of(decoded.getRGB(799, 0), decoded.getRGB(799, 599))).containsExactly(0xFF0077BB, 0xFFFFFFFF);
    }

    @Test
    void aDamagedFigureIsNamed() {
        writeResults("a", "");
        AtomicFiles.writeString(directory.resolve("figures/demo/a.png"), "text");

        assertThatThrownBy(() -> ReportPage.write(directory))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("a.png");
    }

    private void writeResults(String name, String placement) {
        AtomicFiles.writeString(
                directory.resolve("results/demo/" + name + ".json"),
                ResultsJson.format(new ToyExperimentFixture(directory).run("""
                        metrics: correct
                        seeds: 1
                        claims:
                          - {says: x, metric: correct, above: 0, published: {jhmdb: 0.9}}
                          - {says: y, metric: correct, above: 0.66}
                        """ + placement)));
    }

    private Path writeNoise(String name, int side) throws IOException {
        BufferedImage image = new BufferedImage(side, side, BufferedImage.TYPE_INT_RGB);
        image.setRGB(
                0,
                0,
                side,
                side,
                new SplittableRandom(1).ints((long) side * side).toArray(),
                0,
                side);
        ImageIO.write(image, "png", directory.resolve(name).toFile());
        return Path.of(name);
    }

    private static byte[] decode(InlineImage image) {
        return Base64.getDecoder().decode(image.dataUrl().split(",", 2)[1]);
    }
}
