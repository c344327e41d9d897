package org.fewclicks.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.PointInstance;
import org.fewclicks.annotation.ReviewedRange;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.dataset.AnnotatedVideo;
import org.fewclicks.detection.TrainingVideo;
import org.fewclicks.detection.WeakAnnotation;
import org.fewclicks.experiment.ExperimentFixture;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Size;
import org.fewclicks.labeling.PointSampler;
import org.fewclicks.labeling.propagation.SpriteVideo;
import org.fewclicks.video.Video;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrainingPipelineTest {
    private static final List<String> LABELS = List.of("jump", "wave");

    @Test
    void sparseBoxesAndPointsSpanOnlyTheirFirstToLastFrame(@TempDir Path directory) {
        SpriteVideo sprite = SpriteVideo.createOscillating(60);
        Cache cache = new Cache(directory.resolve("cache"));
        Video video = Video.open("clip", sprite.write(directory.resolve("clip.mp4")), cache);
        List<Instance> boxes = List.of(new Instance("clip", "wave", "0", sprite.getKeyframes(20, 40)));
        List<PointInstance> points = List.of(
                new PointInstance("clip", "jump", "1", PointSampler.extractCenters(sprite.getKeyframes(10, 30))));

        List<WeakAnnotation> annotations = new TrainingAnnotations(cache)
                .toTrainingVideo(AnnotatedVideo.of(video, AnnotationSet.of(boxes, points, List.of())), LABELS)
                .annotations();

        assertThat(annotations)
                .extracting(
                        WeakAnnotation::label,
                        annotation -> annotation.points().getFirst().frame(),
                        annotation -> annotation.points().getLast().frame())
                .containsExactly(tuple("wave", 20, 40), tuple("jump", 10, 30));
        assertThat(annotations
                        .getFirst()
                        .boxes()
                        .orElseThrow()
                        .iou(sprite.getKeyframes(IntStream.rangeClosed(20, 40).toArray())))
                .isGreaterThan(0.9);
    }

    @Test
    void eachTimeRangeBoundsOneInstanceOfItsBoxesAndPoints(@TempDir Path directory) {
        SpriteVideo sprite = SpriteVideo.createOscillating(60);
        Cache cache = new Cache(directory.resolve("cache"));
        Video video = Video.open("clip", sprite.write(directory.resolve("clip.mp4")), cache);
        AnnotatedTrack track = AnnotatedTrack.fromSparseBoxes(
                        new Instance("clip", "wave", "0", sprite.getKeyframes(10)))
                .withPoints(PointSampler.extractCenters(sprite.getKeyframes(15, 40)))
                .withExtent(List.of(new FrameInterval(5, 20), new FrameInterval(35, 50), new FrameInterval(52, 58)));

        assertThat(new TrainingAnnotations(cache)
                        .toTrainingVideo(new AnnotatedVideo(video, List.of(track), List.of(), List.of()), LABELS)
                        .annotations())
                .extracting(
                        WeakAnnotation::getKnownFrames,
                        annotation -> annotation.points().size(),
                        annotation -> annotation.boxes().isPresent())
                .containsExactly(
                        tuple(new FrameInterval(5, 20), 6, true),
                        tuple(new FrameInterval(35, 50), 1, false),
                        tuple(new FrameInterval(52, 58), 0, false));
    }

    @ParameterizedTest
    @CsvSource({
        "true, REVIEWED, '', 2, 5",
        "true, EMPTY, '', 0, 9",
        "true, REVIEWED, wave, 0, 9",
        "false, EMPTY, '', 2, 5",
        "false, REVIEWED, '', 2, 5"
    })
    void reviewMarksLimitTheBackground(
            boolean hasLabels, ReviewedRange.Status status, String label, int first, int last) {
        Video video = new Video("a", Path.of("a.mp4"), new Size(8, 8), 10, CacheKey.of("a"));
        List<AnnotatedTrack> tracks = hasLabels
                ? List.of(AnnotatedTrack.of("a", "wave", "0").withPoints(List.of(new FramePoint(0, new Point(1, 1)))))
                : List.of();
        ReviewedRange mark = new ReviewedRange(
                "a", Optional.of(new FrameInterval(2, 5)), Optional.of(label).filter(name -> !name.isEmpty()), status);

        TrainingVideo.Background background = new TrainingAnnotations(ExperimentFixture.CACHE)
                .toTrainingVideo(new AnnotatedVideo(video, tracks, List.of(), List.of(mark)), LABELS)
                .background();

        assertThat(background.presumedFrames()).containsExactly(new FrameInterval(first, last));
        assertThat(background.reviewedFrames())
                .isEqualTo(label.isEmpty() ? List.of(new FrameInterval(2, 5)) : List.of());
    }

    @Test
    void aSingleVideoIsHeldOutByTimeBetweenItsInstances() {
        Video video = new Video("a", Path.of("a.mp4"), new Size(8, 8), 700, CacheKey.of("a"));
        List<WeakAnnotation> clicks = IntStream.rangeClosed(1, 6)
                .mapToObj(i -> WeakAnnotation.of(
                        new PointInstance("a", "wave", "0", List.of(new FramePoint(100 * i, new Point(1, 1))))))
                .toList();

        List<FoldSplitter.Fold> folds = FoldSplitter.splitIntoFolds(
                List.of(new TrainingVideo(video, clicks)), 3, SceneGroupSplitterTest.createSceneColors());

        assertThat(folds)
                .flatMap(FoldSplitter.Fold::heldOutParts)
                .map(FoldSplitter.HeldOutPart::frames)
                .containsExactly(new FrameInterval(0, 250), new FrameInterval(251, 450), new FrameInterval(451, 699));
        assertThat(folds.get(1).trainingVideos().getFirst().annotations())
                .containsExactly(clicks.get(0), clicks.get(1), clicks.get(4), clicks.get(5));
        assertThat(FoldSplitter.splitIntoFolds(
                        List.of(new TrainingVideo(video, clicks.subList(0, 1))),
                        3,
                        SceneGroupSplitterTest.createSceneColors()))
                .isEmpty();
    }
}
