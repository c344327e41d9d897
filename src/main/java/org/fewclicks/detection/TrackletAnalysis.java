package org.fewclicks.detection;

import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.fewclicks.cache.Codec;
import org.fewclicks.chunk.ChunkContext;
import org.fewclicks.geometry.Tracklet;
import org.fewclicks.kernel.BFloat16Vector;
import org.fewclicks.temporal.Moment;

/**
 * What was measured on one tracklet.
 *
 * @param windowValues one for each of its windows, derived from the window's feature vector
 */
record TrackletAnalysis<T>(Tracklet tracklet, List<Moment> moments, List<T> windowValues) {
    static <T> Codec<List<TrackletAnalysis<T>>> createListCodec(Codec<T> valueCodec) {
        return new Codec<TrackletAnalysis<T>>(
                        (out, analysis) -> out.put(TrackingPipeline.TRACKLET_CODEC, analysis.tracklet)
                                .put(Moment.CODEC.toListCodec(), analysis.moments)
                                .put(valueCodec.toListCodec(), analysis.windowValues),
                        in -> new TrackletAnalysis<>(
                                in.get(TrackingPipeline.TRACKLET_CODEC),
                                in.get(Moment.CODEC.toListCodec()),
                                in.get(valueCodec.toListCodec())))
                .toListCodec();
    }

    /** Tracks the actors of a chunk, and applies {@code reduceVector} to the feature vector of each window. */
    static <T> List<TrackletAnalysis<T>> analyzeChunk(
            ChunkContext context,
            TrackingPipeline tracking,
            CompositeFeatureExtractor featureExtractor,
            MomentExtractor momentExtractor,
            Function<BFloat16Vector, T> reduceVector) {
        List<ChunkTracklet> parts = tracking.trackChunk(context).listParts();
        Iterator<BFloat16Vector> vectors = featureExtractor
                .extractFeatures(
                        context,
                        parts.stream()
                                .flatMap(part -> part.listWindows().stream())
                                .map(TrackWindow::featureTracklet)
                                .toList())
                .iterator();
        return parts.stream()
                .map(part -> new TrackletAnalysis<>(
                        part.tracklet(),
                        momentExtractor.extractMoments(context, part),
                        part.listWindows().stream()
                                .map(_ -> reduceVector.apply(vectors.next()))
                                .toList()))
                .toList();
    }
}
