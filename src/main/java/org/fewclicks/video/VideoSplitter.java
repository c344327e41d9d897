package org.fewclicks.video;

import java.util.List;
import java.util.Optional;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.cache.FileLedger;

/** Encodes a video's chunks into the cache, for training, which reads each of them many times. */
public final class VideoSplitter {
    private final Video video;
    private final FileLedger ledger;

    private VideoSplitter(Video video, Cache cache) {
        this.video = video;
        ledger = new FileLedger(cache, "chunks");
    }

    /** The chunks in order. A video within the limits is its own single chunk. An interrupted run encodes no chunk twice. */
    public static List<VideoChunk> splitVideo(Video video, int zoom, Cache cache) {
        VideoSplitter splitter = new VideoSplitter(video, cache);
        return ChunkLayout.findChunks(video, zoom, cache)
                .flatMap(splitter::findStoredChunks)
                .orElseGet(() -> ChunkReader.mapChunks(video, zoom, cache, splitter::storeChunk));
    }

    private Optional<List<VideoChunk>> findStoredChunks(List<VideoChunk> chunks) {
        return Optional.of(chunks.stream()
                        .flatMap(chunk -> findStoredChunk(chunk).stream())
                        .toList())
                .filter(stored -> stored.size() == chunks.size());
    }

    private Optional<VideoChunk> findStoredChunk(VideoChunk chunk) {
        Video part = chunk.video();
        if (part.size().equals(video.size())
                && part.frameCount() == video.frameCount()
                && chunk.source().frameStride() == 1) {
            return Optional.of(chunk.withVideo(video));
        }
        return Optional.of(chunk)
                .filter(_ -> ledger.isIntact(part.key(), part.path()))
                .map(VideoSplitter::markAsEncoded);
    }

    private VideoChunk storeChunk(ChunkReader.DecodedChunk decoded) {
        VideoChunk chunk = decoded.chunk();
        return findStoredChunk(chunk).orElseGet(() -> {
            Video part = chunk.video();
            VideoWriter.write(part.path(), part.size(), chunk.getFrameRate(), decoded.frames()::forEach);
            ledger.recordFile(part.key(), part.path());
            return markAsEncoded(chunk);
        });
    }

    /** Encoding is lossy, so the file's frames need another key than the decoded ones. */
    private static VideoChunk markAsEncoded(VideoChunk chunk) {
        Video part = chunk.video();
        return chunk.withVideo(new Video(
                part.name(), part.path(), part.size(), part.frameCount(), CacheKey.of(VideoWriter.class, part.key())));
    }
}
