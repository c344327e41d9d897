package org.fewclicks.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.fewclicks.base.BadInputException;
import org.fewclicks.cache.Cache;
import org.fewclicks.experiment.ToyExperimentFixture;
import org.fewclicks.geometry.Size;
import org.fewclicks.video.Frame;
import org.fewclicks.video.VideoWriter;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Uses a data directory of three tiny videos, which counts as real footage. */
@Tag("slow")
class ExperimentServiceTest {
    @TempDir
    Path directory;

    private ToyExperimentFixture toy;
    private Path data;
    private Path outputDirectory;
    private String id;
    private String definition;
    private int caches;

    @BeforeEach
    void renderVideos() throws IOException {
        toy = new ToyExperimentFixture(directory);
        data = directory.resolve("films");
        outputDirectory = directory.resolve("out");
        Files.createDirectories(data.resolve("videos"));
        Size size = new Size(160, 120);
        for (String name : List.of("a", "b", "c")) {
            VideoWriter.write(data.resolve("videos/" + name + ".mp4"), size, 25, sink -> {
                for (int i = 0; i < 4; i++) {
                    sink.accept(new Frame(size, new byte[3 * size.area()]));
                }
            });
        }
        Files.writeString(data.resolve("split.csv"), "video,split\na,train\nb,test\nc,test\n");
        writeLabels(9);
        toy.resolve("metrics: hours");
        id = toy.resolve(Optional.of(data)).getDatasetIdentity().id();
        definition = """
            metrics: [video-map@0.2, speed-up]
            sweep: [{supervision: [box, person]}, {supervision: point, stride: [1, 5]}]
            seeds: 2
            chart: {x: stride, y: video-map@0.2}
            claims: {says: Points <b>fall</b> | a_b, metric: video-map@0.2, falling: stride}
            paper:
              - {dataset: ucf101-24, rows: {supervision: point, stride: [1, 5], video-map@0.2: [0.390, 0.38]}}
              - {dataset: %s, rows: {supervision: point, stride: 5, video-map@0.2: 0.5}}
            """.formatted(id);
    }

    @Test
    void theCsvKeepsOtherDataSetsApart() {
        publish(definition, false);

        assertThat(getResultFile("toy.csv")).hasContent("""
                supervision,stride,metric,mean,ci95,seeds,paper,ci95_total
                box,,video-map@0.2,0.590000,0.000000,2,,2.465768
                point,1,video-map@0.2,0.570000,0.000000,2,0.390 (ucf101-24),2.465768
                point,1,speed-up,10.000000,0.000000,2,,0.000000
                point,5,video-map@0.2,0.530000,0.000000,2,0.5,2.465768
                point,5,speed-up,50.000000,0.000000,2,,0.000000
                """);
    }

    @Test
    void theReportStatesItsProvenanceAndEscapesText() throws IOException {
        publish(definition, false);

        assertThat(Files.readString(getResultFile("toy.md")))
                .containsIgnoringWhitespaces("| blind baseline | | 0.125 | – |")
                .contains("## Published, on ucf101-24", "Skipped supervision=person: the data has no person boxes")
                .contains("Points \\<b\\>fall\\</b\\> \\| a\\_b", "fewclicks run toy --data DIR", "fingerprint ")
                .contains("(../../figures/" + id + "/toy.png)")
                .doesNotContain(directory.toString(), "Synthetic");
        assertThat(Files.readString(getResultFile("toy.json"))).doesNotContain(directory.toString());
        assertThat(Files.readString(ReportPage.write(outputDirectory)))
                .contains("Points &lt;b&gt;fall", "verdict holds", "data:image/png;base64,")
                .doesNotContain("<b>fall", "http");
    }

    @Test
    void reuseRedrawsLabelsAndChartsButMeasuresANewConfiguration() throws IOException {
        publish(definition, false);
        String csv = Files.readString(getResultFile("toy.csv"));
        byte[] chart = Files.readAllBytes(getFigureFile("toy.png"));
        toy.study().trialCount.set(0);

        publish(definition, true);
        assertThat(getFigureFile("toy.png")).hasBinaryContent(chart);
        publish(
                definition
                        .replace("{x: stride,", "{x: stride, log-x: true, y-label: Up,")
                        .replace("Points", "Clicks"),
                true);
        assertThat(toy.study().trialCount).hasValue(0);
        assertThat(getResultFile("toy.csv")).hasContent(csv);
        assertThat(getResultFile("toy.md")).content().contains("Clicks");
        assertThat(Files.readAllBytes(getFigureFile("toy.png"))).isNotEqualTo(chart);

        for (String changed : List.of(
                definition + "settings: {noise: 1}",
                definition.replace("falling", "rising"),
                definition.replace("seeds: 2", "seeds: 1"))) {
            publish(definition, true);
            toy.study().trialCount.set(0);
            publish(changed, true);
            assertThat(toy.study().trialCount).hasPositiveValue();
        }
    }

