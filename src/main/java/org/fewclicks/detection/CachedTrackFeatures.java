package org.fewclicks.detection;

import java.util.List;
import org.fewclicks.base.Parallel;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.chunk.ChunkContext;
import org.fewclicks.kernel.BFloat16Vector;
import org.fewclicks.temporal.Moment;
import org.fewclicks.video.Video;
import org.fewclicks.video.VideoChunk;

/** Computes tracks and their features from the chunks of a video, through the disk cache. */
record CachedTrackFeatures(
        ChunkStore chunks,
        TrackingPipeline tracking,
        CompositeFeatureExtractor featureExtractor,
        MomentExtractor momentExtractor)
        implements TrackFeatures {

    @Override
    public List<ActorTrack> getTracks(Video video) {
        return tracking.stitchChunks(
                Parallel.map(chunks.splitVideo(video), chunk -> tracking.trackChunk(chunks.createContext(chunk))));
    }

    @Override
    public List<Moment> getMoments(ChunkTracklet part) {
        ChunkContext context = chunks.createContext(part.chunk());
        return context.computeCached(
                "moments",
                CacheKey.of(
                        momentExtractor.getCacheKey(),
                        part.tracklet(),
                        part.chunk().startFrame(),
                        part.chunk().source().frameStride()),
                Moment.CODEC.toListCodec(),
                () -> momentExtractor.extractMoments(context, part));
    }

    @Override
    public List<BFloat16Vector> getVectors(VideoChunk chunk, List<TrackWindow> windows) {
        return featureExtractor.extractFeatures(
                chunks.createContext(chunk),
                windows.stream().map(TrackWindow::featureTracklet).toList());
    }

    @Override
    public int getDimension() {
        return featureExtractor.getDimension();
    }
}
