package org.fewclicks.study.activelabeling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.fewclicks.annotation.MaskInstance;
import org.fewclicks.base.BadInputException;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.dataset.Datasets;
import org.fewclicks.experiment.ExperimentFixture;
import org.fewclicks.experiment.Results;
import org.fewclicks.experiment.Verdict.Outcome;
import org.fewclicks.geometry.Mask;
import org.fewclicks.nn.InputSize;
import org.fewclicks.nn.pretrained.PretrainedModel;
import org.fewclicks.nn.pretrained.PretrainedUse;
import org.fewclicks.video.Video;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Checks that the studies' claims fail with corrupted labels, and that invalid budgets are rejected. */
@Tag("slow")
class SparseStudiesTest {
    @TempDir
    private Path directory = Path.of("");

    @Test
    void detectionFailsWhenTheOracleMislabels() throws IOException {
        String definition = writeDetectionExperiment();

        assertThat(runExperiment(definition, dataset -> dataset)).isEqualTo(Outcome.HOLDS);
        assertThat(runExperiment(definition, SparseStudiesTest::corruptTrainingMasks))
                .isEqualTo(Outcome.FAILS);
    }

    @Test
    void segmentationFailsWhenTheOracleMislabels() throws IOException {
        String definition = writeExperiment("sparse-segmentation", "j", 0.2);

        assertThat(runExperiment(definition, dataset -> dataset)).isEqualTo(Outcome.HOLDS);
        assertThat(runExperiment(definition, SparseStudiesTest::corruptTrainingMasks))
                .isEqualTo(Outcome.FAILS);
    }

    @Test
    @Tag("pretrained")
    void theBackboneImprovesOnTheSmallNetwork() throws IOException {
        for (List<String> run : List.of(
                List.of("sparse-labeling", "mask-frame-hit@0.5:0.95"), List.of("sparse-segmentation", "overall"))) {
            Path definition = Files.writeString(directory.resolve("backbone.yaml"), """
                    title: The backbone
                    source: A test
                    study: %1$s
                    settings: {start: 5, budget: 10, increment: 10, training-steps: 150, input-width: 32, input-height: 32}
                    sweep: [{pretrained: [default, none]}]
                    metrics: [%2$s]
                    """.formatted(run.toArray()));

            Results results = ExperimentFixture.of(definition.toString())
                    .withOverrides("demo=easy")
                    .run()
                    .results();

            assertThat(results.provenance().pretrainedModels()).containsExactly(PretrainedModel.DINOV2_SMALL.name());
            List<Double> scores = results.rows().stream()
                    .map(row -> row.summarize(run.get(1)).orElseThrow().mean())
                    .toList();
            assertThat(scores.getFirst()).as(run.getFirst()).isGreaterThan(scores.getLast());
        }
    }

    @Test
    void theDetectorTrainsWithoutMasks() throws IOException {
        assertThat(runExperiment(writeDetectionExperiment(), dataset -> withMasks(dataset, "boxes", Optional.empty())))
                .isEqualTo(Outcome.HOLDS);
    }

    @Test
    void segmentationCollectsItsBudgetOfTrueMasksAndTheGivenFirstMasks() {
        Dataset dataset = Datasets.open(
                Optional.empty(), ExperimentFixture.of("asl-vos").resolve().getDataSettings(), ExperimentFixture.CACHE);
        SparseSegmentationStudy.Settings settings = new SparseSegmentationStudy.Settings(
                SparseSegmentationStudy.Segmenter.NETWORK,
                ActiveLearningSettings.createPublished(new BudgetSchedule(5, 5, 5, 2, 1, 1)),
                new InputSettings(new InputSize(48, 36), PretrainedUse.NONE, 1));

        List<MaskInstance> labels = new SparseSegmentationStudy()
                .open(dataset, ExperimentFixture.CACHE)
                .collectLabels(settings, 1)
                .orElseThrow()
                .masks();

        int trainingMaskCount = 0;
        int labeledMaskCount = 0;
        for (Video video : dataset.listVideos()) {
            boolean isTestVideo =
                    dataset.test().stream().anyMatch(sample -> sample.video().equals(video));
            List<MaskInstance> truth = dataset.readMasks(video);
            List<MaskInstance> labeled = labels.stream()
                    .filter(object -> object.video().equals(video.name()))
                    .toList();
            assertThat(labeled).hasSameSizeAs(truth);
            for (int i = 0; i < truth.size(); i++) {
                NavigableMap<Integer, Mask> masks = truth.get(i).masks();
                assertThat(masks).containsAllEntriesOf(labeled.get(i).masks());
                assertThat(labeled.get(i).masks())
                        .containsKey(masks.firstKey())
                        .hasSizeLessThanOrEqualTo(isTestVideo ? 1 : masks.size());
                trainingMaskCount += isTestVideo ? 0 : masks.size();
                labeledMaskCount += isTestVideo ? 0 : labeled.get(i).masks().size();
            }
        }
        assertThat(labeledMaskCount).isEqualTo(Math.round(0.05 * trainingMaskCount));
    }

