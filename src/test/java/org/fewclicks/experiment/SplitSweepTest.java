package org.fewclicks.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.fewclicks.base.AtomicFiles;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.dataset.RenderedDatasetFixture;
import org.fewclicks.dataset.Ucf101Fixture;
import org.fewclicks.report.ExperimentService;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * On a small UCF101-24, in which split N tests on the first N videos. A video scores 0.2 above or below the level of its
 * supervision, in turn, so boxes score 0.69 + 0.2, 0.69 and 0.69 + 0.2 / 3.
 */
@Tag("slow")
class SplitSweepTest {
    private static final String DEFINITION = """
            metrics: video-map@0
            seeds: 2
            chart: {kind: bars, y: video-map@0}
            paper:
              - {dataset: jhmdb, rows: [{supervision: box, video-map@0: 0.1}]}
              - {dataset: ucf101-24, rows: [{supervision: box, video-map@0: 0.399}]}
            claims: {says: Boxes score, metric: video-map@0, of: {supervision: box}, above: 0}
            """;
    private static final String SWEEP = "sweep: {supervision: [box, person]}\n";
    private static final double MEAN = 0.69 + (0.2 + 0.2 / 3) / 3;

    private final ToyExperimentFixture toy;
    private final RenderedDatasetFixture data;
    private final Path outputDirectory;

    SplitSweepTest(@TempDir Path temporary) throws IOException {
        toy = new ToyExperimentFixture(temporary);
        data = RenderedDatasetFixture.create(temporary);
        outputDirectory = temporary.resolve("out");
        List<String> names =
                IntStream.range(0, 4).mapToObj(i -> "Diving/v_g0" + i + "_c01").toList();
        for (String name : names) {
            data.writeFrames("rgb-images/" + name, "00001");
        }
        Ucf101Fixture.writeMat(data.resolveFile("finalAnnots.mat"), names, 1);
        for (int split = 1; split <= 3; split++) {
            Files.write(data.resolveFile("splitfiles/testlist0" + split + ".txt"), names.subList(0, split));
            Files.write(data.resolveFile("splitfiles/trainlist0" + split + ".txt"), names.subList(split, 4));
        }
    }

    @Test
    void writesEachSplitAndTheirMeanAndTestsClaimsOnTheMean() throws IOException {
        ResolvedExperiment plan = resolve(SWEEP, "split=1,2,3");
        createService(false, data.cache()).publish(plan);

        Path results = outputDirectory.resolve("results/ucf101-24-1-splits1-2-3");
        assertThat(Files.readAllLines(results.resolve("toy+split=1,2,3.csv")))
                .map(line -> line.substring(0, line.lastIndexOf(',')))
                .containsExactly(
                        "supervision,split,metric,mean,ci95,seeds,paper",
                        "box,1,video-map@0,0.890000,0.000000,2,",
                        "box,2,video-map@0,0.690000,0.000000,2,",
                        "box,3,video-map@0,0.756667,0.000000,2,",
                        "box,mean,video-map@0,0.778889,0.000000,2,0.399 (ucf101-24)");
        assertThat(results.resolve("toy+split=1,2,3.md"))
                .content()
                .contains("mean over the 3 splits", "0.779", "## Split 3", "0.757", "Published, on ucf101-24")
                .containsOnlyOnce("Skipped supervision=person");
        Verdict verdict = new ExperimentRunner(data.cache(), data.cache())
                .run(plan, createService(false, data.cache()).openDataset(plan))
                .results()
                .verdicts()
                .getFirst();
        assertThat(verdict.complete()).isTrue();
        assertThat(verdict.evidence())
                .singleElement()
                .satisfies(evidence -> assertThat(evidence.value()).isCloseTo(MEAN, within(1e-9)));
        assertThat(Files.readAllLines(results.resolve("toy+split=1,2,3.csv")).getLast())
                .endsWith(String.format(
                        Locale.ROOT, ",%.6f", verdict.evidence().getFirst().high() - MEAN));
    }

    @Test
    void theClipsOfAGroupShareTheirSource() {
        Dataset split = createService(false, data.cache())
                .openDataset(resolve(SWEEP, "split=2"))
                .getFirst();

        assertThat(split.test()).map(Dataset.Sample::source).containsExactly("Diving/v_g00", "Diving/v_g01");
    }

