package org.fewclicks.study.activelabeling;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.flow.FlowCache;
import org.fewclicks.geometry.Size;
import org.fewclicks.labeling.FrameWeighting;
import org.fewclicks.labeling.LabeledFramePool;
import org.fewclicks.labeling.PseudoLabels;
import org.fewclicks.labeling.RegionInterpolator;
import org.fewclicks.labeling.propagation.BoxPropagator;
import org.fewclicks.labeling.propagation.PropagatedTube;
import org.fewclicks.nn.FrameId;
import org.fewclicks.nn.InstanceRegion;

/**
 * Like {@link RegionInterpolator}, but with boxes propagated along optical flow; masks move with their boxes. A frame's
 * weight is the minimum confidence of its boxes, and at least its MGW weight. Flow does not reveal when an action
 * starts or ends, so in untrimmed videos a frame near a possible boundary gets only the MGW weight.
 */
final class PropagatedPseudoLabels implements PseudoLabels {
    private final PropagationAdapter propagation;
    private final LabeledFramePool labels;
    private final double sigma;
    private final double trimmedDegree;
    private final Map<Integer, Map<String, PropagatedTube>> tubesByVideo = new ConcurrentHashMap<>();

    PropagatedPseudoLabels(PropagationAdapter propagation, LabeledFramePool labels, double sigma) {
        this.propagation = propagation;
        this.labels = labels;
        this.sigma = sigma;
        trimmedDegree = 1 - labels.estimateUntrimmedDegree();
    }

    @Override
    public LabeledFramePool labels() {
        return labels;
    }

    @Override
    public double[] computeFrameWeights(int videoIndex) {
        NavigableMap<Integer, List<InstanceRegion>> keyframes = labels.getLabels(videoIndex);
        double[] weights =
                FrameWeighting.MGW.computeWeights(labels.getFrameCount(videoIndex), keyframes.keySet(), sigma);
        for (int frame = 0; frame < weights.length && !keyframes.isEmpty(); frame++) {
            FrameId frameId = new FrameId(videoIndex, frame);
            double confidence = RegionInterpolator.interpolate(frame, keyframes).stream()
                    .mapToDouble(region -> getPropagatedTube(videoIndex, region).confidence()[frameId.frame()])
                    .min()
                    .orElse(0);
            weights[frame] = Math.max(
                    weights[frame], confidence * (hasSameTracksOnBothSides(frame, keyframes) ? 1 : trimmedDegree));
        }
        return weights;
    }

    @Override
    public List<InstanceRegion> getRegions(FrameId frame) {
        Size size = propagation.videos().get(frame.videoIndex()).size();
        return RegionInterpolator.interpolate(frame.frame(), labels.getLabels(frame.videoIndex())).stream()
                .map(region -> new InstanceRegion(
                        region.track(),
                        getPropagatedTube(frame.videoIndex(), region)
                                .tube()
                                .box(frame.frame())
                                .scaled(1.0 / size.width(), 1.0 / size.height()),
                        region.silhouette()))
                .toList();
    }

    @Override
    public CacheKey getCacheKey() {
        return CacheKey.of(propagation.createCacheKey(labels), sigma);
    }

    /** Returns whether the keyframes before and after {@code frame} both exist and have the same tracks. */
    private static boolean hasSameTracksOnBothSides(int frame, NavigableMap<Integer, List<InstanceRegion>> keyframes) {
        Map.Entry<Integer, List<InstanceRegion>> before = keyframes.floorEntry(frame);
        Map.Entry<Integer, List<InstanceRegion>> after = keyframes.ceilingEntry(frame);
        return before != null
                && after != null
                && collectTrackIds(before.getValue()).equals(collectTrackIds(after.getValue()));
    }

    private static Set<String> collectTrackIds(List<InstanceRegion> regions) {
        return regions.stream().map(InstanceRegion::track).collect(Collectors.toSet());
    }

    /** Propagates lazily per video, so that a cached training needs no propagation. */
    private PropagatedTube getPropagatedTube(int videoIndex, InstanceRegion region) {
        return Objects.requireNonNull(
                tubesByVideo.computeIfAbsent(videoIndex, this::propagateVideo).get(region.track()));
    }

    private Map<String, PropagatedTube> propagateVideo(int videoIndex) {
        FlowCache flow = propagation.openFlow(videoIndex);
        return propagation.extractSparseTubes(labels, videoIndex).entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, track -> BoxPropagator.propagate(flow, track.getValue())));
    }
}
