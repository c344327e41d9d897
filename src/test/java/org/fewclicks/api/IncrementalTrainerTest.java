package org.fewclicks.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.ReviewItem;
import org.fewclicks.annotation.format.AnnotationExporter;
import org.fewclicks.annotation.format.AnnotationFormats;
import org.fewclicks.base.ProgressListener;
import org.fewclicks.cache.Cache;
import org.fewclicks.chunk.ChunkFixtures;
import org.fewclicks.dataset.AnnotatedVideo;
import org.fewclicks.dataset.VideoCollection;
import org.fewclicks.labeling.propagation.SpriteVideo;
import org.fewclicks.nn.pretrained.PretrainedSource;
import org.fewclicks.video.Video;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The loop of training, review and retraining, on videos of a moving sprite. */
@Tag("slow")
class IncrementalTrainerTest {
    private static final SpriteVideo SPRITE = SpriteVideo.createOscillating(40);
    private static final ProgressListener SILENT = (_, _, _) -> {};

    @TempDir
    private static Path directory;

    private static Fewclicks api;
    private static IncrementalTrainer trainer;
    private static List<Video> videos;
    private static TrainedModel model;

    @BeforeAll
    static void trainOnTheFirstVideo() {
        SPRITE.write(directory.resolve("videos/a.mp4"));
        SpriteVideo.createOscillating(44).write(directory.resolve("videos/b.mp4"));
        api = new Fewclicks(directory.resolve("cache"), _ -> {})
                .withPretrained(PretrainedSource.NONE)
                .withProgressListener(SILENT);
        VideoCollection collection =
                new VideoCollection(directory.resolve("videos"), new Cache(directory.resolve("cache")), _ -> {});
        videos = collection.openAll();
        trainer = api.createIncrementalTrainer(collection, TrainOptions.DEFAULT.withSettings(ChunkFixtures.SETTINGS));
        model = trainer.train(annotateVideos(createLabels("swing")), SILENT);
    }

    @Test
    void precomputationCachesTrajectoriesAndCanBeCancelled(@TempDir Path cacheDirectory) {
        IncrementalTrainer fresh = new IncrementalTrainer(
                TrainOptions.DEFAULT.withSettings(ChunkFixtures.SETTINGS),
                Optional.empty(),
                Optional.empty(),
                new Cache(cacheDirectory),
                _ -> {});
        ProgressListener cancelled = new ProgressListener() {
            @Override
            public void onProgress(String stage, long completedCount, long totalCount) {}

            @Override
            public boolean isCancelled() {
                return true;
            }
        };

        assertThatThrownBy(() -> fresh.precomputeVideo(videos.getFirst(), cancelled))
                .isInstanceOf(CancellationException.class);
        assertThat(cacheDirectory.resolve("trajectories")).doesNotExist();
        fresh.precomputeVideo(videos.getFirst(), SILENT);
        assertThat(cacheDirectory.resolve("trajectories")).isNotEmptyDirectory();
    }

    @Test
    void aModelFromAFileLearnsANewClassAndItsFileGivesTheScoresFromMemory() {
        Path file = directory.resolve("actions.model");
        model.write(file);
        TrainedModel retrained = trainer.retrain(api.readModel(file), annotateVideos(createLabels("rock")), SILENT);
        retrained.write(file);

        Detection inMemory =
                trainer.findEvents(retrained, videos, SILENT).detections().getFirst();
        Detection fromFile = api.findEvents(directory.resolve("videos"), file, Optional.empty(), DetectOptions.DEFAULT)
                .detections()
                .getFirst();
        assertThat(inMemory.instance().label()).isEqualTo("rock");
        assertThat(inMemory.instance().tube().iou(SPRITE.getGroundTruth())).isGreaterThan(0.5);
        assertThat(fromFile.instance()).isEqualTo(inMemory.instance());
        assertThat(fromFile.score()).isCloseTo(inMemory.score(), within(0.005));
    }

    @Test
    void theFilesOfRetrainedModelsShareTheirCachedFeatures() throws IOException {
        Path file = directory.resolve("shared.model");
        model.write(file);
        trainer.retrain(api.readModel(file), annotateVideos(createLabels("sway")), SILENT)
                .write(file);
        long entryCount = countCachedSketches();

        trainer.retrain(api.readModel(file), annotateVideos(createLabels("swing")), SILENT);

        assertThat(countCachedSketches()).isPositive().isEqualTo(entryCount);
    }

    @Test
    void theReportOfARetrainedModelSaysThatItsFoldsShareTheActorDetector() {
        AnnotationSet labels = createLabels("swing");
        AnnotationSet both = labels.concat(
                AnnotationSet.EMPTY.withTracks(List.of(findItem(model, labels).toClick("swing", "0", 20))));

        assertThat(trainer.retrain(model, annotateVideos(both), SILENT)
                        .getSummary()
                        .quality())
                .hasValueSatisfying(quality -> {
                    assertThat(quality.isActorDetectorShared()).isTrue();
                    assertThat(quality.videos()).isEqualTo(2);
                });
    }

    @Test
    void aRejectionSurvivesTheLabelFileAndLowersItsEventsScore() {
        AnnotationSet labels = createLabels("swing");
        TrainedModel before = trainer.retrain(model, annotateVideos(labels), SILENT);
        ReviewItem item = findItem(before, labels);
        Path file = directory.resolve("labels.csv");
        VideoCollection collection =
                new VideoCollection(directory.resolve("videos"), new Cache(directory.resolve("cache")), _ -> {});
        AnnotationExporter.write(
                file,
                AnnotationFormats.CSV,
                labels.withRejections(List.of(item.toRejection("0"))),
                collection.getMetadataProvider());

        List<AnnotatedVideo> reviewed = collection.openAll(List.of(file));
        assertThat(reviewed.getLast().rejections()).containsExactly(item.toRejection("0"));
        assertThat(trainer.suggestReviews(before, trainer.findEvents(before, videos, SILENT), reviewed, 10))
                .noneMatch(other -> other.video().equals("b") && other.event().equals(item.event()));
        TrainedModel after = trainer.retrain(before, reviewed, SILENT);
        assertThat(findMaxScore(after)).isLessThan(findMaxScore(before) / 2);
    }

    private static long countCachedSketches() throws IOException {
        try (Stream<Path> entries = Files.list(directory.resolve("cache/sketches"))) {
            return entries.count();
        }
    }

    private static double findMaxScore(TrainedModel trained) {
        return trainer.findEvents(trained, List.of(videos.getLast()), SILENT).detections().stream()
                .mapToDouble(Detection::score)
                .max()
                .orElse(0);
    }

    /** The best-scoring event of the unlabeled video in the queue. */
    private static ReviewItem findItem(TrainedModel trained, AnnotationSet labels) {
        return trainer
                .suggestReviews(trained, trainer.findEvents(trained, videos, SILENT), annotateVideos(labels), 10)
                .stream()
                .filter(item -> item.video().equals("b") && item.event().isPresent())
                .max(Comparator.comparingDouble(
                        item -> item.event().orElseThrow().score()))
                .orElseThrow();
    }

    private static AnnotationSet createLabels(String label) {
        return AnnotationSet.of(List.of(new Instance("a", label, "0", SPRITE.getGroundTruth())), List.of(), List.of());
    }

    private static List<AnnotatedVideo> annotateVideos(AnnotationSet labels) {
        return AnnotatedVideo.listAll(videos, labels);
    }
}
