package org.fewclicks.labeling.propagation;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.stream.IntStream;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.BoxSource;
import org.fewclicks.geometry.FrameInterval;

/** Decides on which frames a sparsely labeled track is present. */
final class TrackRanges {
    /** Keyframes of other tracks never limit a track's extrapolation to fewer frames than this. */
    private static final int MIN_EXTRAPOLATION_FRAMES = 150;

    private TrackRanges() {}

    /**
     * Returns the known extent of {@code track}, or else {@link #findTrackRanges} without {@code emptyRanges}.
     *
     * @param emptyRanges sorted, disjoint intervals that are marked as not containing the track's action
     */
    static List<FrameInterval> find(AnnotatedTrack track, FrameInterval maxRange, List<FrameInterval> emptyRanges) {
        if (!track.getKnownExtent().isEmpty()) {
            return track.getKnownExtent();
        }
        BitSet interpolatedFrames = new BitSet();
        track.boxes()
                .ifPresent(boxes -> IntStream.range(0, boxes.getTube().length())
                        .filter(i -> boxes.getSource(i) == BoxSource.INTERPOLATED)
                        .forEach(i -> interpolatedFrames.set(boxes.getTube().frame(i))));
        NavigableSet<Integer> labeledFrames = track.getLabeledFrames();
        labeledFrames.forEach(interpolatedFrames::clear);
        BitSet frames = new BitSet();
        findTrackRanges(labeledFrames, interpolatedFrames, maxRange)
                .forEach(range -> frames.set(range.first(), range.last() + 1));
        emptyRanges.forEach(range -> frames.clear(range.first(), range.last() + 1));
        return FrameInterval.findRuns(frames);
    }

    /**
     * Returns the ranges in which a track is present. By default its gaps are filled and it extends to
     * {@code maxRange}. Where an annotation tool interpolated it, it starts, pauses and ends as in that tool.
     *
     * @param labeledFrames the frames of the track's boxes and clicks; not empty
     * @param interpolatedFrames the frames whose box the annotation tool interpolated
     * @param maxRange the limit of extrapolation
     */
    static List<FrameInterval> findTrackRanges(
            NavigableSet<Integer> labeledFrames, BitSet interpolatedFrames, FrameInterval maxRange) {
        int first = labeledFrames.first();
        List<FrameInterval> ranges = new ArrayList<>();
        int start = interpolatedFrames.get(first + 1) ? first : maxRange.first();
        for (int keyframe : labeledFrames) {
            int lastInterpolated = interpolatedFrames.nextClearBit(keyframe + 1) - 1;
            Integer next = labeledFrames.higher(keyframe);
            boolean hasInterpolatedNeighbor =
                    lastInterpolated > keyframe || (keyframe > 0 && interpolatedFrames.get(keyframe - 1));
            if (next == null) {
                ranges.add(new FrameInterval(start, hasInterpolatedNeighbor ? lastInterpolated : maxRange.last()));
            } else if (hasInterpolatedNeighbor && lastInterpolated + 1 < next) {
                ranges.add(new FrameInterval(start, lastInterpolated));
                start = next;
            }
        }
        return List.copyOf(ranges);
    }

    /**
     * Returns the limit of extrapolation: the ends of the video, or halfway to the nearest frame on which only other
     * tracks are labeled, but at least {@link #MIN_EXTRAPOLATION_FRAMES} beyond {@code trackFrames}.
     */
    static FrameInterval computeMaxRange(
            NavigableSet<Integer> trackFrames, NavigableSet<Integer> allLabeledFrames, int frameCount) {
        Integer before = allLabeledFrames.lower(trackFrames.first());
        Integer after = allLabeledFrames.higher(trackFrames.last());
        return clampToVideo(
                before == null
                        ? 0
                        : trackFrames.first() - Math.max(MIN_EXTRAPOLATION_FRAMES, (trackFrames.first() - before) / 2),
                after == null
                        ? frameCount
                        : trackFrames.last() + Math.max(MIN_EXTRAPOLATION_FRAMES, (after - trackFrames.last()) / 2),
                frameCount);
    }

    static FrameInterval clampToVideo(int first, int last, int frameCount) {
        return new FrameInterval(Math.max(0, first), Math.min(frameCount - 1, last));
    }
}
