package org.fewclicks.video;

import java.util.ArrayList;
import java.util.List;
import org.fewclicks.geometry.FrameInterval;

/**
 * The partition of a video into continuous camera takes.
 *
 * @param intervals sorted and adjacent, from frame 0 to the last frame
 */
public record Shots(List<FrameInterval> intervals) {
    /** The shots that start at frame 0 and at each of {@code startFrames}, which are positive and ascending. */
    public static Shots of(int frameCount, List<Integer> startFrames) {
        List<FrameInterval> intervals = new ArrayList<>();
        int first = 0;
        for (int start : startFrames) {
            intervals.add(new FrameInterval(first, start - 1));
            first = start;
        }
        intervals.add(new FrameInterval(first, frameCount - 1));
        return new Shots(List.copyOf(intervals));
    }

    /** The shot that contains {@code frame}. */
    public FrameInterval findShot(int frame) {
        return FrameInterval.findContaining(intervals, frame).orElseThrow();
    }

    /** The parts of {@code frames} that lie in one shot each, in order. */
    public List<FrameInterval> split(FrameInterval frames) {
        List<FrameInterval> parts = new ArrayList<>();
        for (int first = frames.first();
                first <= frames.last();
                first = parts.getLast().last() + 1) {
            parts.add(findShot(first).intersect(frames));
        }
        return parts;
    }
}
