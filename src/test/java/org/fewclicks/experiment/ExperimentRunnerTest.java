package org.fewclicks.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import org.fewclicks.base.Parallel;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ExperimentRunnerTest {
    private static final String DEFINITION = """
            metrics: [video-map@0.2, hours]
            settings: {jitter: 0.1, side-by-side: true}
            sweep: [{supervision: [box, person]}, {supervision: point, stride: [1, 5]}]
            claims: {says: x, metric: video-map@0.2, falling: stride}
            """;

    @TempDir
    Path directory;

    @Test
    void onlyNewTrialsRun() {
        ToyExperimentFixture toy = new ToyExperimentFixture(directory);
        Results cold = toy.run(DEFINITION);
        assertThat(toy.study().trialCount.getAndSet(0)).isEqualTo(4 * 3);

        assertThat(toy.run(DEFINITION)).isEqualTo(cold);
        assertThat(toy.study().trialCount).hasValue(0);
        toy.run(DEFINITION, "stride=1,2");
        assertThat(toy.study().trialCount.getAndSet(0)).isEqualTo(3);
        toy.run(toy.resolve(DEFINITION), "other videos");
        assertThat(toy.study().trialCount).hasValue(4 * 3);
    }

    @Test
    void resultsDependOnNeitherThreadsNorWhatWasCached() {
        int threads = Parallel.getThreadCount();
        try {
            Parallel.setThreadCount(1);
            Results serial = new ToyExperimentFixture(directory.resolve("a")).run(DEFINITION);
            Parallel.setThreadCount(4);
            ToyExperimentFixture warmed = new ToyExperimentFixture(directory.resolve("b"));
            warmed.run(DEFINITION.replaceAll("claims.*", ""), "seeds=2");

            assertThat(warmed.run(DEFINITION)).isEqualTo(serial);
        } finally {
            Parallel.setThreadCount(threads);
        }
    }

    @Test
    void aSummaryIsTheStudentInterval() {
        SeedStatistics summary =
                SeedStatistics.of(List.of(1.0, 2.0, Double.NaN, 3.0)).orElseThrow();

        assertThat(summary.mean()).isEqualTo(2);
        assertThat(summary.seedCount()).isEqualTo(3);
        assertThat(summary.ci95()).isCloseTo(4.3027 / Math.sqrt(3), within(1e-4));
        assertThat(SeedStatistics.of(List.of(Double.NaN))).isEmpty();
    }

    @Test
    void theFixtureUsesTheGivenStudyAndData() {
        ToyExperimentFixture toy = new ToyExperimentFixture(directory);
        toy.resolve(DEFINITION);

        List<Verdict> verdicts = ExperimentFixture.of(toy.getFile().toString())
                .withStudy(toy.study())
                .withData(demo -> ToyStudy.createDataset("x"))
                .withOverrides("jitter=0")
                .computeVerdicts();

        assertThat(verdicts).map(Verdict::outcome).containsExactly(Verdict.Outcome.HOLDS);
        assertThat(toy.study().trialCount).hasValue(4);
    }
}
