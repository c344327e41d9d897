package org.fewclicks.study.activelabeling;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.fewclicks.base.Parallel;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.flow.FlowCache;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;
import org.fewclicks.labeling.LabeledFramePool;
import org.fewclicks.labeling.propagation.KeyframeSelector;
import org.fewclicks.labeling.selection.UncertaintyEstimator;
import org.fewclicks.nn.FrameId;
import org.fewclicks.nn.TrainingTargets;
import org.fewclicks.video.Video;

/** Adapts box propagation to {@link ActiveLearningLoop}: pseudo-labels and frame selection from labeled frames only. */
public record PropagationAdapter(List<Video> videos, Cache cache) {
    /**
     * Returns propagated pseudo-labels as training targets.
     *
     * @param sigma the standard deviation of the fallback MGW weights, in frames
     */
    public TrainingTargets createTargets(LabeledFramePool labels, double sigma) {
        return new PropagatedPseudoLabels(this, labels, sigma);
    }

    /** Returns the {@code count} unlabeled frames that reduce the expected propagation error most. */
    public List<FrameId> selectFrames(LabeledFramePool labels, int count) {
        List<Integer> indices = IntStream.range(0, videos.size()).boxed().toList();
        List<double[]> driftRates = cache.get(
                "drift-rates",
                createCacheKey(labels),
                UncertaintyEstimator.SCORES_CODEC,
                () -> Parallel.map(
                        "Propagating labels",
                        indices,
                        videoIndex -> KeyframeSelector.PropagationErrorProfile.of(
                                        openFlow(videoIndex),
                                        List.copyOf(extractSparseTubes(labels, videoIndex)
                                                .values()),
                                        labels.getLabels(videoIndex).navigableKeySet())
                                .driftRates()));
        List<KeyframeSelector.PropagationErrorProfile> profiles = indices.stream()
                .map(videoIndex -> new KeyframeSelector.PropagationErrorProfile(
                        driftRates.get(videoIndex), labels.getLabels(videoIndex).navigableKeySet()))
                .toList();
        return KeyframeSelector.selectFrames(profiles, count).stream()
                .map(selected -> new FrameId(selected.videoIndex(), selected.frame()))
                .toList();
    }

    CacheKey createCacheKey(LabeledFramePool labels) {
        return CacheKey.of(
                PropagationAdapter.class,
                labels.getCacheKey(),
                videos.stream().map(Video::key).toList());
    }

    FlowCache openFlow(int videoIndex) {
        return new FlowCache(videos.get(videoIndex), cache);
    }

    /** Returns the labeled boxes of each track in a video, in pixels. */
    Map<String, Tube> extractSparseTubes(LabeledFramePool labels, int videoIndex) {
        Size size = videos.get(videoIndex).size();
        Map<String, Tube.Builder> builders = new TreeMap<>();
        labels.getLabels(videoIndex)
                .forEach((frame, regions) ->
                        regions.forEach(region -> builders.computeIfAbsent(region.track(), track -> new Tube.Builder())
                                .add(frame, region.box().scaled(size.width(), size.height()))));
        Map<String, Tube> tracks = new TreeMap<>();
        builders.forEach((track, builder) -> tracks.put(track, builder.build()));
        return tracks;
    }
}
