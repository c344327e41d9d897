package org.fewclicks.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.fewclicks.base.AtomicFiles;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.ExternalName;
import org.fewclicks.base.Preset;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.evaluation.Measure;
import org.fewclicks.experiment.Study.Trial;
import org.fewclicks.experiment.Study.TrialRunner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SeveralStudiesTest {
    private static final String MIXED = """
            sweep:
              - {name: point, stride: [1, 10]}
              - {name: apu, study: budgets, budget: [3, 30]}
              - {name: box, supervision: box}
            metrics: [video-map@0.2, hours]
            chart: {x: hours, y: video-map@0.2, log-x: true}
            claims: {says: x, metric: video-map@0.2, of: {name: box}, above: {study: budgets}}
            """;

    /** Scores a hundredth of its budget, which it spends in hours. */
    private static final class Budgets implements Study<Budgets.Settings> {
        record Settings(
                @ExternalName("budget") int budget,
                @ExternalName("noise") double noise) {}

        @Override
        public String getName() {
            return "budgets";
        }

        @Override
        public Settings getDefaults(Preset preset) {
            return new Settings(1, 0);
        }

        @Override
        public void checkMetric(String metric) {
            if (metric.equals("speed-up")) {
                throw new BadInputException("unknown metric");
            }
        }

        @Override
        public TrialRunner<Settings> open(Dataset data, Cache cache) {
            return new TrialRunner<>() {
                @Override
                public Trial run(Settings settings, int seed) {
                    return (Trial.Completed) metric -> new Measure.Fixed(
                            metric.equals("hours") ? settings.budget : (settings.budget - settings.noise) / 100);
                }

                @Override
                public Optional<Measure> measurePriorBaseline(String metric) {
                    return Optional.empty();
                }
            };
        }
    }

    private final ToyExperimentFixture toy;

    SeveralStudiesTest(@TempDir Path directory) {
        toy = new ToyExperimentFixture(directory);
    }

    @Test
    void eachBlockRunsOnItsOwnStudyAndSharesItsTrials() {
        toy.run(
                "sweep: {stride: [1, 10]}\nmetrics: [video-map@0.2, hours]\nclaims: {says: x, metric: video-map, above: 0}");
        toy.study().trialCount.set(0);

        Results results = toy.run(resolve(MIXED), "videos").results();

        assertThat(toy.study().trialCount)
                .as("only the seeds of the box cell are new")
                .hasValue(3);
        assertThat(results.rows())
                .map(row ->
                        row.cell() + ": " + row.summarize("hours").orElseThrow().mean())
                .containsExactly(
                        "name=point study=toy stride=1: 10.0",
                        "name=point study=toy stride=10: 1.0",
                        "name=apu study=budgets budget=3: 3.0",
                        "name=apu study=budgets budget=30: 30.0",
                        "name=box study=toy supervision=box: 100.0");
        assertThat(results.verdicts()).map(Verdict::outcome).containsExactly(Verdict.Outcome.HOLDS);
        assertThat(results.provenance().study()).isEqualTo("toy and budgets");
    }

    @Test
    void blockNamesDistinguishTheSeries() {
        ResolvedExperiment experiment = resolve(MIXED);

        assertThat(experiment.getCharts().get(0).series()).contains(List.of("name"));
    }

    @Test
    void aSettingReachesTheStudiesThatHaveIt() {
        ResolvedExperiment experiment = resolve(MIXED, "noise=2", "jitter=0,1");
        List<Results.Row> rows = toy.run(experiment, "videos").results().rows();

        assertThat(rows).hasSize(2 * 2 + 2 + 2);
        assertThat(rows.get(0).summarize("video-map@0.2").orElseThrow().mean()).isCloseTo(0.56, within(1e-9));
        assertThat(rows.get(4).summarize("video-map@0.2").orElseThrow().mean()).isCloseTo(0.01, within(1e-9));
        assertThat(experiment.getSharedSettings()).containsEntry("noise", "2").doesNotContainKeys("budget", "jitter");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            study: budgets, | study: budget,  | :6: unknown study 'budget'
            budget: [3, 30] | stride: 1       | :6: unknown setting 'stride'
            name: apu       | name: =1+1      | :6: a name is one word
            hours]          | speed-up]       | :8: study budgets: unknown metric
            {name: box}     | {name: boxes}   | :10: no cell of the sweep has name boxes
            """)
    void anErrorNamesItsLine(String valid, String invalid, String message) {
        assertThatThrownBy(() -> resolve(MIXED.replace(valid, invalid))).hasMessageContaining(message);
    }

    private ResolvedExperiment resolve(String definition, String... overrides) {
        AtomicFiles.writeString(toy.getFile(), ToyExperimentFixture.HEADER + definition);
        return new ResolvedExperiment(
                new ExperimentRegistry(List.of(toy.directory())).find("toy"),
                List.of(overrides),
                Optional.empty(),
                List.of(toy.study(), new Budgets()));
    }
}
