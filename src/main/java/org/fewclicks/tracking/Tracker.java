package org.fewclicks.tracking;

import java.util.List;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.chunk.ChunkContext;
import org.fewclicks.geometry.FrameDetection;
import org.fewclicks.geometry.Track;
import org.fewclicks.geometry.Tracklet;

/**
 * Links detections into one track per actor. There are two steps, so that chunks are tracked in parallel and cached
 * separately. Implementations are thread-safe.
 */
public interface Tracker {
    /** Links {@code detections}, which may be in any order. Both they and the result are in chunk coordinates, and no tracklet crosses a shot boundary. */
    List<Tracklet> trackChunk(ChunkContext chunk, List<FrameDetection> detections);

    /**
     * Joins the tracklets of each actor. Every tracklet appears, unchanged, in exactly one track.
     *
     * @param trackletsByChunk for each chunk that one shot spans, in order, the shot's tracklets in video coordinates
     * @param frameRate of the video
     */
    List<Track> stitchTracklets(List<List<Tracklet>> trackletsByChunk, double frameRate);

    /**
     * Covers the tracker's settings. It must include the implementing class, because the bytecode hash of a caller
     * does not follow an interface.
     */
    CacheKey getCacheKey();
}
