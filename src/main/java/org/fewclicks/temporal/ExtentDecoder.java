package org.fewclicks.temporal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.fewclicks.geometry.FrameInterval;

/** Applies an {@link ExtentRule} to one track. */
record ExtentDecoder(ExtentRule rule, MomentSequence sequence) {
    /** The percentile of the response that counts as its baseline. */
    private static final double BASELINE_PERCENTILE = 15;

    /** The percentile of a track's motion that counts as full motion. */
    private static final double MOTION_PERCENTILE = 85;

    /** Full motion is at least this fraction of the typical level, also on a track that mostly rests. */
    private static final double MIN_MOTION_FRACTION = 0.5;

    /** A pause of at most this many moments does not end an extent, and neither does one at an end of the track. */
    private static final int MAX_PAUSE_LENGTH = 1;

    /** Only the highest peak of a track may be weaker. */
    private static final double MIN_PEAK_STRENGTH = 0.2;

    private static final double MIN_STRENGTH = 0.05;

    /** Trimmed clips cannot show that an action ends with its motion, so a track this much longer than they were may rest. */
    private static final double MAX_TRACK_RATIO = 2.5;

    /** @param response at each moment; read only if the rule uses it */
    List<Extent> decodeExtents(double[] response) {
        return switch (rule.kind()) {
            case TRACK ->
                rule.seconds() > 0
                                && sequence.getFrames().getFrameCount()
                                        > MAX_TRACK_RATIO * rule.seconds() * sequence.getFrameRate()
                        ? findMovingIntervals(sequence.computeMotionLevels())
                        : List.of(new Extent(sequence.getFrames(), 1));
            case MOTION -> findMovingIntervals(sequence.computeMotionLevels());
            case RUN, FIXED -> findPeakIntervals(subtractBaseline(response));
        };
    }

    static double[] subtractBaseline(double[] response) {
        double baseline = StatUtils.percentile(response, BASELINE_PERCENTILE);
        return Arrays.stream(response)
                .map(value -> Math.max(0, value - baseline))
                .toArray();
    }

    private List<Extent> findMovingIntervals(double[] levels) {
        double maxLevel = StatUtils.max(levels);
        double fullLevel = Math.max(
                StatUtils.percentile(levels, MOTION_PERCENTILE),
                Math.min(maxLevel, MIN_MOTION_FRACTION * rule.typicalLevel()));
        int[] active = IntStream.range(0, levels.length)
                .filter(index -> levels[index] >= rule.fraction() * fullLevel)
                .toArray();
        List<Extent> extents = new ArrayList<>();
        for (int from = 0, to = 0; to < active.length; to++) {
            if (to + 1 == active.length || active[to + 1] - active[to] - 1 > MAX_PAUSE_LENGTH) {
                int first = active[from] <= MAX_PAUSE_LENGTH ? 0 : active[from];
                int last = active[to] + MAX_PAUSE_LENGTH >= levels.length - 1 ? levels.length - 1 : active[to];
                double peak = StatUtils.max(levels, first, last - first + 1);
                extents.add(new Extent(sequence.getFrames(first, last), Math.pow(computeStrength(peak, fullLevel), 2)));
                from = to + 1;
            }
        }
        return extents;
    }

    /** The highest peaks claim their frames first. */
    private List<Extent> findPeakIntervals(double[] heights) {
        List<Integer> peaks = IntStream.range(0, heights.length)
                .filter(index -> heights[index]
                        >= Math.max(heights[Math.max(0, index - 1)], heights[Math.min(heights.length - 1, index + 1)]))
                .boxed()
                .sorted(Comparator.comparingDouble(index -> -heights[index]))
                .toList();
        NavigableMap<Integer, Extent> extentsByFirstFrame = new TreeMap<>();
        for (int peak : peaks) {
            double strength = computeStrength(heights[peak], rule.typicalLevel());
            if (!extentsByFirstFrame.isEmpty() && strength < MIN_PEAK_STRENGTH) {
                break;
            }
            int frame = sequence.getFrame(peak);
            Map.Entry<Integer, Extent> previous = extentsByFirstFrame.floorEntry(frame);
            Integer nextFirstFrame = extentsByFirstFrame.higherKey(frame);
            if (previous == null || !previous.getValue().frames().contains(frame)) {
                FrameInterval unclaimed = new FrameInterval(
                        previous == null ? 0 : previous.getValue().frames().last() + 1,
                        nextFirstFrame == null ? sequence.getFrames().last() : nextFirstFrame - 1);
                FrameInterval frames = unclaimed.intersect(
                        rule.kind() == ExtentRule.Kind.RUN ? findRun(heights, peak) : findFixedInterval(heights, peak));
                extentsByFirstFrame.put(frames.first(), new Extent(frames, strength));
            }
        }
        return List.copyOf(extentsByFirstFrame.values());
    }

    /** A run also ends where the response rises above its peak, since that belongs to another extent. */
    private FrameInterval findRun(double[] heights, int peak) {
        IntPredicate isInRun = index -> index >= 0
                && index < heights.length
                && heights[index] >= rule.fraction() * heights[peak]
                && heights[index] <= heights[peak];
        int first = peak;
        int last = peak;
        while (isInRun.test(first - 1)) {
            first--;
        }
        while (isInRun.test(last + 1)) {
            last++;
        }
        return sequence.getFrames(first, last);
    }

    /** It is centered on the response near the peak, and shifted to fit into the track. */
    private FrameInterval findFixedInterval(double[] heights, int peak) {
        FrameInterval track = sequence.getFrames();
        int length = Math.clamp(Math.round(rule.seconds() * sequence.getFrameRate()), 1, track.getFrameCount());
        int peakFrame = sequence.getFrame(peak);
        double offsetSum = 0;
        double weightSum = Double.MIN_NORMAL;
        for (int index = sequence.findNearestIndex(peakFrame - length / 2);
                index <= sequence.findNearestIndex(peakFrame + length / 2);
                index++) {
            offsetSum += heights[index] * heights[index] * (sequence.getFrame(index) - peakFrame);
            weightSum += heights[index] * heights[index];
        }
        int first = Math.clamp(
                Math.round(peakFrame + offsetSum / weightSum - length / 2.0), peakFrame - length + 1, peakFrame);
        first = Math.clamp(first, track.first(), track.last() - length + 1);
        return new FrameInterval(first, first + length - 1);
    }

    private static double computeStrength(double height, double fullHeight) {
        return height >= fullHeight ? 1 : Math.max(MIN_STRENGTH, height / fullHeight);
    }
}
