package org.fewclicks.detection;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.fewclicks.cache.Cache;
import org.fewclicks.chunk.ChunkContext;
import org.fewclicks.video.Video;
import org.fewclicks.video.VideoChunk;

/** Splits each video once, since even a cached split hashes every chunk's file. Thread-safe. */
public final class ChunkStore {
    private final DetectorSettings settings;
    private final Cache cache;
    private final Map<Video, List<VideoChunk>> chunksByVideo = new ConcurrentHashMap<>();

    public ChunkStore(DetectorSettings settings, Cache cache) {
        this.settings = settings;
        this.cache = cache;
    }

    public List<VideoChunk> splitVideo(Video video) {
        // computeIfAbsent would block the other videos of a hash bin while this one is encoded.
        List<VideoChunk> chunks = chunksByVideo.get(video);
        if (chunks == null) {
            chunks = settings.splitVideo(video, cache);
            chunksByVideo.put(video, chunks);
        }
        return chunks;
    }

    ChunkContext createContext(VideoChunk chunk) {
        return settings.createContext(chunk, cache);
    }
}
