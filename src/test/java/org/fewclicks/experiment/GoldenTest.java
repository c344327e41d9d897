package org.fewclicks.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.fewclicks.base.AtomicFiles;
import org.fewclicks.report.figure.Figure;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Every shipped experiment reproduces its golden file on the easy demo set, and renders its figure. */
@Tag("slow")
class GoldenTest {
    private static final boolean REWRITE =
            System.getProperty("fewclicks.golden", "").equals("rewrite");
    private static final String NAME_PATTERN = System.getProperty("fewclicks.only", "");

    /** Applies the rules for another processor, to test the tolerances with a restricted instruction set. */
    private static final boolean OTHER_CPU = Boolean.getBoolean("fewclicks.other-cpu");

    private static final String PRETRAINED_EXPERIMENT = "one-click-pretrained";

    @TestFactory
    Stream<DynamicTest> everyExperimentReproducesItsGoldenFile() {
        return ExperimentFixture.REGISTRY.listNames().stream()
                .filter(name -> !name.equals(PRETRAINED_EXPERIMENT))
                .filter(name -> NAME_PATTERN.isEmpty() || name.matches(NAME_PATTERN))
                .map(name -> dynamicTest(name, () -> checkExperiment(name, List.of())));
    }

    @Test
    @Tag("pretrained")
    void thePretrainedCellsReproduceTheirGoldenFile() throws IOException {
        checkExperiment(
                PRETRAINED_EXPERIMENT,
                List.of("pretrained=default", "method=ours-pretrained", "without=nothing,motion,object-detector"));
    }

    static Path getGoldenFile(String experiment) {
        return Path.of("src/test/resources/golden", experiment + ".tsv");
    }

    private static void checkExperiment(String name, List<String> overrides) throws IOException {
        ExperimentFixture fixture =
                ExperimentFixture.of(name).withOverrides("demo=easy").withOverrides(overrides.toArray(String[]::new));
        ResolvedExperiment experiment = fixture.resolve();
        ExperimentRunner.Run run = fixture.run();
        GoldenFile actual = GoldenFile.of(run.results());

        Path file = getGoldenFile(name);
        if (REWRITE) {
            Results allSeeds = fixture.withOverrides("seeds=" + GoldenTolerances.SEED_COUNT)
                    .run()
                    .results();
            AtomicFiles.writeString(
                    file,
                    actual.withTolerances(GoldenTolerances.compute(GoldenFile.listSeedValues(allSeeds)))
                            .format());
        }
        assertThat(file).as("run 'make golden' to store %s", name).exists();
        assertThat(GoldenFile.parse(Files.readString(file))
                        .findDifferences(
                                OTHER_CPU ? new GoldenFile("other", actual.rows(), actual.verdicts()) : actual,
                                ExperimentFixture.trainsNetworks(name)))
                .as("%s; if the change is intended, run 'make golden'", name)
                .isEmpty();
        if (experiment.getPictureName().isPresent() || !experiment.getCharts().isEmpty()) {
            assertThat(Figure.of(experiment, run).map(Figure::toPng))
                    .as("the figure of %s", name)
                    .isPresent();
        }
    }
}
