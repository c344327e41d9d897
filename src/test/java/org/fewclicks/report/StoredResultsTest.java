package org.fewclicks.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.fewclicks.experiment.ExperimentRegistry;
import org.fewclicks.experiment.ExperimentRegistry.ExperimentFile;
import org.fewclicks.experiment.ResolvedExperiment;
import org.fewclicks.experiment.Results;
import org.fewclicks.study.Studies;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class StoredResultsTest {
    @Test
    void resultsOfTheFirstReleaseAreReadAndWrittenUnchanged() throws IOException {
        Path file = Path.of("src/test/resources/released/results.json");

        assertThat(ResultsJson.format(ResultsJson.read(file))).isEqualTo(Files.readString(file));
    }

    /** Each data set is given with the empty directories by which it is identified; the demo set needs none. */
    @ParameterizedTest
    @CsvSource({
        "demo, ''",
        "jhmdb, puppet_mask",
        "jhmdb-splits1-2-3, puppet_mask",
        "davis2016, JPEGImages/480p ImageSets"
    })
    void everyStoredResultCanBeReused(String dataset, String subdirectories, @TempDir Path directory)
            throws IOException {
        for (String name : subdirectories.split(" ", -1)) {
            Files.createDirectories(directory.resolve(name));
        }
        Optional<Path> data = subdirectories.isEmpty() ? Optional.empty() : Optional.of(directory);
        ExperimentRegistry registry = new ExperimentRegistry(List.of(Path.of("experiments")));

        assertThat(listJsonFiles(Path.of("results", dataset))).isNotEmpty().allSatisfy(file -> {
            Results stored = ResultsJson.read(file);
            List<String> arguments = List.of(stored.provenance().command().split(" "));
            List<String> overrides = arguments.stream()
                    .filter(argument -> argument.contains("="))
                    .toList();
            ExperimentFile definition = registry.find(arguments.get(2));
            ResolvedExperiment experiment = new ResolvedExperiment(definition, overrides, data, Studies.all());

            assertThat(experiment.reuse(stored))
                    .as("%s matches its definition", file)
                    .isPresent();
        });
    }

    @Test
    void everyStoredResultIsReadAndWrittenUnchanged() throws IOException {
        assertThat(listJsonFiles(Path.of("results")))
                .isNotEmpty()
                .allSatisfy(file ->
                        assertThat(ResultsJson.format(ResultsJson.read(file))).isEqualTo(Files.readString(file)));
    }

    @Test
    void resultsWithoutVideoIntervalsSayWhatTheirIntervalsCover() {
        Results results = ResultsJson.read(Path.of("src/test/resources/released/results.json"));

        assertThat(Markdown.render(ReportBuilder.build(results, Optional.empty())))
                .contains("95% intervals cover seeds only, not test videos", "no correction for multiplicity", " ± ");
        assertThat(ResultsCsv.format(results).lines().skip(1)).isNotEmpty().allMatch(line -> line.endsWith(","));
    }

    private static List<Path> listJsonFiles(Path directory) throws IOException {
        try (Stream<Path> files = Files.walk(directory)) {
            return files.filter(file -> file.toString().endsWith(".json")).toList();
        }
    }
}
