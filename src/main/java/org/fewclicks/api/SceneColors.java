package org.fewclicks.api;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.fewclicks.detection.ChunkStore;
import org.fewclicks.geometry.Size;
import org.fewclicks.kernel.BFloat16Vector;
import org.fewclicks.kernel.VectorOps;
import org.fewclicks.video.Frame;
import org.fewclicks.video.Video;
import org.fewclicks.video.VideoChunk;

/** The color histograms by which frames are assigned to scenes. Each is computed once. Thread-safe. */
final class SceneColors {
    private static final Size THUMBNAIL_SIZE = new Size(64, 48);
    private static final int BAND_COUNT = 3;
    private static final int LEVELS_PER_CHANNEL = 8;

    /** The Bhattacharyya coefficient above which two histograms belong to one scene. */
    private static final double MIN_SCENE_SIMILARITY = 0.7;

    private record FrameKey(Video video, int frame) {}

    private final ChunkStore chunks;
    private final Map<FrameKey, BFloat16Vector> histograms = new ConcurrentHashMap<>();

    SceneColors(ChunkStore chunks) {
        this.chunks = chunks;
    }

    static boolean isSameScene(BFloat16Vector colors, BFloat16Vector otherColors) {
        float[] values = new float[colors.size()];
        colors.addTo(values, 1);
        return otherColors.dot(values) > MIN_SCENE_SIMILARITY;
    }

    /** One histogram for each of {@code frames}. Only the chunks that contain a new frame are decoded. */
    List<BFloat16Vector> getHistograms(Video video, List<Integer> frames) {
        List<Integer> missingFrames = frames.stream()
                .filter(frame -> !histograms.containsKey(new FrameKey(video, frame)))
                .toList();
        for (VideoChunk chunk : chunks.splitVideo(video)) {
            List<Integer> chunkFrames = missingFrames.stream()
                    .filter(chunk.getSourceFrames()::contains)
                    .toList();
            Map<Integer, Frame> thumbnails = chunk.video()
                    .readFrames(
                            THUMBNAIL_SIZE,
                            chunkFrames.stream().map(chunk::toChunkFrame).toList());
            chunkFrames.forEach(frame -> histograms.put(
                    new FrameKey(video, frame),
                    computeHistogram(Objects.requireNonNull(thumbnails.get(chunk.toChunkFrame(frame)))
                            .bgr())));
        }
        return frames.stream()
                .map(frame -> Objects.requireNonNull(histograms.get(new FrameKey(video, frame))))
                .toList();
    }

    /** The square roots of a frame's color histograms, for three horizontal bands. */
    private static BFloat16Vector computeHistogram(byte[] bgr) {
        float[] histogram = new float[BAND_COUNT * LEVELS_PER_CHANNEL * LEVELS_PER_CHANNEL * LEVELS_PER_CHANNEL];
        for (int offset = 0; offset < bgr.length; offset += 3) {
            int bin = offset * BAND_COUNT / bgr.length;
            for (int channel = 0; channel < 3; channel++) {
                bin = bin * LEVELS_PER_CHANNEL + (bgr[offset + channel] & 0xff) * LEVELS_PER_CHANNEL / 256;
            }
            histogram[bin]++;
        }
        VectorOps.rootNormalize(histogram, 0, histogram.length, 1);
        return BFloat16Vector.of(histogram);
    }
}