    @Test
    void reuseMeasuresAgainOnlyForADifferenceWhoseIntervalIsNotStored() {
        String withDifference = definition.replace("{x: stride,", "{x: stride, gain-over: {supervision: box},");
        publish(definition, false);
        toy.study().trialCount.set(0);

        publish(withDifference, true);
        assertThat(toy.study().trialCount.getAndSet(0)).isPositive();
        publish(withDifference, true);
        publish(definition, true);
        assertThat(toy.study().trialCount).hasValue(0);
    }

    @Test
    void otherSettingsOrOtherDataNeverReplaceThePlainResults() throws IOException {
        publish(definition, false);
        Map<Path, byte[]> plain = new HashMap<>();
        for (Path file : List.of(
                getResultFile("toy.json"),
                getResultFile("toy.csv"),
                getResultFile("toy.md"),
                getFigureFile("toy.png"))) {
            plain.put(file, Files.readAllBytes(file));
        }

        publish(definition, false, "stride=2");
        writeLabels(10);
        publish(definition, true);

        plain.forEach((file, bytes) -> assertThat(file).hasBinaryContent(bytes));
        assertThat(getResultFile("toy+stride=2.md")).content().contains("--set stride=2");
        assertThat(getResultFile("")).isDirectoryContaining("glob:**/toy+data=*.csv");
    }

    @Test
    void realFramesGetANameThatGitIgnoresAndNoLink() throws IOException {
        publish("metrics: hours\npicture: timeline", false);
        assertThat(getFigureFile("toy.png")).exists();

        publish("metrics: hours\npicture: strips", true);

        assertThat(getFigureFile("toy.frames.png")).exists();
        assertThat(getFigureFile("toy.png")).doesNotExist();
        assertThat(getResultFile("toy.md")).content().doesNotContain("png").contains("The first test video.");
        assertThat(Files.readAllLines(Path.of(".gitignore"))).contains("*.frames.png", "*.frames.pdf");
        Files.delete(getFigureFile("toy.frames.png"));
        publish("metrics: hours\npicture: strips", true);
        assertThat(getFigureFile("toy.frames.png")).exists();
    }

    @Test
    void damagedResultsAreNamedAndKept() throws IOException {
        publish(definition, false);
        String original = Files.readString(getResultFile("toy.json"));

        for (String damaged : List.of(
                "",
                "null",
                "{}",
                original.substring(0, 300),
                original.replace("\"Toy\"", "null"),
                original.replace("0.125", "null"),
                original.replaceFirst("\"skipped\" : \"\",", ""),
                original.replaceFirst("\"trainVideos\" : 1,", ""),
                original.replaceFirst("\"complete\" : true,", ""))) {
            Files.writeString(getResultFile("toy.json"), damaged);
            assertThatThrownBy(() -> publish(definition, true))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining("toy.json");
            assertThatThrownBy(() -> ReportPage.write(outputDirectory)).isInstanceOf(BadInputException.class);
            assertThat(getResultFile("toy.json")).hasContent(damaged);
        }
    }

    /** Each time with an empty cache, so that any trial that is needed runs. */
    private void publish(String text, boolean reuse, String... overrides) {
        toy.resolve(text);
        new ExperimentService(
                        new ExperimentService.Options(Optional.of(data), outputDirectory, reuse, false),
                        new Cache(directory.resolve("cache" + caches++)),
                        new PrintWriter(Writer.nullWriter()))
                .publish(toy.resolve(Optional.of(data), overrides));
    }

    private void writeLabels(int right) throws IOException {
        Files.writeString(
                data.resolve("boxes.csv"),
                "video,frame,label,x1,y1,x2,y2\na,0,run,1,1,9,9\nb,0,run,1,1,9,9\nc,0,run,1,1," + right + ",9\n");
    }

    private Path getResultFile(String name) {
        return outputDirectory.resolve("results").resolve(id).resolve(name);
    }

    private Path getFigureFile(String name) {
        return outputDirectory.resolve("figures").resolve(id).resolve(name);
    }
}
