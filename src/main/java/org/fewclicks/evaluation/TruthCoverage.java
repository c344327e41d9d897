package org.fewclicks.evaluation;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.AnnotationSetValidator;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.GroundTruth;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.ReviewedRange;
import org.fewclicks.annotation.SparseTracks;
import org.fewclicks.annotation.VideoFrame;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Tube;

/** Removes the detected boxes that the truth cannot judge: on frames that nobody annotated, or in ignored regions. */
final class TruthCoverage {
    /** A box is in an ignored region if the region covers this fraction of it and no truth box has this IoU with it. */
    private static final double MIN_OVERLAP = 0.5;

    private record ClassFrame(String video, String label, int frame) {
        static ClassFrame of(Instance instance, int index) {
            return new ClassFrame(
                    instance.video(), instance.label(), instance.tube().frame(index));
        }
    }

    /** @param label empty for all classes */
    private record ReviewScope(String video, Optional<String> label) {}

    private final boolean annotatedOnly;
    private final Map<String, NavigableSet<Integer>> framesWithBoxes = new HashMap<>();
    private final Map<ReviewScope, List<FrameInterval>> reviewedFrames = new HashMap<>();
    private final Map<ClassFrame, List<Box>> ignoredRegions = new HashMap<>();
    private final Map<ClassFrame, List<Box>> truthBoxes = new HashMap<>();

    /** @param annotatedOnly whether frames without a truth box are unjudged, unless they are marked as reviewed */
    TruthCoverage(GroundTruth truth, boolean annotatedOnly, Protocol protocol) {
        this.annotatedOnly = annotatedOnly;
        truth.ignoredRegions().forEach(region -> indexBoxes(region, ignoredRegions));
        if (annotatedOnly) {
            truth.annotations().getBoxes().forEach(this::addAnnotatedFrames);
            truth.annotations().reviewedRanges().forEach(this::addReviewedRange);
            reviewedFrames.replaceAll((_, intervals) -> FrameInterval.mergeOverlapping(intervals));
        }
        if (annotatedOnly && protocol.hasTubes()) {
            truth.annotations().tracks().stream().filter(SparseTracks::isSparse).forEach(this::ignoreGaps);
        }
        if (!ignoredRegions.isEmpty()) {
            truth.annotations().getBoxes().forEach(instance -> indexBoxes(instance, truthBoxes));
        }
    }

    List<Detection> removeUnjudgedBoxes(List<Detection> detections) {
        return annotatedOnly || !ignoredRegions.isEmpty()
                ? BoxFilters.filterDetections(
                        detections,
                        (instance, index) ->
                                (!annotatedOnly || isAnnotated(instance, index)) && !isIgnored(instance, index))
                : detections;
    }

    private boolean isAnnotated(Instance instance, int index) {
        VideoFrame position = BoxFilters.getVideoFrame(instance, index);
        NavigableSet<Integer> frames = framesWithBoxes.get(position.video());
        return (frames != null && frames.contains(position.frame()))
                || isReviewed(position, Optional.empty())
                || isReviewed(position, Optional.of(instance.label()));
    }

    private boolean isReviewed(VideoFrame position, Optional<String> label) {
        List<FrameInterval> intervals =
                reviewedFrames.getOrDefault(new ReviewScope(position.video(), label), List.of());
        return FrameInterval.findContaining(intervals, position.frame()).isPresent();
    }

    private boolean isIgnored(Instance instance, int index) {
        ClassFrame key = ClassFrame.of(instance, index);
        Box box = instance.tube().box(index);
        return ignoredRegions.getOrDefault(key, List.of()).stream()
                        .anyMatch(region -> region.intersection(box) >= MIN_OVERLAP * box.area())
                && truthBoxes.getOrDefault(key, List.of()).stream().noneMatch(truth -> truth.iou(box) >= MIN_OVERLAP);
    }

    private void addAnnotatedFrames(Instance instance) {
        NavigableSet<Integer> frames = framesWithBoxes.computeIfAbsent(instance.video(), _ -> new TreeSet<>());
        for (int i = 0; i < instance.tube().length(); i++) {
            frames.add(instance.tube().frame(i));
        }
    }

    private void addReviewedRange(ReviewedRange range) {
        reviewedFrames
                .computeIfAbsent(new ReviewScope(range.video(), range.label()), _ -> new ArrayList<>())
                .add(range.frames().orElse(new FrameInterval(0, AnnotationSetValidator.MAX_FRAME)));
    }

    /** On a frame where only other tracks were annotated, the interpolated box of {@code track} is ignored. */
    private void ignoreGaps(AnnotatedTrack track) {
        Tube tube = track.boxes().orElseThrow().getTube();
        NavigableSet<Integer> annotatedFrames = framesWithBoxes.getOrDefault(track.video(), new TreeSet<>());
        for (FrameInterval interval : SparseTracks.findActiveIntervals(track)) {
            for (int frame : annotatedFrames.subSet(interval.first(), true, interval.last(), true)) {
                int index = tube.indexOf(frame);
                if (index < 0) {
                    int previous = Math.max(0, -index - 2);
                    int next = Math.min(tube.length() - 1, -index - 1);
                    double fraction = (double) (frame - tube.frame(previous))
                            / Math.max(1, tube.frame(next) - tube.frame(previous));
                    ignoredRegions
                            .computeIfAbsent(
                                    new ClassFrame(track.video(), track.label(), frame), _ -> new ArrayList<>())
                            .add(tube.box(previous).towards(tube.box(next), fraction));
                }
            }
        }
    }

    private static void indexBoxes(Instance instance, Map<ClassFrame, List<Box>> index) {
        for (int i = 0; i < instance.tube().length(); i++) {
            index.computeIfAbsent(ClassFrame.of(instance, i), _ -> new ArrayList<>(1))
                    .add(instance.tube().box(i));
        }
    }
}
