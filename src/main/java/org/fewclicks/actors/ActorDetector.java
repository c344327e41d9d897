package org.fewclicks.actors;

import java.util.List;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.chunk.ChunkContext;
import org.fewclicks.geometry.FrameDetection;
import org.fewclicks.video.VideoChunk;

/** Detects actors on each frame, whatever their action. Implementations are thread-safe. */
public interface ActorDetector {
    /** The candidate actors of {@code chunk}, in chunk coordinates and in any order. */
    List<FrameDetection> detectActors(ChunkContext chunk);

    /**
     * Covers every input of {@link #detectActors} except the chunk's pixels and trajectory settings. It must include
     * the implementing class, because the bytecode hash of a caller does not follow an interface.
     */
    CacheKey getCacheKey(VideoChunk chunk);
}
