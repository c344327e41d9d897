package org.fewclicks.experiment;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.fewclicks.base.ShellWords;
import org.fewclicks.cache.CodeFingerprint;
import org.fewclicks.dataset.DataSettings;
import org.fewclicks.dataset.Datasets;
import org.fewclicks.study.external.OwnMethodGuide;
import org.fewclicks.study.oneclick.OneClickStudy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StalenessTest {
    private static final String DEFINITION = "metrics: [video-map@0.5]\nseeds: 1\n";

    private final ToyExperimentFixture toy;

    StalenessTest(@TempDir Path directory) {
        toy = new ToyExperimentFixture(directory);
    }

    @Test
    void aResultIsCurrentUntilItsDefinitionChanges() throws IOException {
        Results.RunProvenance stored =
                toy.run(DEFINITION, "stride=2,5", "demo=small").provenance();
        assertThat(findReasons(stored)).isEmpty();

        toy.resolve(DEFINITION + "about: Other words\ndatasets: {jhmdb: {seeds: 2}, dem: {seeds: 2}}\n");
        assertThat(findReasons(stored)).isEmpty();

        toy.resolve(DEFINITION + "datasets: {demo: {seeds: 2}}\n");
        assertThat(findReasons(stored)).containsExactly(Staleness.DEFINITION);

        Files.delete(toy.getFile());
        assertThat(findReasons(stored)).containsExactly(Staleness.NOT_RUNNABLE);
    }

    @Test
    void theCodeHashCoversReadersStatisticsAndImplementationsButNoRendering() {
        List<String> names =
                CodeFingerprint.listClassNames(Staleness.listCodeRoots(SweepKeys.of(List.of(new OneClickStudy()))))
                        .stream()
                        .map(name -> name.substring(name.lastIndexOf('/') + 1))
                        .toList();

        assertThat(names)
                .contains(
                        "JhmdbReader",
                        "Renderer",
                        "Decoder",
                        "SettingsBinder",
                        "SplitAggregator",
                        "Claim",
                        "ViterbiTracker",
                        "TokenActorDetector",
                        "AveragePrecision")
                .doesNotContain("ReportBuilder", "Figure", "RunCommand", "SparseLabelingStudy");
    }

    @Test
    void aSelectorScriptIsPartOfTheConfiguration() throws IOException {
        Path definition = OwnMethodGuide.saveBlock("yaml", 1, toy.directory().resolve("mine.yaml"));
        Path script = OwnMethodGuide.saveBlock("python", 1, toy.directory().resolve("it's mine.py"));
        String override = "selector-command=python3 \"" + script + "\"";
        ResolvedExperiment experiment = ExperimentFixture.of(definition.toString())
                .withOverrides(override)
                .resolve();
        String hash = experiment.computeConfigurationHash();

        assertThat(experiment.getName()).matches("mine\\+set=\\w{12}");
        assertThat(ShellWords.split(experiment.formatCommand())).endsWith("--set", override);
        assertThat(experiment.computeConfigurationHash()).isEqualTo(hash);
        Files.writeString(script, "pass");
        assertThat(experiment.computeConfigurationHash()).isNotEqualTo(hash);
    }

    @Test
    void theIdOfEachSplitFollowsFromThatOfTheRun() throws IOException {
        Optional<Path> data = Optional.of(toy.directory());
        Files.createDirectory(toy.directory().resolve("puppet_mask"));
        toy.resolve(DEFINITION);
        ResolvedExperiment experiment = toy.resolve(data, "split=1,3", "videos-per-class=4");

        for (DataSettings split : experiment.getDataSettingsPerSplit()) {
            assertThat(ExperimentInputs.getSplitId(
                            experiment.getDatasetIdentity().id(), split.split()))
                    .isEqualTo(Datasets.identify(data, split).id());
        }
    }

    private Set<Staleness> findReasons(Results.RunProvenance provenance) {
        return Staleness.find(provenance, new ExperimentRegistry(List.of(toy.directory())), List.of(toy.study()));
    }
}
