package org.fewclicks.annotation;

import java.util.List;
import java.util.stream.IntStream;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Tube;

/** Tells a track that has boxes on only some frames of its action from one whose gaps mean that the action pauses. */
public final class SparseTracks {
    private SparseTracks() {}

    /**
     * Returns the intervals that the action of {@code track} is known or presumed to cover. Without a stated extent,
     * boxes that mostly have no neighbor on an adjacent frame are keyframes of one interval.
     */
    public static List<FrameInterval> findActiveIntervals(AnnotatedTrack track) {
        if (!track.extent().isEmpty() || track.boxes().isEmpty()) {
            return track.extent();
        }
        Tube tube = track.boxes().get().getTube();
        List<FrameInterval> runs = FrameInterval.findRuns(tube);
        long isolatedCount =
                runs.stream().filter(run -> run.getFrameCount() == 1).count();
        return 2 * isolatedCount >= tube.length() ? List.of(new FrameInterval(tube.first(), tube.last())) : runs;
    }

    /** Whether {@link #findActiveIntervals} includes a frame without a box. */
    public static boolean isSparse(AnnotatedTrack track) {
        List<FrameInterval> intervals = findActiveIntervals(track);
        long activeFrameCount =
                intervals.stream().mapToLong(FrameInterval::getFrameCount).sum();
        return track.boxes()
                        .map(TrackBoxes::getTube)
                        .map(tube -> IntStream.range(0, tube.length())
                                .filter(i -> FrameInterval.findContaining(intervals, tube.frame(i))
                                        .isPresent())
                                .count())
                        .orElse(0L)
                < activeFrameCount;
    }
}
