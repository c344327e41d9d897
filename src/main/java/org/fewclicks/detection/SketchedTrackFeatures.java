package org.fewclicks.detection;

import java.lang.ref.SoftReference;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.fewclicks.base.Parallel;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.cache.Codecs;
import org.fewclicks.chunk.ChunkContext;
import org.fewclicks.kernel.BFloat16Vector;
import org.fewclicks.learn.CountSketch;
import org.fewclicks.temporal.Moment;
import org.fewclicks.video.Video;
import org.fewclicks.video.VideoChunk;

/**
 * Keeps the tracks of each video in memory, with a {@link CountSketch} of each window's vector. The garbage collector
 * may drop a video, which is then read from the disk cache.
 */
final class SketchedTrackFeatures implements TrackFeatures {
    /** The length to which the Fisher vectors of a window are reduced. It was chosen on validation videos. */
    private static final int MAX_BLOCK_LENGTH = 8192;

    private record VideoFeatures(
            List<ActorTrack> tracks,
            Map<ChunkTracklet, List<Moment>> moments,
            Map<TrackWindow, BFloat16Vector> vectors) {}

    private final CachedTrackFeatures source;
    private final CountSketch sketch;
    private final CacheKey key;
    private final Map<Video, SoftReference<VideoFeatures>> featuresByVideo = new ConcurrentHashMap<>();

    SketchedTrackFeatures(CachedTrackFeatures source) {
        this.source = source;
        sketch = new CountSketch(
                source.featureExtractor().extractors().stream()
                        .map(weighted -> weighted.extractor().getDimension())
                        .toList(),
                MAX_BLOCK_LENGTH);
        key = CacheKey.of(
                SketchedTrackFeatures.class,
                source.featureExtractor().getCacheKey(),
                source.momentExtractor().getCacheKey());
    }

    CountSketch getSketch() {
        return sketch;
    }

    @Override
    public List<ActorTrack> getTracks(Video video) {
        return loadVideo(video).tracks;
    }

    @Override
    public List<Moment> getMoments(ChunkTracklet part) {
        return Objects.requireNonNull(
                loadVideo(part.chunk().getSourceVideo()).moments.get(part));
    }

    @Override
    public List<BFloat16Vector> getVectors(VideoChunk chunk, List<TrackWindow> windows) {
        VideoFeatures features = loadVideo(chunk.getSourceVideo());
        return windows.stream()
                .map(window -> Objects.requireNonNull(features.vectors.get(window)))
                .toList();
    }

    @Override
    public int getDimension() {
        return sketch.getDimension();
    }

    private VideoFeatures loadVideo(Video video) {
        return Optional.ofNullable(featuresByVideo.get(video))
                .map(SoftReference::get)
                .orElseGet(() -> {
                    VideoFeatures features = analyzeVideo(video);
                    featuresByVideo.put(video, new SoftReference<>(features));
                    return features;
                });
    }

    private VideoFeatures analyzeVideo(Video video) {
        Map<ChunkTracklet, List<Moment>> moments = new ConcurrentHashMap<>();
        Map<TrackWindow, BFloat16Vector> vectors = new ConcurrentHashMap<>();
        List<TrackingPipeline.TrackedChunk> chunks =
                Parallel.map(video.name(), source.chunks().splitVideo(video), chunk -> {
                    List<TrackletAnalysis<BFloat16Vector>> parts = analyzeChunk(chunk);
                    for (TrackletAnalysis<BFloat16Vector> features : parts) {
                        ChunkTracklet part = new ChunkTracklet(chunk, features.tracklet());
                        moments.put(part, features.moments());
                        Iterator<BFloat16Vector> partVectors =
                                features.windowValues().iterator();
                        part.listWindows().forEach(window -> vectors.put(window, partVectors.next()));
                    }
                    return new TrackingPipeline.TrackedChunk(
                            chunk,
                            parts.stream().map(TrackletAnalysis::tracklet).toList());
                });
        return new VideoFeatures(source.tracking().stitchChunks(chunks), moments, vectors);
    }

    private List<TrackletAnalysis<BFloat16Vector>> analyzeChunk(VideoChunk chunk) {
        ChunkContext context = source.chunks().createContext(chunk);
        return context.computeCached(
                "sketches",
                CacheKey.of(
                        key,
                        source.tracking().getCacheKey(chunk),
                        chunk.startFrame(),
                        chunk.source().frameStride()),
                TrackletAnalysis.createListCodec(Codecs.BFLOAT16_VECTOR),
                () -> TrackletAnalysis.analyzeChunk(
                        context,
                        source.tracking(),
                        source.featureExtractor(),
                        source.momentExtractor(),
                        sketch::sketchVector));
    }
}
