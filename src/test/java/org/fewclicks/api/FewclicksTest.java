package org.fewclicks.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.ZipFile;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.PointInstance;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.ProgressListener;
import org.fewclicks.chunk.ChunkFixtures;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Point;
import org.fewclicks.labeling.propagation.SpriteVideo;
import org.fewclicks.nn.pretrained.PretrainedSource;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** In-memory training and cancellation, on a video of a moving sprite. */
@Tag("slow")
class FewclicksTest {
    private static final SpriteVideo SPRITE = SpriteVideo.createOscillating(40);
    private static final TrainOptions OPTIONS = TrainOptions.DEFAULT.withSettings(ChunkFixtures.SETTINGS);
    private static final AnnotationSet ANNOTATIONS = AnnotationSet.of(
            List.of(new Instance("clip", "swing", "0", SPRITE.getGroundTruth())), List.of(), List.of());

    @TempDir
    private Path directory;

    private final List<String> warnings = new ArrayList<>();

    /** Cancels after {@code stepCount} steps of {@code stage}, and records the last count of each stage. */
    private record CancellingListener(String stage, long stepCount, Map<String, Long> completedCounts)
            implements ProgressListener {
        CancellingListener(String stage, long stepCount) {
            this(stage, stepCount, new ConcurrentHashMap<>());
        }

        @Override
        public void onProgress(String currentStage, long completedCount, long totalCount) {
            completedCounts.put(currentStage, completedCount);
        }

        @Override
        public boolean isCancelled() {
            return completedCounts.getOrDefault(stage, -1L) >= stepCount;
        }
    }

    @Test
    void aModelInMemoryDetectsTheSameAsItsFile() throws IOException {
        Path videos = writeVideos();
        Fewclicks api = createApi();
        TrainedModel model = api.train(videos, ANNOTATIONS, OPTIONS.withSeed(7));
        List<Detection> detections = api.detect(videos, model, DetectOptions.DEFAULT);

        assertThat(model.getSummary())
                .extracting(Fewclicks.Trained::labels, Fewclicks.Trained::videos, Fewclicks.Trained::quality)
                .containsExactly(List.of("swing"), 1, Optional.empty());
        assertThat(detections.getFirst().instance().tube().iou(SPRITE.getGroundTruth()))
                .isGreaterThan(0.5);

        Path file = directory.resolve("swing.model");
        model.write(file);
        assertThat(api.detect(videos, file, directory.resolve("found.csv"), DetectOptions.DEFAULT))
                .usingRecursiveComparison()
                .isEqualTo(detections);
        try (ZipFile zip = new ZipFile(file.toFile())) {
            assertThat(new String(zip.getInputStream(zip.getEntry("model.json")).readAllBytes(), UTF_8))
                    .contains("\"seed\" : 7", "\"networkSteps\" : " + ChunkFixtures.SETTINGS.networkSteps());
        }

        Files.writeString(videos.resolve("damaged.mp4"), "not a video");
        assertThat(api.detect(videos, model, DetectOptions.DEFAULT)).hasSameSizeAs(detections);
        assertThat(warnings).singleElement().asString().contains("damaged.mp4");
    }

    @Test
    void cancelledTrainingStopsAtTheNextStepAndCachesNoPartialNetwork() {
        CancellingListener listener = new CancellingListener("Training", 3);
        Path videos = writeVideos();

        assertThatThrownBy(() -> createApi().withProgressListener(listener).train(videos, ANNOTATIONS, OPTIONS))
                .isInstanceOf(CancellationException.class);

        assertThat(listener.completedCounts).containsEntry("Training", 3L);
        assertThat(directory.resolve("cache/trajectories")).isNotEmptyDirectory();
        assertThat(directory.resolve("cache/networks")).doesNotExist();
    }

    @Test
    void cancelledDetectionWritesNoFile() throws IOException {
        Path videos = writeVideos();
        Files.copy(videos.resolve("clip.mp4"), videos.resolve("copy.mp4"));
        Path out = directory.resolve("found.csv");
        Path model = Path.of("src/test/resources/models/format-1.model");
        Fewclicks api = createApi().withProgressListener(new CancellingListener("Detecting", 0));

        assertThatThrownBy(() -> api.detect(videos, model, out, DetectOptions.DEFAULT))
                .isInstanceOf(CancellationException.class);

        assertThat(out).doesNotExist();
    }

    @Test
    void annotationsInMemoryAreValidatedAgainstTheVideos() {
        Path videos = writeVideos();
        assertThatThrownBy(() -> createApi().train(videos, createPoint("clip", 400), OPTIONS))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("400");
        assertThatThrownBy(() -> createApi().train(videos, createPoint("missing", 1), OPTIONS))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("missing");
        assertThatThrownBy(() -> createApi().train(videos, AnnotationSet.EMPTY, OPTIONS))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("no points or boxes");
    }

    private static AnnotationSet createPoint(String video, int frame) {
        List<FramePoint> points = List.of(new FramePoint(frame, new Point(50, 50)));
        return AnnotationSet.of(List.of(), List.of(new PointInstance(video, "swing", "0", points)), List.of());
    }

    private Fewclicks createApi() {
        return new Fewclicks(directory.resolve("cache"), warnings::add).withPretrained(PretrainedSource.NONE);
    }

    private Path writeVideos() {
        SPRITE.write(directory.resolve("videos/clip.mp4"));
        return directory.resolve("videos");
    }
}
