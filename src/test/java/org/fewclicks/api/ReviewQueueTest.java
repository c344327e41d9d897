package org.fewclicks.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.Event;
import org.fewclicks.annotation.ReviewItem;
import org.fewclicks.annotation.ReviewedRange;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.dataset.AnnotatedVideo;
import org.fewclicks.detection.ActionDetector;
import org.fewclicks.experiment.ExperimentFixture;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;
import org.fewclicks.video.Video;
import org.junit.jupiter.api.Test;

/** Which questions a reviewer gets about given detections, and in which order. */
class ReviewQueueTest {
    /** It has the classes jump, kick, squat and walk, each with the threshold 0.3. */
    private static final ActionDetector DETECTOR = new Fewclicks(ExperimentFixture.CACHE.root(), _ -> {})
            .readModel(Path.of("src/test/resources/models/format-1.model"))
            .getDetector();

    private static final double FRAME_RATE = 10;
    private static final Tube LEFT = Tube.still(0, 99, new Box(0, 0, 20, 40));
    private static final Tube RIGHT = Tube.still(0, 99, new Box(60, 0, 80, 40));
    private static final List<Detection> DETECTIONS = List.of(
            Detection.of("a", "jump", "0", LEFT, 0.5),
            Detection.of("a", "kick", "0", LEFT, 0.25),
            Detection.of("a", "jump", "1", RIGHT, 0.5));

    @Test
    void eachActorIsAskedAboutOnceWithTheEntropyOfItsClasses() {
        List<ReviewItem> items = findCandidates(AnnotationSet.EMPTY, DETECTIONS, 100);

        assertThat(describeItems(items)).containsExactly("jump 0", "jump 1");
        assertThat(items.getFirst().utility()).isCloseTo(1.5 * Math.log(2), within(1e-9));
        assertThat(items.getLast().utility()).isCloseTo(Math.log(2), within(1e-9));
    }

    @Test
    void anAnswerRemovesOnlyItsOwnActor() {
        ReviewItem item = findCandidates(AnnotationSet.EMPTY, DETECTIONS, 100).getFirst();

        for (AnnotationSet answer : List.of(
                AnnotationSet.EMPTY.withTracks(List.of(item.toClick("jump", "0", 50))),
                AnnotationSet.EMPTY.withTracks(List.of(item.toClick("walk", "0", 500))),
                AnnotationSet.EMPTY.withRejections(List.of(item.toRejection("0"))))) {
            assertThat(describeItems(findCandidates(answer, DETECTIONS, 100))).containsExactly("jump 1");
        }
    }

    @Test
    void anotherClassThatReachesItsThresholdIsAskedAboutAfterARejection() {
        AnnotatedTrack rejection =
                findCandidates(AnnotationSet.EMPTY, DETECTIONS, 100).getFirst().toRejection("0");

        assertThat(describeItems(findCandidates(
                        AnnotationSet.EMPTY.withRejections(List.of(rejection)),
                        List.of(Detection.of("a", "kick", "0", LEFT, 0.3)),
                        100)))
                .containsExactly("kick 0");
    }

    @Test
    void aReviewMarkAnswersForItsClass() {
        ReviewedRange mark =
                new ReviewedRange("a", Optional.empty(), Optional.of("jump"), ReviewedRange.Status.REVIEWED);

        assertThat(describeItems(
                        findCandidates(AnnotationSet.EMPTY.withReviewedRanges(List.of(mark)), DETECTIONS, 100)))
                .containsExactly("kick 0");
    }

    @Test
    void aGapWithoutDetectionsIsAskedAboutUntilItIsAnswered() {
        ReviewItem gap = findCandidates(AnnotationSet.EMPTY, DETECTIONS, 141).getLast();

        assertThat(gap.event()).isEmpty();
        assertThat(gap.frames()).isEqualTo(new FrameInterval(105, 135));
        assertThat(describeItems(findCandidates(
                        AnnotationSet.EMPTY.withReviewedRanges(List.of(gap.toEmptyRange())), DETECTIONS, 141)))
                .containsExactly("jump 0", "jump 1");
    }

    @Test
    void theQueuePrefersVideosAndClassesWithFewLabels() {
        AnnotatedVideo labeled = AnnotatedVideo.of(
                createVideo("a", 100),
                AnnotationSet.EMPTY.withTracks(
                        List.of(createItem("a", "jump", 1).toClick("jump", "0", 50))));
        List<ReviewItem> candidates = List.of(
                createItem("a", "jump", 1),
                createItem("b", "jump", 0.9),
                createItem("c", "kick", 0.6),
                createItem("c", "kick", 0.5));

        assertThat(ReviewQueue.selectItems(candidates, List.of(labeled), 3))
                .extracting(ReviewItem::video, ReviewItem::utility)
                .containsExactly(tuple("c", 0.6), tuple("b", 0.9 / 2), tuple("a", 1.0 / 2 / 3));
    }

    private static ReviewItem createItem(String video, String label, double utility) {
        return new ReviewItem(
                video,
                FrameInterval.of(LEFT),
                Optional.of(Event.of(Detection.of(video, label, "0", LEFT, 0.5))),
                utility);
    }

    private static List<ReviewItem> findCandidates(AnnotationSet labels, List<Detection> detections, int frameCount) {
        return new ReviewCandidateFinder(AnnotatedVideo.of(createVideo("a", frameCount), labels), DETECTOR)
                .findCandidates(detections, FRAME_RATE);
    }

    private static Video createVideo(String name, int frameCount) {
        return new Video(name, Path.of(name), new Size(100, 100), frameCount, CacheKey.of(name));
    }

    private static List<String> describeItems(List<ReviewItem> items) {
        return items.stream()
                .map(item -> item.event()
                        .map(event -> event.label() + " " + event.track())
                        .orElse("frames"))
                .toList();
    }
}
