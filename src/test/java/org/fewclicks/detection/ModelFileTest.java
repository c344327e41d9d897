package org.fewclicks.detection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.fewclicks.annotation.Detection;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.Parallel;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.chunk.ChunkFixtures;
import org.fewclicks.dataset.DataSettings;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.dataset.Datasets;
import org.fewclicks.dataset.DemoSize;
import org.fewclicks.dataset.EvaluationSplit;
import org.fewclicks.evaluation.Evaluation;
import org.fewclicks.evaluation.Metric;
import org.fewclicks.experiment.ExperimentFixture;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;
import org.fewclicks.nn.pretrained.FakeBackbone;
import org.fewclicks.nn.pretrained.PretrainedModel;
import org.fewclicks.video.Video;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

@Tag("slow")
class ModelFileTest {
    /** Trained on the small demo set with 8 Gaussians. Users have such files, so it is never written again. */
    private static final Path FORMAT_1_MODEL = Path.of("src/test/resources/models/format-1.model");

    private static final ModelProvenance PROVENANCE = new ModelProvenance("0.1.0", 20, 24, 1, "74ad50df21dd");

    @TempDir
    private Path directory;

    @Test
    void aReleasedModelStillDetectsItsActions() {
        Dataset data = Datasets.open(
                Optional.empty(), new DataSettings(1, EvaluationSplit.TEST, DemoSize.SMALL), ExperimentFixture.CACHE);
        ActionDetector detector = ModelFile.read(FORMAT_1_MODEL, FakeBackbone::new);
        ActionDetector.InferenceContext context =
                new ActionDetector.InferenceContext(Optional.empty(), 0, ExperimentFixture.CACHE, true);

        List<Detection> detections =
                Parallel.map(data.test(), sample -> detector.detect(sample.video(), context)).stream()
                        .flatMap(List::stream)
                        .toList();

        List<String> names =
                data.test().stream().map(sample -> sample.video().name()).toList();
        assertThat(detector.getLabels()).isEqualTo(data.classes());
        assertThat(new Evaluation(names, data.listTestTruth(), detections)
                        .measure(Metric.parse("video-map@0.2"))
                        .value())
                .isGreaterThan(0.7);
    }

    @Test
    void aReleasedModelKeepsAllItsWeightsWhenItIsWrittenAgain() throws IOException {
        ModelFile.write(directory.resolve("copy"), ModelFile.read(FORMAT_1_MODEL, FakeBackbone::new), PROVENANCE);

        assertThat(readEntry(directory.resolve("copy"), "weights.bin"))
                .startsWith(readEntry(FORMAT_1_MODEL, "weights.bin"));
        ObjectNode original = (ObjectNode) new JsonMapper().readTree(readEntry(FORMAT_1_MODEL, "model.json"));
        ObjectNode copy = (ObjectNode) new JsonMapper().readTree(readEntry(directory.resolve("copy"), "model.json"));
        assertThat(copy.retain(original.propertyNames())).isEqualTo(original.put("format", 2));
        assertThat(ModelFile.read(directory.resolve("copy"), FakeBackbone::new)
                        .getThresholds()
                        .values())
                .containsOnly(0.3);
    }

    @Test
    void theTrainingFingerprintEqualsThatOfTheFirstRelease() {
        Video video = new Video("clip", Path.of("clip"), new Size(64, 48), 10, CacheKey.ofCanonical("video"));
        List<FramePoint> points = List.of(new FramePoint(3, new Point(5, 6.5)));
        List<WeakAnnotation> annotations = List.of(
                new WeakAnnotation(
                        "wave",
                        points,
                        Optional.of(Tube.still(3, 4, new Box(1, 2, 30.5, 40))),
                        Optional.of(new FrameInterval(3, 4))),
                new WeakAnnotation("jump", points, Optional.empty(), Optional.empty()));
        assertThat(new TrainingVideo(video, annotations).computeFingerprint().toShortHex())
                .isEqualTo("592c380d9614");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "format" : 1           | "format" : 3          | later fewclicks
            "needsPersons" : false | "needsPersons" : true | network parameters, expected 0
            "NOTHING"              | "GRID"                | actionness weights, expected
            "DIS"                  | "dis"                 | damaged
            "jump",                | ''                    | 4 class classifiers, expected 3
            "steps" : 6            | "steps" : -6          | damaged
            """)
    void aHeaderThatDoesNotMatchItsWeightsIsRejected(String original, String replacement, String cause)
            throws IOException {
        Path file = editHeader(FORMAT_1_MODEL, original, replacement);

        assertThatThrownBy(() -> ModelFile.read(file, FakeBackbone::new))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("edited", cause);
    }

    @ParameterizedTest
    @EnumSource(names = {"NOTHING", "TOKENS", "MOTION", "ACTOR_HEAD"})
    void aModelWithABackboneDetectsTheSameAfterARoundTripInFormat2(Ablation without) throws IOException {
        ActionDetector detector = trainWithBackbone(without);
        Path file = directory.resolve("model");
        ActionDetector.InferenceContext context =
                new ActionDetector.InferenceContext(Optional.empty(), 0, ChunkFixtures.CACHE, false);

        ModelFile.write(file, detector, PROVENANCE);

        assertThat(new String(readEntry(file, "model.json"), UTF_8))
                .contains(
                        "\"format\" : 2",
                        PretrainedModel.DINOV2_SMALL.sha256(),
                        PretrainedModel.DETR_RESNET_50.sha256());
        assertThat(ModelFile.read(file, FakeBackbone::new).detect(ChunkFixtures.VIDEO, context))
                .isNotEmpty()
                .usingRecursiveComparison()
                .isEqualTo(detector.detect(ChunkFixtures.VIDEO, context));
    }

    @Test
    void aModelOfOtherPretrainedWeightsIsRefusedBeforeTheyAreLoaded() throws IOException {
        ModelFile.write(directory.resolve("model"), trainWithBackbone(Ablation.NOTHING), PROVENANCE);
        String otherHash = "0".repeat(64);
        Path file = editHeader(directory.resolve("model"), PretrainedModel.DINOV2_SMALL.sha256(), otherHash);

        assertThatThrownBy(() -> ModelFile.read(file, () -> fail("the backbone was loaded")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(otherHash, PretrainedModel.DINOV2_SMALL.sha256(), "train it again");
    }

    @Test
    void aFormat1ModelNeedsNoBackbone() {
        assertThat(ModelFile.read(FORMAT_1_MODEL, () -> fail("the backbone was loaded"))
                        .usesBackbone())
                .isFalse();
    }

    private static ActionDetector trainWithBackbone(Ablation without) {
        DetectorSettings base = ChunkFixtures.SETTINGS;
        return ChunkFixtures.createBackboneTrainer(
                        new DetectorSettings(without, base.networkSteps(), base.trajectories(), base.fisher()), 1)
                .train(ChunkFixtures.BOXED_VIDEOS, Optional.empty());
    }

    private Path editHeader(Path model, String original, String replacement) throws IOException {
        Path file = directory.resolve("edited");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            zip.putNextEntry(new ZipEntry("model.json"));
            zip.write(new String(readEntry(model, "model.json"), UTF_8)
                    .replace(original, replacement)
                    .getBytes(UTF_8));
            zip.putNextEntry(new ZipEntry("weights.bin"));
            zip.write(readEntry(model, "weights.bin"));
        }
        return file;
    }

    private static byte[] readEntry(Path file, String name) throws IOException {
        try (ZipFile zip = new ZipFile(file.toFile())) {
            return zip.getInputStream(zip.getEntry(name)).readAllBytes();
        }
    }
}
