package org.fewclicks.labeling.propagation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.PriorityQueue;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.fewclicks.flow.FlowCache;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Tube;

/**
 * Selects the frames to label that reduce the expected propagation error most. It needs no model and no initial label.
 *
 * <p>A box propagated over d frames at {@link DriftRate} u is modeled to have error (u d)^p. The total error is then
 * minimal when keyframes are evenly spaced in a warped time that advances by u^(p / (1 + p)) per frame. Each new
 * keyframe is assigned greedily to the unlabeled interval whose error it reduces most, and the new keyframes of an
 * interval are evenly spaced in warped time.
 */
public final class KeyframeSelector {
    /** The exponent p of the error model. */
    private static final double ERROR_EXPONENT = 0.7;

    /**
     * The distance from a video's end to the nearest keyframe, as a fraction of the keyframe spacing. It is short
     * because propagation there is one-directional.
     */
    private static final double END_SPACING_FRACTION = 0.25;

    /**
     * The {@link DriftRate} per frame transition of a video or a shot, and the indices of its labeled frames.
     *
     * @param hasPriority whether it gets its first keyframe before any other frame is selected
     */
    @SuppressWarnings("ArrayRecordComponent")
    public record PropagationErrorProfile(
            double[] driftRates, NavigableSet<Integer> labeledFrames, boolean hasPriority) {
        public PropagationErrorProfile(double[] driftRates, NavigableSet<Integer> labeledFrames) {
            this(driftRates, labeledFrames, true);
        }

        /** The profile of {@code frames}, counted from the first of them. */
        PropagationErrorProfile slice(FrameInterval frames, boolean sliceHasPriority) {
            return new PropagationErrorProfile(
                    Arrays.copyOfRange(driftRates, frames.first(), frames.last()),
                    labeledFrames.subSet(frames.first(), true, frames.last(), true).stream()
                            .map(frame -> frame - frames.first())
                            .collect(Collectors.toCollection(TreeSet::new)),
                    sliceHasPriority);
        }

        /** Computes the profile from {@code sparse} tubes, which may be empty. A labeled frame may have no box. */
        public static PropagationErrorProfile of(
                FlowCache flow, List<Tube> sparse, NavigableSet<Integer> labeledFrames) {
            List<Tube> propagated = sparse.stream()
                    .map(tube -> BoxPropagator.propagate(flow, tube).tube())
                    .toList();
            return new PropagationErrorProfile(DriftRate.estimate(flow, propagated), labeledFrames);
        }
    }

    /**
     * A selected frame.
     *
     * @param videoIndex the index of the video in the list of profiles
     * @param utility the approximate gain in IoU, summed over frames, from labeling it
     */
    public record ScoredFrame(int videoIndex, int frame, double utility) {}

    private KeyframeSelector() {}

    /** Returns {@code count} unlabeled frames, or all if there are fewer, sorted by video and frame index. */
    public static List<ScoredFrame> selectFrames(List<PropagationErrorProfile> profiles, int count) {
        List<UnlabeledInterval> intervals = new ArrayList<>();
        for (int i = 0; i < profiles.size(); i++) {
            double[] driftRates = profiles.get(i).driftRates;
            double[] warpedTime = new double[driftRates.length + 1];
            for (int frame = 0; frame < driftRates.length; frame++) {
                warpedTime[frame + 1] =
                        warpedTime[frame] + Math.pow(driftRates[frame], ERROR_EXPONENT / (1 + ERROR_EXPONENT));
            }
            int first = 0;
            for (int keyframe : profiles.get(i).labeledFrames) {
                intervals.add(new UnlabeledInterval(i, intervals.size(), warpedTime, first, keyframe - 1));
                first = keyframe + 1;
            }
            intervals.add(new UnlabeledInterval(i, intervals.size(), warpedTime, first, driftRates.length));
        }
        PriorityQueue<UnlabeledInterval> queue =
                new PriorityQueue<>(Comparator.comparing((UnlabeledInterval interval) ->
                                interval.isVideoLabeled() || !profiles.get(interval.videoIndex).hasPriority)
                        .thenComparingDouble(interval -> -interval.computeGain(interval.selectedCount))
                        .thenComparingInt(interval -> interval.order));
        intervals.stream().filter(UnlabeledInterval::hasUnselectedFrame).forEach(queue::add);
        for (int remaining = count; remaining > 0 && !queue.isEmpty(); remaining--) {
            UnlabeledInterval interval = queue.remove();
            interval.selectedCount++;
            if (interval.hasUnselectedFrame()) {
                queue.add(interval);
            }
        }
        return intervals.stream()
                .flatMap(interval -> interval.selectFrames().stream())
                .toList();
    }

    /** A maximal range of unlabeled frames, {@code first} to {@code last} inclusive. It may be empty. */
    private static final class UnlabeledInterval {
        private final int videoIndex;
        private final int order;
        private final double[] warpedTime;
        private final int first;
        private final int last;
        private int selectedCount;

        UnlabeledInterval(int videoIndex, int order, double[] warpedTime, int first, int last) {
            this.videoIndex = videoIndex;
            this.order = order;
            this.warpedTime = warpedTime;
            this.first = first;
            this.last = last;
        }

        boolean hasUnselectedFrame() {
            return selectedCount <= last - first;
        }

        /** False for a video with no existing or selected keyframe. It cannot be propagated, so it has priority. */
        boolean isVideoLabeled() {
            return selectedCount > 0 || !isWholeVideo();
        }

        /** Returns the error reduction from adding a keyframe to {@code labelCount} selected ones. */
        double computeGain(int labelCount) {
            return labelCount == 0 && isWholeVideo()
                    ? warpedTime.length + computeError(1)
                    : computeError(labelCount) - computeError(labelCount + 1);
        }

        List<ScoredFrame> selectFrames() {
            List<ScoredFrame> selected = new ArrayList<>();
            int frame = first;
            for (int i = 0; i < selectedCount; i++, frame++) {
                double targetTime = getStartTime()
                        + getDuration() * (i + (first == 0 ? END_SPACING_FRACTION : 1)) / countSpacings(selectedCount);
                while (frame + selectedCount - i <= last
                        && targetTime - warpedTime[frame] > warpedTime[frame + 1] - targetTime) {
                    frame++;
                }
                selected.add(new ScoredFrame(videoIndex, frame, computeGain(selectedCount - 1)));
            }
            return selected;
        }

        private double computeError(int labelCount) {
            return getDuration() * Math.pow(getDuration() / countSpacings(labelCount), ERROR_EXPONENT);
        }

        private double countSpacings(int labelCount) {
            return labelCount
                    - 1
                    + (first == 0 ? END_SPACING_FRACTION : 1)
                    + (last == warpedTime.length - 1 ? END_SPACING_FRACTION : 1);
        }

        private boolean isWholeVideo() {
            return first == 0 && last == warpedTime.length - 1;
        }

        private double getStartTime() {
            return warpedTime[Math.max(0, first - 1)];
        }

        private double getDuration() {
            return warpedTime[Math.min(warpedTime.length - 1, last + 1)] - getStartTime();
        }
    }
}
