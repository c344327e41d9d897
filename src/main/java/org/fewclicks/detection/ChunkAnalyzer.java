package org.fewclicks.detection;

import java.util.List;
import java.util.Optional;
import org.fewclicks.cache.BinaryReader;
import org.fewclicks.cache.BinaryWriter;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.cache.Codec;
import org.fewclicks.chunk.ChunkContext;
import org.fewclicks.video.VideoChunk;

/**
 * All stages of detection that read a chunk's pixels. Their result is small, and always cached, so that another
 * threshold or a rerun after an interruption repeats none of them.
 */
final class ChunkAnalyzer {

    private static final String STAGE = "evidence";
    private static final Codec<List<TrackletAnalysis<float[]>>> CODEC =
            TrackletAnalysis.createListCodec(new Codec<>(BinaryWriter::putFloats, BinaryReader::getFloats));

    private final DetectorSettings settings;
    private final CompositeFeatureExtractor featureExtractor;
    private final MomentExtractor momentExtractor;
    private final ActionClassifier classifier;
    private final CacheKey key;

    ChunkAnalyzer(
            DetectorSettings settings,
            CompositeFeatureExtractor featureExtractor,
            MomentExtractor momentExtractor,
            ActionClassifier classifier) {
        this.settings = settings;
        this.featureExtractor = featureExtractor;
        this.momentExtractor = momentExtractor;
        this.classifier = classifier;
        key = CacheKey.of(
                ChunkAnalyzer.class,
                settings,
                featureExtractor.getCacheKey(),
                momentExtractor.getCacheKey(),
                classifier.computeCacheKey());
    }

    /** Empty unless {@code chunk} was analyzed before. */
    Optional<List<TrackletAnalysis<float[]>>> findEvidence(VideoChunk chunk, TrackingPipeline tracking, Cache cache) {
        return cache.find(STAGE, computeKey(chunk, tracking), CODEC);
    }

    /** Each window's value is the probability of each class. */
    List<TrackletAnalysis<float[]>> analyzeChunk(ChunkContext context, TrackingPipeline tracking, Cache cache) {
        return cache.get(
                STAGE,
                computeKey(context.getChunk(), tracking),
                CODEC,
                () -> TrackletAnalysis.analyzeChunk(
                        context,
                        tracking,
                        featureExtractor,
                        momentExtractor,
                        vector -> classifier.predictProbabilities(vector, settings.isEnabled(Ablation.CALIBRATION))));
    }

    private CacheKey computeKey(VideoChunk chunk, TrackingPipeline tracking) {
        return CacheKey.of(
                key,
                tracking.getCacheKey(chunk),
                chunk.video().key(),
                chunk.shots(),
                chunk.startFrame(),
                chunk.source().frameStride());
    }
}
