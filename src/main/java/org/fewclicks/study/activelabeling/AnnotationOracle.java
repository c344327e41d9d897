package org.fewclicks.study.activelabeling;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.MaskInstance;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.labeling.LabeledFramePool;
import org.fewclicks.nn.FrameId;
import org.fewclicks.nn.InstanceRegion;
import org.fewclicks.video.Video;

/**
 * Simulates an annotator from the ground truth of the training videos. It exposes that ground truth only through a
 * {@link LabeledFramePool}, one requested frame at a time, so it never reveals an action's temporal extent.
 */
public final class AnnotationOracle {
    /** The ground-truth regions on each frame of one video. */
    public record FrameGroundTruth(List<List<InstanceRegion>> frames) {
        public static FrameGroundTruth fromBoxes(Video video, List<Instance> instances) {
            List<List<InstanceRegion>> frames = createEmptyFrames(video);
            for (Instance instance : instances) {
                String track = instance.label() + "/" + instance.track();
                for (int frame = 0; frame < video.frameCount(); frame++) {
                    instance.tube()
                            .boxOn(frame)
                            .map(box -> InstanceRegion.of(track, box, video.size()))
                            .ifPresent(frames.get(frame)::add);
                }
            }
            return new FrameGroundTruth(frames);
        }

        public static FrameGroundTruth fromMasks(Video video, List<MaskInstance> instances) {
            List<List<InstanceRegion>> frames = createEmptyFrames(video);
            for (MaskInstance instance : instances) {
                String track = instance.label() + "/" + instance.track();
                instance.masks()
                        .forEach((frame, mask) -> InstanceRegion.of(track, mask).ifPresent(frames.get(frame)::add));
            }
            return new FrameGroundTruth(frames);
        }

        /** Returns the regions of one object, with an entry only for each frame that has its mask. */
        public static FrameGroundTruth fromObject(MaskInstance object) {
            return new FrameGroundTruth(object.masks().values().stream()
                    .map(mask ->
                            InstanceRegion.of(object.track(), mask).stream().toList())
                    .toList());
        }

        /** Returns the regions from {@code cache}, or from {@code loader} on a miss, because masks are slow to read. */
        public static FrameGroundTruth loadCached(Cache cache, CacheKey key, Supplier<FrameGroundTruth> loader) {
            return new FrameGroundTruth(cache.get(
                    "oracle",
                    CacheKey.of(AnnotationOracle.class, key),
                    InstanceRegion.CODEC.toListCodec().toListCodec(),
                    () -> loader.get().frames));
        }

        private static List<List<InstanceRegion>> createEmptyFrames(Video video) {
            return IntStream.range(0, video.frameCount())
                    .<List<InstanceRegion>>mapToObj(frame -> new ArrayList<>())
                    .toList();
        }
    }

    private final CacheKey key;
    private final List<FrameGroundTruth> groundTruth;

    /** @param key a key that changes whenever {@code groundTruth} does */
    public AnnotationOracle(CacheKey key, List<FrameGroundTruth> groundTruth) {
        this.key = CacheKey.of(AnnotationOracle.class, key);
        this.groundTruth = groundTruth;
    }

    /** Returns a pool with no labeled frame. */
    public LabeledFramePool createEmptyPool() {
        return LabeledFramePool.createEmpty(
                key, groundTruth.stream().mapToInt(video -> video.frames.size()).toArray());
    }

    /** Returns {@code pool} extended with the ground truth of {@code frames}. */
    public LabeledFramePool labelFrames(LabeledFramePool pool, List<FrameId> frames) {
        return pool.withLabels(
                frames,
                frameId ->
                        List.copyOf(groundTruth.get(frameId.videoIndex()).frames.get(frameId.frame())));
    }
}
