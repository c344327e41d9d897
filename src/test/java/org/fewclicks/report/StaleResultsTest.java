package org.fewclicks.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.fewclicks.experiment.ExperimentRegistry;
import org.fewclicks.experiment.Results;
import org.fewclicks.experiment.ToyExperimentFixture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StaleResultsTest {
    @Test
    void onlyStaleResultsAreListed(@TempDir Path directory) throws IOException {
        ToyExperimentFixture toy = new ToyExperimentFixture(directory);
        Results results = toy.run("metrics: [video-map@0.5]\nseeds: 1\n", "stride=5");
        String json = ResultsJson.format(results);
        Path resultsDirectory = Files.createDirectories(directory.resolve("results/demo"));
        Files.writeString(resultsDirectory.resolve("current.json"), json);
        Files.writeString(resultsDirectory.resolve("damaged.json"), json.substring(0, 50));
        Files.writeString(
                resultsDirectory.resolve("old.json"),
                json.replace(results.provenance().codeHash(), "0123456789ab"));

        String text = PlainText.render(
                StaleResults.buildReport(directory, new ExperimentRegistry(List.of(directory)), List.of(toy.study())));

        assertThat(text.lines().skip(2))
                .containsExactly(
                        "demo/damaged  cannot read",
                        "demo/old      code         fewclicks run toy --set stride=5",
                        "",
                        "2 of 3 stored results are stale.");
    }
}
