package org.fewclicks.experiment;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.dataset.Datasets;
import org.fewclicks.study.Studies;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Accuracy floors on real video: nine J-HMDB clips per class, with one seed. Each floor is 70 to 90% of the
 * measured score, which leaves a margin for another processor.
 */
@Tag("real")
class RealAccuracyTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            point-supervision | supervision: box                     | video-map@0.2 | 0.42
            point-supervision | supervision: point                   | video-map@0.2 | 0.41
            point-supervision | supervision: point                   | video-map@0.5 | 0.2
            point-supervision | supervision: point                   | mabo          | 0.56
            one-click         | method: ours-persons                 | video-map@0.5 | 0.55
            one-click         | method: ours, network-steps: 200     | video-map@0.5 | 0.4
            sparse-labeling   | selector: apu, budget: 3, effort: 0.4, pretrained: none | frame-hit@0.5 | 0.57
            fill-quality      | budget: 9                            | mean-iou      | 0.82
            """)
    void scoreReachesItsFloor(String study, String settings, String metric, double minScore, @TempDir Path directory)
            throws IOException {
        Files.writeString(directory.resolve("floor.yaml"), """
                title: Accuracy floor
                source: None
                study: %s
                settings: {videos-per-class: 9, %s}
                seeds: 1
                metrics: %s
                """.formatted(study, settings, metric));
        Optional<Path> jhmdb = Optional.of(Path.of(System.getProperty("fewclicks.data"), "jhmdb"));
        ResolvedExperiment experiment = new ResolvedExperiment(
                new ExperimentRegistry(List.of(directory)).find("floor"), List.of(), jhmdb, Studies.all());
        Cache cache = ExperimentFixture.CACHE;
        Dataset dataset = Datasets.open(jhmdb, experiment.getDataSettings(), cache);

        Results results =
                new ExperimentRunner(cache, cache).run(experiment, dataset).results();

        assertThat(results.rows().getFirst().summarize(metric).orElseThrow().mean())
                .isGreaterThanOrEqualTo(minScore);
    }
}
