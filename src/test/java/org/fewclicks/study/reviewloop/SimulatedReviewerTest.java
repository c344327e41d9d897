package org.fewclicks.study.reviewloop;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.Event;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.PointInstance;
import org.fewclicks.annotation.ReviewItem;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;
import org.fewclicks.video.Video;
import org.junit.jupiter.api.Test;

class SimulatedReviewerTest {
    private static final Box ACTOR = new Box(10, 10, 30, 50);
    private static final SimulatedReviewer.Labels NO_LABELS = new SimulatedReviewer.Labels(AnnotationSet.EMPTY, 0, 0);
    private static final SimulatedReviewer REVIEWER = new SimulatedReviewer(
            List.of(createSample("a", "wave"), createSample("b", "wave"), createSample("c", "jump")), 1);

    @Test
    void eachClassGetsItsInitialVideos() {
        SimulatedReviewer.Labels labels = REVIEWER.labelInitialVideos(1);

        assertThat(labels.annotations().tracks())
                .extracting(AnnotatedTrack::label)
                .containsExactly("jump", "wave");
        assertThat(List.of(labels.clipCount(), labels.clickCount())).containsExactly(2, 2);
    }

    @Test
    void anEventOnAnInstanceGetsItsTrueClassAtItsOwnPosition() {
        SimulatedReviewer.Labels labels =
                answerItem(NO_LABELS, createEventItem(Tube.still(0, 99, new Box(12, 10, 32, 50))));

        assertThat(labels.annotations().getPoints()).singleElement().satisfies(click -> {
            assertThat(click.label()).isEqualTo("wave");
            assertThat(click.points().getFirst().frame()).isBetween(20, 40);
            assertThat(click.points().getFirst().point()).isEqualTo(new Point(22, 30));
        });
        assertThat(List.of(labels.clipCount(), labels.clickCount())).containsExactly(1, 0);
    }

    @Test
    void anEventAtAnotherTimeOrOnAnotherActorIsRejected() {
        for (Tube tube : List.of(Tube.still(60, 90, ACTOR), Tube.still(20, 40, new Box(50, 10, 70, 50)))) {
            AnnotationSet annotations =
                    answerItem(NO_LABELS, createEventItem(tube)).annotations();

            assertThat(annotations.tracks()).isEmpty();
            assertThat(annotations.rejections())
                    .flatMap(AnnotatedTrack::extent)
                    .containsExactly(FrameInterval.of(tube));
        }
    }

    @Test
    void aClipIsClickedOrMarkedAsEmpty() {
        ReviewItem empty = new ReviewItem("a", new FrameInterval(60, 90), Optional.empty(), 1);
        SimulatedReviewer.Labels labels = answerItem(
                answerItem(NO_LABELS, empty), new ReviewItem("a", new FrameInterval(40, 59), Optional.empty(), 1));

        assertThat(labels.annotations().reviewedRanges()).containsExactly(empty.toEmptyRange());
        assertThat(labels.annotations().getPoints())
                .flatMap(PointInstance::points)
                .containsExactly(new FramePoint(45, ACTOR.center()));
        assertThat(List.of(labels.clipCount(), labels.clickCount())).containsExactly(2, 1);
    }

    private static SimulatedReviewer.Labels answerItem(SimulatedReviewer.Labels labels, ReviewItem item) {
        return REVIEWER.answerItem(labels, item, SimulatedReviewer.AnswerTime.DURING_ACTION);
    }

    private static ReviewItem createEventItem(Tube tube) {
        return new ReviewItem(
                "a", FrameInterval.of(tube), Optional.of(Event.of(Detection.of("a", "jump", "0", tube, 0.5))), 1);
    }

    private static Dataset.Sample createSample(String name, String label) {
        return new Dataset.Sample(
                new Video(name, Path.of(name), new Size(100, 100), 100, CacheKey.of(name)),
                List.of(new Instance(name, label, "0", Tube.still(10, 50, ACTOR))),
                List.of());
    }
}
