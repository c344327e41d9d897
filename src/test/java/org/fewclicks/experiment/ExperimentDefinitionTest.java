package org.fewclicks.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.Version;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExperimentDefinitionTest {
    private static final String SWEEP = """
            metrics: [video-map@0.2, auc@0.1..0.3]
            sweep:
              - {supervision: box}
              - {supervision: Point, stride: [1, 5.0], noise: [0, 1e1]}
            """;

    private ToyExperimentFixture toy;

    @BeforeEach
    void createFixture(@TempDir Path directory) {
        toy = new ToyExperimentFixture(directory);
    }

    @Test
    void aBlockExpandsToEveryNormalizedCombination() {
        ResolvedExperiment experiment = toy.resolve(SWEEP);

        assertThat(experiment.getCells())
                .map(Cell::toString)
                .containsExactly(
                        "supervision=box",
                        "supervision=point stride=1 noise=0",
                        "supervision=point stride=1 noise=10",
                        "supervision=point stride=5 noise=0",
                        "supervision=point stride=5 noise=10");
        assertThat(experiment.getMetrics()).containsExactly("video-map@0.2", "auc@0.1", "auc@0.2", "auc@0.3");
        assertThat(experiment.getSeedCount()).isEqualTo(3);
        assertThat(experiment.getName()).isEqualTo("toy");
    }

    @Test
    void laterSourcesWin() {
        assertThat(toy.resolve("metrics: hours").getSharedSettings())
                .containsEntry("stride", "1")
                .containsEntry("side-by-side", "false");
        assertThat(toy.resolve("metrics: hours", "preset=paper").getSharedSettings())
                .containsEntry("stride", "2");
        String definition = "metrics: hours\nsettings: {stride: 3}\n";
        assertThat(toy.resolve(definition, "preset=paper").getSharedSettings()).containsEntry("stride", "3");
        assertThat(toy.resolve(definition + "sweep: {stride: 4}").getSharedSettings())
                .containsEntry("stride", "4");
        assertThat(toy.resolve(definition + "sweep: {stride: 4}", "stride=5").getSharedSettings())
                .containsEntry("stride", "5");
    }

    @Test
    void setReplacesASweptKeyAndSweepsAnother() {
        ResolvedExperiment experiment = toy.resolve(SWEEP, "stride=7", "noise = 2.50", "jitter=[0, 0.1]", "seeds=1");

        assertThat(experiment.getCells())
                .map(Cell::toString)
                .containsExactly(
                        "supervision=box jitter=0",
                        "supervision=box jitter=0.1",
                        "supervision=point stride=7 noise=2.5 jitter=0",
                        "supervision=point stride=7 noise=2.5 jitter=0.1");
        assertThat(experiment.getName()).isEqualTo("toy+jitter=0,0.1+noise=2.5+seeds=1+stride=7");
    }

    @Test
    void aDataSetMayReplaceKeys() {
        assertThat(toy.resolve(SWEEP + "datasets: {demo: {seeds: 5}, jhmdb: {seeds: 7}}")
                        .getSeedCount())
                .isEqualTo(5);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            seed: 3                                              | unknown key 'seed'; did you mean 'seeds'?
            title: Again                                         | title is given twice, first on line 1
            seeds: 0                                             | seeds must be between 1 and 1000, not 0
            seeds: 2.5                                           | seeds must be a whole number
            settings: {strid: 2}                                 | unknown setting 'strid'; did you mean 'stride'?
            settings: {stride: 0}                                | stride must be between 1 and 1000, not 0
            settings: {noise: .nan}                              | noise must be a number
            settings: {noise: [1, 2]}                            | belongs under 'sweep'
            settings: {supervision: pont}                        | did you mean 'point'?
            settings: {side-by-side: 2}                          | must be true or false
            settings: stride                                     | settings must hold 'key: value' pairs
            settings: {noise: 1]                                 | not YAML
            table: {columns: nois}                               | did you mean 'noise'?
            picture: strip                                       | did you mean 'strips'?
            chart: {x: stride, y: auc@0.9}                       | unknown metric 'auc@0.9'
            chart: {x: supervision, y: auc}                      | use 'kind: bars'
            chart: {kind: bars, y: auc, log-x: true}             | unknown key 'log-x'
            chart: {x: stride, y: auc, where: {stride: 2}}       | no cell of the sweep has stride 2
            claims: {says: x, metric: auc}                       | exactly one of
            claims: {says: x, metric: auc, within: 1}            | 'from' is missing
            claims: {says: x, metric: auc, above: 1, from: 1}    | 'from' does not go with 'above'
            claims: {says: x, metric: auc, rising: stride, of: {stride: 1}} | nothing to compare
            paper: {dataset: d, rows: {stride: [1, 5], auc@0.1: [1, 2, 3]}} | stride has 2 values, where its row needs 3
            paper: {dataset: d, rows: {stride: [1, 5], auc@0.1: 1}}         | auc@0.1 has 1 values
            paper: {dataset: d, rows: {auk@0.1: 1}}              | did you mean 'auc'?
            paper: {dataset: d, rows: {auc@0.1: 39.9%}}          | must be a number
            datasets: {other: {seeds: -1}}                       | seeds must be between
            """)
    void anErrorNamesItsLineAndCause(String line, String cause) {
        assertThatThrownBy(() -> toy.resolve(SWEEP + line))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith(toy.getFile() + ":8: ")
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            stride        | expected KEY=VALUE
            stride=0      | stride must be between
            stride=1,,2   | must be a whole number
            sead=1        | did you mean 'seeds'?
            seeds=1,2     | seeds must be a whole number
            demo=full,small | cannot be swept
            split=1,4     | split must be
            split=4       | split must be between
            """)
    void anErrorInAnOptionNamesTheOption(String option, String cause) {
        assertThatThrownBy(() -> toy.resolve(SWEEP, option))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("--set " + option + ": ")
                .hasMessageContaining(cause);
    }

    @Test
    void inputBeyondTheLimitsIsRejected() {
        String values =
                IntStream.rangeClosed(1, 200).mapToObj(String::valueOf).collect(Collectors.joining(",", "[", "]"));
        assertThatThrownBy(() -> toy.resolve("metrics: hours\nsweep: {stride: " + values + ", noise: " + values + "}"))
                .hasMessageContaining("more than 10000 cells");
        assertThatThrownBy(() -> toy.resolve("metrics: auc@0.00001..1")).hasMessageContaining("1 to 1000 times");
        assertThatThrownBy(() -> toy.resolve("metrics: " + "[".repeat(500))).hasMessageContaining("Nesting Depth");
        assertThatThrownBy(() -> toy.resolve("#".repeat(1 << 20)))
                .hasMessageContaining("the limit for a definition is 1 MB");
    }

    @Test
    void aMutatedFileGivesAPlanOrAClearError() throws IOException {
        byte[] original = (ToyExperimentFixture.HEADER + SWEEP + """
                chart: {x: threshold, y: auc, reference: {supervision: box}}
                paper: [{dataset: d, rows: [{stride: [1, 5], auc@0.1: [0.1, null]}]}]
                claims: [{says: x, metric: auc, of: {noise: 10}, not-below: {noise: 0}, by: 0.1}]
                """).getBytes(StandardCharsets.UTF_8);
        SplittableRandom random = new SplittableRandom(1);
        int rejectedCount = 0;
        for (int round = 0; round < 400; round++) {
            byte[] mutated = original.clone();
            for (int edits = random.nextInt(1, 3); edits > 0; edits--) {
                mutated[random.nextInt(original.length)] =
                        round % 4 == 0 ? (byte) random.nextInt() : original[random.nextInt(original.length)];
            }
            Files.write(toy.getFile(), mutated);
            Throwable failure = catchThrowable(() -> toy.resolve(Optional.empty()));
            if (failure != null) {
                assertThat(failure).isInstanceOf(BadInputException.class).hasMessageStartingWith(toy.getFile() + ":");
                rejectedCount++;
            }
        }
        assertThat(rejectedCount).isBetween(200, 399);
    }

    @Test
    void anExternalFileWithARegisteredNameGetsASuffix() throws IOException {
        toy.resolve(SWEEP);
        ExperimentRegistry registry = new ExperimentRegistry(List.of(toy.directory()));
        Path copy = Files.copy(
                toy.getFile(),
                Files.createDirectory(toy.directory().resolve("other")).resolve("toy.yaml"));

        assertThat(registry.find(copy.toString()).name()).isEqualTo("toy");
        Files.writeString(copy, ToyExperimentFixture.HEADER);
        assertThat(registry.find(copy.toString()).name()).startsWith("toy+file=");
        assertThatThrownBy(() -> registry.find("tyo")).hasMessageContaining("did you mean 'toy'?");
        assertThat(registry.listExperiments())
                .containsExactly(new ExperimentRegistry.ExperimentSummary("toy", "Toy", "Nowhere", List.of()));
    }

    @Test
    void theVersionIsThatOfThePom() throws IOException {
        assertThat(Files.readString(Path.of("pom.xml")))
                .containsIgnoringWhitespaces("<artifactId>fewclicks</artifactId><version>" + Version.NUMBER + "<");
    }
}
