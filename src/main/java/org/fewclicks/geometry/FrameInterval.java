package org.fewclicks.geometry;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The frames from {@code first} to {@code last}, both included. */
public record FrameInterval(int first, int last) {
    public FrameInterval {
        if (first < 0 || last < first) {
            throw new IllegalArgumentException("expected 0 <= first <= last, got " + first + " and " + last);
        }
    }

    /** The maximal runs of consecutive frames of {@code tube}. */
    public static List<FrameInterval> findRuns(Tube tube) {
        List<FrameInterval> runs = new ArrayList<>();
        int first = tube.first();
        for (int i = 1; i <= tube.length(); i++) {
            if (i == tube.length() || tube.frame(i) != tube.frame(i - 1) + 1) {
                runs.add(new FrameInterval(first, tube.frame(i - 1)));
                first = i < tube.length() ? tube.frame(i) : 0;
            }
        }
        return List.copyOf(runs);
    }

    /** The maximal runs of set bits. */
    public static List<FrameInterval> findRuns(BitSet frames) {
        List<FrameInterval> runs = new ArrayList<>();
        for (int first = frames.nextSetBit(0); first >= 0; first = frames.nextSetBit(frames.nextClearBit(first))) {
            runs.add(new FrameInterval(first, frames.nextClearBit(first) - 1));
        }
        return runs;
    }

    /** Sorts {@code intervals} and merges those that overlap. Adjacent ones stay apart, as repetitions of an action. */
    public static List<FrameInterval> mergeOverlapping(Collection<FrameInterval> intervals) {
        List<FrameInterval> merged = new ArrayList<>();
        for (FrameInterval interval : intervals.stream()
                .sorted(Comparator.comparingInt(FrameInterval::first))
                .toList()) {
            if (!merged.isEmpty() && interval.first <= merged.getLast().last) {
                FrameInterval previous = merged.removeLast();
                merged.add(new FrameInterval(previous.first, Math.max(previous.last, interval.last)));
            } else {
                merged.add(interval);
            }
        }
        return List.copyOf(merged);
    }

    /** The element of {@code intervals}, which are sorted and disjoint, that contains {@code frame}. */
    public static Optional<FrameInterval> findContaining(List<FrameInterval> intervals, int frame) {
        int index = Collections.binarySearch(
                intervals, new FrameInterval(frame, frame), Comparator.comparingInt(FrameInterval::first));
        int floorIndex = index >= 0 ? index : -index - 2;
        return floorIndex >= 0 && intervals.get(floorIndex).contains(frame)
                ? Optional.of(intervals.get(floorIndex))
                : Optional.empty();
    }

    /** The frames from the first box of {@code tube} to its last. */
    public static FrameInterval of(Tube tube) {
        return new FrameInterval(tube.first(), tube.last());
    }

    public int getFrameCount() {
        return last - first + 1;
    }

    public boolean contains(int frame) {
        return frame >= first && frame <= last;
    }

    public int getMiddleFrame() {
        return first + (last - first) / 2;
    }

    /** The number of frames in both intervals. */
    public int countCommonFrames(FrameInterval other) {
        return Math.max(0, Math.min(last, other.last) - Math.max(first, other.first) + 1);
    }

    /** The temporal IoU. */
    public double iou(FrameInterval other) {
        int commonCount = countCommonFrames(other);
        return commonCount / ((double) getFrameCount() + other.getFrameCount() - commonCount);
    }

    /** The frames in both intervals, which must overlap. */
    public FrameInterval intersect(FrameInterval other) {
        return new FrameInterval(Math.max(first, other.first), Math.min(last, other.last));
    }

    public boolean overlaps(FrameInterval other) {
        return first <= other.last && other.first <= last;
    }

    @Override
    public String toString() {
        return first + " to " + last;
    }
}
