package org.fewclicks.labeling.propagation;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.BoxSource;
import org.fewclicks.annotation.TrackBoxes;
import org.fewclicks.base.BadInputException;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.AnnotatedVideo;
import org.fewclicks.flow.FlowCache;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Tube;
import org.fewclicks.video.ShotDetector;
import org.fewclicks.video.Shots;

/**
 * Converts a user's sparse boxes and clicks into dense tubes. Nothing is propagated across a shot boundary.
 *
 * @param maxExtrapolationFrames the number of frames by which a track extends beyond its first and last keyframe; if
 *     empty, {@link TrackRanges#computeMaxRange} sets the limit
 */
public record AnnotationPropagator(Cache cache, OptionalInt maxExtrapolationFrames) {
    /** The expected IoU of a box estimated from a click. */
    private static final double ESTIMATED_BOX_CONFIDENCE = 0.62;

    public AnnotationPropagator(Cache cache) {
        this(cache, OptionalInt.empty());
    }

    /**
     * Returns each track with a box on every frame of its extent in the shots that it is labeled in, scored by {@link PropagatedTube#confidence}, and
     * without its points. Drawn boxes are unchanged.
     *
     * @throws BadInputException if a time range has no box or point to propagate
     */
    public List<AnnotatedTrack> fillTracks(AnnotatedVideo video) {
        video.tracks().forEach(AnnotationPropagator::requireLabelInEachRange);
        return propagate(video);
    }

    /** Throws unless each time range of {@code track} contains a drawn box or a point. */
    public static void requireLabelInEachRange(AnnotatedTrack track) {
        track.findUnlabeledRanges().stream().findFirst().ifPresent(range -> {
            throw new BadInputException(track.describe() + " has a time range, frames " + range
                    + ", without a box or a click to say where the action is; add one with the same label and track");
        });
    }

    /** Computes the input of {@link KeyframeSelector} for a video, which may have no annotations, ignoring its shots. */
    public KeyframeSelector.PropagationErrorProfile computeErrorProfile(AnnotatedVideo video) {
        List<Tube> tubes = propagate(video).stream()
                .map(track -> track.boxes().orElseThrow().getTube())
                .toList();
        NavigableSet<Integer> excludedFrames = collectLabeledFrames(video);
        video.findEmptyRanges(Optional.empty())
                .forEach(range ->
                        IntStream.rangeClosed(range.first(), range.last()).forEach(excludedFrames::add));
        return new KeyframeSelector.PropagationErrorProfile(
                DriftRate.estimate(new FlowCache(video.video(), cache), tubes), excludedFrames);
    }

    /** Skips the tracks and time ranges without a box or point. */
    private List<AnnotatedTrack> propagate(AnnotatedVideo video) {
        FlowCache flow = new FlowCache(video.video(), cache);
        NavigableSet<Integer> allLabeledFrames = collectLabeledFrames(video);
        Shots shots = ShotDetector.detectShots(video.video(), cache);
        List<AnnotatedTrack> filledTracks = new ArrayList<>();
        for (AnnotatedTrack track : video.tracks()) {
            NavigableSet<Integer> labeledFrames = track.getLabeledFrames();
            if (labeledFrames.isEmpty()) {
                continue;
            }
            NavigableMap<Integer, Box> keyframeBoxes = new TreeMap<>();
            track.getDrawnBoxes()
                    .ifPresent(tube -> IntStream.range(0, tube.length())
                            .forEach(i -> keyframeBoxes.put(tube.frame(i), tube.box(i))));
            TrackBoxes.Builder boxes = new TrackBoxes.Builder();
            List<FrameInterval> ranges = TrackRanges.find(
                    track,
                    computeMaxRange(
                            labeledFrames, allLabeledFrames, video.video().frameCount()),
                    video.findEmptyRanges(Optional.of(track.label())));
            for (FrameInterval range : ranges.stream()
                    .flatMap(whole -> shots.split(whole).stream())
                    .toList()) {
                if (!labeledFrames
                        .subSet(range.first(), true, range.last(), true)
                        .isEmpty()) {
                    propagateRange(flow, keyframeBoxes, track.points(), range, boxes);
                }
            }
            filledTracks.add(track.withBoxes(boxes.build()).withPoints(List.of()));
        }
        return filledTracks;
    }

    private FrameInterval computeMaxRange(
            NavigableSet<Integer> labeledFrames, NavigableSet<Integer> allLabeledFrames, int frameCount) {
        if (maxExtrapolationFrames.isEmpty()) {
            return TrackRanges.computeMaxRange(labeledFrames, allLabeledFrames, frameCount);
        }
        int margin = Math.min(frameCount, maxExtrapolationFrames.getAsInt());
        return TrackRanges.clampToVideo(labeledFrames.first() - margin, labeledFrames.last() + margin, frameCount);
    }

    private static void propagateRange(
            FlowCache flow,
            NavigableMap<Integer, Box> keyframeBoxes,
            List<FramePoint> allClicks,
            FrameInterval range,
            TrackBoxes.Builder boxes) {
        Tube.Builder keyframes = new Tube.Builder();
        keyframeBoxes.subMap(range.first(), true, range.last(), true).forEach(keyframes::add);
        List<FramePoint> clicks = allClicks.stream()
                .filter(click -> range.contains(click.frame()))
                .toList();
        Tube sparse = keyframes.isEmpty()
                ? PointTrackConverter.estimateBoxes(flow, clicks)
                : clicks.isEmpty()
                        ? keyframes.build()
                        : PointTrackConverter.correctWithClicks(flow, keyframes.build(), clicks);
        PropagatedTube propagated = BoxPropagator.propagate(flow, sparse, range.first(), range.last());
        NavigableMap<Integer, Double> keyframeConfidences = new TreeMap<>();
        for (int i = 0; i < sparse.length(); i++) {
            keyframeConfidences.put(
                    sparse.frame(i), keyframeBoxes.containsKey(sparse.frame(i)) ? 1 : ESTIMATED_BOX_CONFIDENCE);
        }
        for (int frame = range.first(); frame <= range.last(); frame++) {
            double minKeyframeConfidence = Stream.of(
                            keyframeConfidences.floorEntry(frame), keyframeConfidences.ceilingEntry(frame))
                    .filter(Objects::nonNull)
                    .mapToDouble(Map.Entry::getValue)
                    .min()
                    .orElseThrow();
            Box box = propagated.tube().box(frame - range.first());
            double score = minKeyframeConfidence * propagated.confidence()[frame - range.first()];
            if (keyframeBoxes.containsKey(frame)) {
                boxes.add(frame, keyframeBoxes.get(frame), BoxSource.DRAWN, 1);
            } else {
                Box roundedBox = new Box(round(box.x1()), round(box.y1()), round(box.x2()), round(box.y2()));
                boxes.add(frame, roundedBox, BoxSource.FILLED, round(score));
            }
        }
    }

    /** To four decimals, since further digits of an estimate mean nothing. */
    private static double round(double estimate) {
        return Math.rint(estimate * 1e4) / 1e4;
    }

    private static NavigableSet<Integer> collectLabeledFrames(AnnotatedVideo video) {
        NavigableSet<Integer> labeledFrames = new TreeSet<>();
        video.tracks().forEach(track -> labeledFrames.addAll(track.getLabeledFrames()));
        return labeledFrames;
    }
}
