package org.fewclicks.features;

import java.util.List;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.chunk.ChunkContext;
import org.fewclicks.geometry.Tracklet;

/** Computes a feature vector for each tracklet. Implementations are thread-safe. */
public interface TubeFeatureExtractor {
    int getDimension();

    /**
     * One vector of {@link #getDimension} values per tracklet, in order, each with an L2 norm of at most 1.
     *
     * @param tracklets in chunk coordinates
     */
    float[][] extractFeatures(ChunkContext chunk, List<Tracklet> tracklets);

    /** The most tracklets that a caller should pass at once; it bounds the memory of large vectors. */
    default int getMaxBatchSize() {
        return Integer.MAX_VALUE;
    }

    /**
     * Covers every input of {@link #extractFeatures} except its arguments. It must include the implementing class,
     * because the bytecode hash of a caller does not follow an interface.
     */
    CacheKey getCacheKey();
}
