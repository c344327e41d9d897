package org.fewclicks.labeling;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.nn.FrameId;
import org.fewclicks.nn.InstanceRegion;

/** The labeled frames of the training videos, with their regions. Training sees no other ground truth. Immutable. */
public final class LabeledFramePool {
    /** The fraction of labeled frames without an action at which the videos count as fully untrimmed. */
    private static final double UNTRIMMED_EMPTY_FRACTION = 0.1;

    private final CacheKey groundTruthKey;
    private final int[] frameCounts;
    private final List<NavigableMap<Integer, List<InstanceRegion>>> labelsByVideo;

    private LabeledFramePool(
            CacheKey groundTruthKey,
            int[] frameCounts,
            List<NavigableMap<Integer, List<InstanceRegion>>> labelsByVideo) {
        this.groundTruthKey = groundTruthKey;
        this.frameCounts = frameCounts;
        this.labelsByVideo = labelsByVideo;
    }

    public static LabeledFramePool createEmpty(CacheKey groundTruthKey, int[] frameCounts) {
        return new LabeledFramePool(
                groundTruthKey,
                frameCounts,
                Stream.<NavigableMap<Integer, List<InstanceRegion>>>generate(TreeMap::new)
                        .limit(frameCounts.length)
                        .toList());
    }

    /** Returns a copy in which {@code frames}, which must be unlabeled, have the regions from {@code annotator}. */
    public LabeledFramePool withLabels(List<FrameId> frames, Function<FrameId, List<InstanceRegion>> annotator) {
        List<NavigableMap<Integer, List<InstanceRegion>>> extended = labelsByVideo.stream()
                .<NavigableMap<Integer, List<InstanceRegion>>>map(TreeMap::new)
                .toList();
        for (FrameId frame : frames) {
            if (extended.get(frame.videoIndex()).put(frame.frame(), annotator.apply(frame)) != null) {
                throw new IllegalArgumentException(frame + " is already labeled");
            }
        }
        return new LabeledFramePool(groundTruthKey, frameCounts, extended);
    }

    public int getVideoCount() {
        return frameCounts.length;
    }

    /** Returns the number of frames in one video, labeled or not. */
    public int getFrameCount(int videoIndex) {
        return frameCounts[videoIndex];
    }

    /** Returns the number of frames in all videos, labeled or not. */
    public int getTotalFrameCount() {
        return Arrays.stream(frameCounts).sum();
    }

    public int getLabeledFrameCount() {
        return labelsByVideo.stream().mapToInt(NavigableMap::size).sum();
    }

    /** Returns the number of instances on each labeled frame. */
    public IntStream streamInstanceCounts() {
        return labelsByVideo.stream()
                .flatMap(labels -> labels.values().stream())
                .mapToInt(List::size);
    }

    /** Returns the evidence that the videos are untrimmed, from 0 (every labeled frame has an action) to 1. */
    public double estimateUntrimmedDegree() {
        return Math.min(
                1,
                streamInstanceCounts()
                                .map(count -> count == 0 ? 1 : 0)
                                .average()
                                .orElse(0)
                        / UNTRIMMED_EMPTY_FRACTION);
    }

    /** Returns a video's regions by labeled frame index. An empty list marks a frame without an action. */
    public NavigableMap<Integer, List<InstanceRegion>> getLabels(int videoIndex) {
        return Collections.unmodifiableNavigableMap(labelsByVideo.get(videoIndex));
    }

    /** Returns the unlabeled frames of a video, in ascending order. */
    public Stream<FrameId> streamUnlabeledFrames(int videoIndex) {
        return IntStream.range(0, frameCounts[videoIndex])
                .filter(frame -> !labelsByVideo.get(videoIndex).containsKey(frame))
                .mapToObj(frame -> new FrameId(videoIndex, frame));
    }

    /** Identifies the ground truth and the set of labeled frames, regardless of the order of labeling. */
    public CacheKey getCacheKey() {
        return CacheKey.of(
                groundTruthKey, labelsByVideo.stream().map(NavigableMap::keySet).toList());
    }
}
