package org.fewclicks.api;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.Event;
import org.fewclicks.annotation.ReviewItem;
import org.fewclicks.annotation.ReviewedRange;
import org.fewclicks.annotation.TubeMatcher;
import org.fewclicks.dataset.AnnotatedVideo;
import org.fewclicks.detection.ActionDetector;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.IntervalIndex;
import org.fewclicks.geometry.Tube;

/** Lists the questions about one video that its labels do not answer, with the model's uncertainty as their utility. */
record ReviewCandidateFinder(AnnotatedVideo video, ActionDetector detector) {
    /** The length of the clip of a question about frames. */
    private static final double CLIP_SECONDS = 3;

    /** A shorter gap between events and labels is not asked about, unless it is the whole video. */
    private static final double MIN_GAP_SECONDS = 1;

    /** The assumed probability that a clip without any detection shows an action. */
    private static final double MISS_PROBABILITY = 0.05;

    /** @param detections the detector's output on this video */
    List<ReviewItem> findCandidates(List<Detection> detections, double frameRate) {
        return Stream.concat(findEvents(detections), findGaps(detections, frameRate))
                .toList();
    }

    /** The best class of each actor at each time. */
    private Stream<ReviewItem> findEvents(List<Detection> detections) {
        IntervalIndex<Event> candidates =
                IntervalIndex.of(detections.stream().map(Event::of).toList(), Event::frames);
        Map<String, Double> thresholds = detector.getThresholds();
        List<Detection> open = detections.stream()
                .filter(detection -> !isAnswered(
                        Event.of(detection),
                        thresholds.getOrDefault(detection.instance().label(), 0.0)))
                .toList();
        return detector.selectEvents(open, OptionalDouble.of(0)).stream()
                .map(event -> new ReviewItem(
                        event.video(), event.frames(), Optional.of(event), computeUncertainty(event, candidates)));
    }

    /** A rejection answers for its class, and for the other classes of its actor that are below their threshold. */
    private boolean isAnswered(Event event, double threshold) {
        Tube tube = event.tube().orElseThrow();
        return video.tracks().stream()
                        .filter(track ->
                                !track.isTimeRangeOnly() || track.label().equals(event.label()))
                        .anyMatch(track -> TubeMatcher.matchesTrack(tube, track))
                || video.rejections().stream()
                        .filter(track -> track.label().equals(event.label())
                                || (event.score() < threshold && !track.isTimeRangeOnly()))
                        .anyMatch(track -> TubeMatcher.matchesTrack(tube, track))
                || FrameInterval.findContaining(
                                findReviewedFrames(List.of(event.label())),
                                event.frames().getMiddleFrame())
                        .isPresent();
    }

    /** The entropy over the classes of the actor of {@code event}, and background. */
    private static double computeUncertainty(Event event, IntervalIndex<Event> candidates) {
        Tube tube = event.tube().orElseThrow();
        Map<String, Double> scoresByLabel = new TreeMap<>();
        candidates.findOverlapping(event.frames()).stream()
                .filter(other -> other.score() <= event.score()
                        && TubeMatcher.matchesTube(tube, other.tube().orElseThrow()))
                .forEach(other -> scoresByLabel.merge(other.label(), other.score(), Math::max));
        scoresByLabel.putIfAbsent(event.label(), event.score());
        return computeEntropy(
                scoresByLabel.values().stream().mapToDouble(score -> score).toArray());
    }

    /** In nats. Background has the probability that {@code scores} leave, and a sum above 1 is normalized. */
    static double computeEntropy(double... scores) {
        double sum = StatUtils.sum(scores);
        return DoubleStream.concat(
                        DoubleStream.of(scores).map(score -> score / Math.max(1, sum)), DoubleStream.of(1 - sum))
                .filter(probability -> probability > 0)
                .map(probability -> -probability * Math.log(probability))
                .sum();
    }

    /** The middle of each interval without a detection, a label or a review mark. */
    private Stream<ReviewItem> findGaps(List<Detection> detections, double frameRate) {
        int frameCount = video.video().frameCount();
        BitSet gaps = new BitSet();
        gaps.set(0, frameCount);
        int clipFrameCount = (int) Math.ceil(CLIP_SECONDS * frameRate);
        Stream.of(
                        detections.stream()
                                .map(detection ->
                                        FrameInterval.of(detection.instance().tube())),
                        video.tracks().stream()
                                .flatMap(track -> TubeMatcher.listIntervals(track)
                                        .map(frames -> track.extent().isEmpty()
                                                ? addMargin(frames, clipFrameCount / 2)
                                                : frames)),
                        video.rejections().stream().flatMap(TubeMatcher::listIntervals),
                        findReviewedFrames(detector.getLabels()).stream())
                .flatMap(intervals -> intervals)
                .forEach(frames -> gaps.clear(frames.first(), frames.last() + 1));
        return FrameInterval.findRuns(gaps).stream()
                .filter(gap -> gap.getFrameCount() >= Math.min(frameCount, MIN_GAP_SECONDS * frameRate))
                .map(gap -> addMargin(new FrameInterval(gap.getMiddleFrame(), gap.getMiddleFrame()), clipFrameCount / 2)
                        .intersect(gap))
                .map(clip -> new ReviewItem(
                        video.video().name(),
                        clip,
                        Optional.empty(),
                        computeEntropy(MISS_PROBABILITY
                                * Math.min(1, (double) clip.getFrameCount() / Math.min(frameCount, clipFrameCount)))));
    }

    private static FrameInterval addMargin(FrameInterval frames, int margin) {
        return new FrameInterval(Math.max(0, frames.first() - margin), frames.last() + margin);
    }

    private List<FrameInterval> findReviewedFrames(List<String> labels) {
        return ReviewedRange.findReviewedFrames(
                video.reviewedRanges(), labels, video.video().frameCount());
    }
}
