package org.fewclicks.annotation;

import java.util.stream.Stream;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Tube;

/** Decides whether an annotation or a detected tube refers to the same actor, at the same time, as another tube. */
public final class TubeMatcher {
    /** Boxes with a lower mean IoU show different actors. */
    private static final double MIN_ACTOR_IOU = 0.3;

    /** The fraction of the shorter of two intervals that both must contain. */
    private static final double MIN_COMMON_FRACTION = 0.5;

    private TubeMatcher() {}

    /** A time range without a box or a point refers to every actor in it. Labels are not compared. */
    public static boolean matchesTrack(Tube tube, AnnotatedTrack track) {
        return listIntervals(track)
                .filter(interval -> sharesFrames(interval, FrameInterval.of(tube)))
                .anyMatch(interval -> matchesActor(tube, track.slice(interval), interval));
    }

    public static boolean matchesTube(Tube tube, Tube other) {
        return sharesFrames(FrameInterval.of(tube), FrameInterval.of(other))
                && tube.computeSpatialIou(other) >= MIN_ACTOR_IOU;
    }

    /** The time ranges of {@code track}; without any, the frames from its first box to its last, and each point's. */
    public static Stream<FrameInterval> listIntervals(AnnotatedTrack track) {
        return track.extent().isEmpty()
                ? Stream.concat(
                        track.boxes().map(boxes -> FrameInterval.of(boxes.getTube())).stream(),
                        track.points().stream().map(point -> new FrameInterval(point.frame(), point.frame())))
                : track.extent().stream();
    }

    private static boolean matchesActor(Tube tube, AnnotatedTrack part, FrameInterval interval) {
        return part.isTimeRangeOnly()
                || part.points().stream()
                        .anyMatch(point -> tube.interpolateBox(point.frame()).contains(point.point()))
                || part.boxes()
                        .filter(boxes ->
                                matchesTube(tube, boxes.getTube().interpolate(interval.first(), interval.last())))
                        .isPresent();
    }

    private static boolean sharesFrames(FrameInterval frames, FrameInterval other) {
        return frames.countCommonFrames(other)
                >= MIN_COMMON_FRACTION * Math.min(frames.getFrameCount(), other.getFrameCount());
    }
}