    @Test
    void invalidBudgetsAreRejected() {
        for (String change : List.of("budget=0", "budget=101", "budget=0.1", "start=0.001")) {
            assertThatThrownBy(() -> ExperimentFixture.of("asl-scope")
                            .withOverrides(change)
                            .run())
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining(change.substring(0, change.indexOf('=')));
        }
    }

    @Test
    void anInputThatIsTooLargeForTheBackboneIsRejected() {
        InputSize size = new InputSize(260, 256);

        assertThatThrownBy(() -> new InputSettings(size, PretrainedUse.DEFAULT, 1))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("4160 patches, but at most 4096");
        assertThat(new InputSettings(size, PretrainedUse.NONE, 1).listPretrainedModels())
                .isEmpty();
    }

    /**
     * The threshold is ten times the prior baseline. With 12 test videos, the true score of about 0.5 varies by 0.2.
     */
    private String writeDetectionExperiment() throws IOException {
        return writeExperiment("sparse-labeling", "frame-map@0.2", 0.16);
    }

    private String writeExperiment(String study, String metric, double minScore) throws IOException {
        String text = String.join(
                "\n",
                "title: It learns",
                "source: A test",
                "study: " + study,
                "settings: {budget: 100, training-steps: 150, pretrained: none, input-width: 48, input-height: 36}",
                "metrics: [" + metric + "]",
                "claims: [{says: It learns, metric: " + metric + ", above: " + minScore + "}]");
        return Files.writeString(directory.resolve("learns.yaml"), text).toString();
    }

    private static Outcome runExperiment(String definition, UnaryOperator<Dataset> change) {
        return ExperimentFixture.of(definition)
                .withData(change)
                .computeVerdicts()
                .get(0)
                .outcome();
    }

    /** Replaces each training mask after an actor's first frame with a strip along the top of the frame. */
    private static Dataset corruptTrainingMasks(Dataset dataset) {
        List<Video> training =
                dataset.train().stream().map(Dataset.Sample::video).toList();
        return withMasks(
                dataset,
                "mislabeled",
                Optional.of(video -> dataset.readMasks(video).stream()
                        .map(actor -> training.contains(video) ? replaceWithStrip(actor, video) : actor)
                        .toList()));
    }

    private static MaskInstance replaceWithStrip(MaskInstance actor, Video video) {
        BitSet pixels = new BitSet();
        pixels.set(0, video.size().area() / 10);
        NavigableMap<Integer, Mask> masks = new TreeMap<>(actor.masks());
        masks.tailMap(masks.firstKey(), false).replaceAll((frame, mask) -> new Mask(video.size(), pixels));
        return new MaskInstance(actor.video(), actor.label(), actor.track(), masks);
    }

    private static Dataset withMasks(
            Dataset dataset, String change, Optional<Function<Video, List<MaskInstance>>> masks) {
        return new Dataset(
                dataset.id(),
                dataset.title(),
                dataset.synthetic(),
                CacheKey.of(dataset.fingerprint(), change),
                dataset.classes(),
                dataset.train(),
                dataset.test(),
                masks,
                dataset.persons(),
                Optional.empty());
    }
}