    @Test
    void aVideoHasTheSameBootstrapCountInEverySplit() {
        List<Dataset> splits = createService(false, data.cache()).openDataset(resolve(SWEEP, "split=2,3"));
        Dataset reversed = withTestVideos(splits.get(1), splits.get(1).test().reversed());
        List<Dataset> all = List.of(splits.get(0), reversed);

        for (int draw = 0; draw < 20; draw++) {
            int[] counts = Bootstrap.Population.of(reversed, all).drawCounts(draw);
            assertThat(Arrays.stream(counts).sum()).isEqualTo(3);
            assertThat(Bootstrap.Population.of(splits.get(0), all).drawCounts(draw))
                    .containsExactly(counts[2], counts[1]);
        }
    }

    @Test
    void clusterTasksCoverEverySplitAndReuseMeasuresNothing() {
        ResolvedExperiment plan = resolve(SWEEP, "split=1,2,3");
        ExperimentService service = createService(false, data.cache());
        // The draws of a run on one split resample other videos, so they must not count as finished.
        service.publish(resolve(SWEEP));
        TaskGraph graph = new TaskGraph(List.of(plan), service::openDataset, data.cache(), 1);
        List<TaskGraph.ClusterTask> tasks = graph.listPendingGroups().getFirst().tasks();
        assertThat(tasks).hasSize(6);
        tasks.forEach(task -> task.action().run());
        assertThat(graph.listPendingGroups()).isEmpty();

        toy.study().trialCount.set(0);
        service.publish(plan);
        createService(true, new Cache(outputDirectory.resolve("empty-cache"))).publish(plan);
        assertThat(toy.study().trialCount).hasValue(0);
    }

    @Test
    void aDefinitionListsTheSplitsInItsSettingsOrInEveryBlock() {
        String question = resolve(SWEEP, "split=3,2,1").computeConfigurationHash();
        assertThat(resolve(SWEEP + "settings: {split: [1, 2, 3]}").computeConfigurationHash())
                .isEqualTo(question);
        assertThat(resolve("sweep: {supervision: [box, person], split: [1, 2, 3]}")
                        .computeConfigurationHash())
                .isEqualTo(question)
                .isNotEqualTo(resolve(SWEEP, "split=1,2").computeConfigurationHash());
        assertThat(resolve(SWEEP + "settings: {split: [1, 2, 3]}", "split=2")
                        .getDatasetIdentity()
                        .id())
                .isEqualTo("ucf101-24-1-split2");
        assertThatThrownBy(() -> resolve("sweep: [{supervision: box, split: [1, 2]}, {supervision: point}]"))
                .hasMessageContaining("every block must have split=1,2");
    }

    @Test
    void aPartialCopyAndASubsetGetTheOverridesOfTheirDataSet() {
        ResolvedExperiment plan = resolve(SWEEP + "datasets: {ucf101-24: {seeds: 7}}", "videos-per-class=2");
        assertThat(plan.getSeedCount()).isEqualTo(7);
        assertThat(plan.getDatasetIdentity().id()).isEqualTo("ucf101-24-1-subset2");
    }

    @Test
    void aDryRunChecksTheFilesOfEverySplit() throws IOException {
        Files.delete(data.resolveFile("splitfiles/testlist03.txt"));
        assertThatThrownBy(() -> createService(false, data.cache()).preview(resolve(SWEEP, "split=1,2,3")))
                .hasMessageContaining("testlist03.txt: no such file");
    }

    private ResolvedExperiment resolve(String sweep, String... sets) {
        AtomicFiles.writeString(toy.getFile(), ToyExperimentFixture.HEADER + DEFINITION + sweep);
        return toy.resolve(Optional.of(data.root()), sets);
    }

    private ExperimentService createService(boolean reuse, Cache cache) {
        return new ExperimentService(
                new ExperimentService.Options(Optional.of(data.root()), outputDirectory, reuse, false),
                cache,
                new PrintWriter(Writer.nullWriter()));
    }

    private static Dataset withTestVideos(Dataset dataset, List<Dataset.Sample> test) {
        return new Dataset(
                dataset.id(),
                dataset.title(),
                dataset.synthetic(),
                dataset.fingerprint(),
                dataset.classes(),
                dataset.train(),
                test,
                dataset.masks(),
                dataset.persons(),
                dataset.proposals());
    }
}
