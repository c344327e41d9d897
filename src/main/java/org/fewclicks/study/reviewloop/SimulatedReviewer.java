package org.fewclicks.study.reviewloop;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.Event;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.PointInstance;
import org.fewclicks.annotation.ReviewItem;
import org.fewclicks.annotation.TubeMatcher;
import org.fewclicks.base.ExternalName;
import org.fewclicks.base.RandomStreams;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Tube;
import org.fewclicks.labeling.PointSampler;
import org.fewclicks.study.pointsupervision.SimulatedSupervision;

/** Labels and reviews training videos from their ground truth. It makes no mistakes, apart from inexact clicks. */
final class SimulatedReviewer {
    /** Its stride is longer than any instance, so that each gets one click. */
    private static final PointSampler CLICK_SAMPLER = new PointSampler(1_000_000, 0, PointSampler.Precision.INEXACT);

    /** When the key that accepts or relabels an event is pressed. */
    public enum AnswerTime {
        /** On a random frame in the middle half of the action, as far as the clip shows it. */
        @ExternalName("during-action")
        DURING_ACTION,
        /** On any frame of the clip. */
        @ExternalName("any")
        ANY
    }

    /**
     * All labels so far, and the work that they took.
     *
     * @param clipCount the videos and queue items that were watched and given a class, or none
     * @param clickCount the clicks that were placed, without those that stand for accepted events
     */
    record Labels(AnnotationSet annotations, int clipCount, int clickCount) {}

    private final Map<String, Dataset.Sample> samplesByName = new LinkedHashMap<>();
    private final int seed;

    SimulatedReviewer(List<Dataset.Sample> samples, int seed) {
        samples.forEach(sample -> samplesByName.put(sample.video().name(), sample));
        this.seed = seed;
    }

    /** One click on each instance of {@code videosPerClass} random videos of each class. */
    Labels labelInitialVideos(int videosPerClass) {
        List<Dataset.Sample> selected = new ArrayList<>();
        samplesByName.values().stream()
                .filter(sample -> !sample.boxes().isEmpty())
                .collect(Collectors.groupingBy(
                        sample -> sample.boxes().getFirst().label(), TreeMap::new, Collectors.toList()))
                .forEach((label, samples) -> IntStream.of(RandomStreams.sampleWithoutReplacement(
                                RandomStreams.createStream(seed, "initial videos", label),
                                samples.size(),
                                videosPerClass))
                        .forEach(index -> selected.add(samples.get(index))));
        List<PointInstance> clicks = selected.stream()
                .flatMap(sample -> SimulatedSupervision.listAllPoints(sample).stream()
                        .map(centers -> CLICK_SAMPLER.samplePoints(
                                centers, sample.boxes(), sample.video().size(), seed)))
                .toList();
        return new Labels(AnnotationSet.of(List.of(), clicks, List.of()), selected.size(), clicks.size());
    }

    /**
     * An event on a true instance is accepted or relabeled, and any other is rejected. In a clip without an event, each
     * instance gets a click; if there is none, the clip is marked as empty.
     */
    Labels answerItem(Labels labels, ReviewItem item, AnswerTime time) {
        List<Instance> truth =
                Objects.requireNonNull(samplesByName.get(item.video())).boxes();
        String trackId = "review-" + labels.clipCount;
        AnnotationSet answer = item.event()
                .map(event -> answerEvent(item, event, truth, trackId, time))
                .orElseGet(() -> answerFrames(item, truth, trackId));
        return new Labels(
                labels.annotations.concat(answer),
                labels.clipCount + 1,
                labels.clickCount
                        + (item.event().isPresent() ? 0 : answer.tracks().size()));
    }

    private AnnotationSet answerEvent(
            ReviewItem item, Event event, List<Instance> truth, String trackId, AnswerTime time) {
        Tube tube = event.tube().orElseThrow();
        return truth.stream()
                .filter(instance -> TubeMatcher.matchesTube(tube, instance.tube()))
                .max(Comparator.comparingDouble(instance -> tube.iou(instance.tube())))
                .map(instance -> AnnotationSet.EMPTY.withTracks(
                        List.of(item.toClick(instance.label(), trackId, selectFrame(item, instance, time)))))
                .orElseGet(() -> AnnotationSet.EMPTY.withRejections(List.of(item.toRejection(trackId))));
    }

    private int selectFrame(ReviewItem item, Instance instance, AnswerTime time) {
        SplittableRandom random = RandomStreams.createStream(
                seed, "answer frame", item.video(), item.frames().first());
        if (time == AnswerTime.ANY) {
            return random.nextInt(item.frames().first(), item.frames().last() + 1);
        }
        FrameInterval shown = FrameInterval.of(instance.tube()).intersect(item.frames());
        return shown.first() + (int) (random.nextDouble(0.25, 0.75) * shown.getFrameCount());
    }

    private static AnnotationSet answerFrames(ReviewItem item, List<Instance> truth, String trackId) {
        List<PointInstance> clicks = truth.stream()
                .filter(instance -> FrameInterval.of(instance.tube()).overlaps(item.frames()))
                .map(instance -> {
                    int frame = FrameInterval.of(instance.tube())
                            .intersect(item.frames())
                            .getMiddleFrame();
                    return new PointInstance(
                            item.video(),
                            instance.label(),
                            trackId + "-" + instance.track(),
                            List.of(new FramePoint(
                                    frame, instance.tube().interpolateBox(frame).center())));
                })
                .toList();
        return clicks.isEmpty()
                ? AnnotationSet.EMPTY.withReviewedRanges(List.of(item.toEmptyRange()))
                : AnnotationSet.of(List.of(), clicks, List.of());
    }
}
