package org.fewclicks.video;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.fewclicks.cache.BinaryReader;
import org.fewclicks.cache.BinaryWriter;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.cache.Codec;
import org.fewclicks.geometry.Size;

/** The frame size, frame rate and length of a video's chunks, and their stored boundaries and shots. */
public record ChunkLayout(VideoChunk.Source source, Cache cache) {
    /** Chunks are downscaled to this shorter side times the zoom. */
    public static final int TARGET_SHORT_SIDE = 240;

    /** At zoom 1; it is divided by the zoom. */
    private static final int MAX_FRAME_COUNT = 300;

    /** Faster video is subsampled to about this rate, since trajectories have a fixed number of steps. */
    private static final double TARGET_FRAME_RATE = 26;

    /** Wider frames are downscaled further, so that a chunk's memory is bounded. */
    private static final int MAX_ASPECT_RATIO = 4;

    private static final String STAGE = "shots";

    /**
     * One chunk, counted in the frames that remain after striding.
     *
     * @param shotStarts the first frames of shots, relative to {@code firstFrame}; ascending
     */
    record Entry(int firstFrame, int frameCount, List<Integer> shotStarts) {
        static final Codec<Entry> CODEC = new Codec<>(
                (out, entry) -> out.putInt(entry.firstFrame)
                        .putInt(entry.frameCount)
                        .putList(entry.shotStarts, BinaryWriter::putInt),
                in -> new Entry(in.getInt(), in.getInt(), in.getList(BinaryReader::getInt)));
    }

    static ChunkLayout of(Video video, double frameRate, int zoom, Cache cache) {
        return new ChunkLayout(new VideoChunk.Source(video, frameRate, computeFrameStride(frameRate), zoom), cache);
    }

    /** The chunks that a {@link ChunkReader} has found in {@code video}, if one has read it to its end. */
    public static Optional<List<VideoChunk>> findChunks(Video video, int zoom, Cache cache) {
        ChunkLayout layout = of(video, video.readFrameRate(), zoom, cache);
        return cache.find(STAGE, layout.getKey(), Entry.CODEC.toListCodec())
                .map(entries -> entries.stream().map(layout::createChunk).toList());
    }

    static int computeFrameStride(double frameRate) {
        return (int) Math.max(1, Math.round(frameRate / TARGET_FRAME_RATE));
    }

    int getMaxFrameCount() {
        return MAX_FRAME_COUNT / source.zoom();
    }

    /** Its sides are even and at least 16, as H.264 requires. */
    Size getFrameSize() {
        Size size = source.video().size();
        double side = Math.max(
                Math.min(size.width(), size.height()),
                (double) Math.max(size.width(), size.height()) / MAX_ASPECT_RATIO);
        double scale = Math.min(1, TARGET_SHORT_SIDE * source.zoom() / side);
        return new Size(roundToEven(scale * size.width()), roundToEven(scale * size.height()));
    }

    void storeEntries(List<Entry> entries) {
        cache.put(STAGE, getKey(), Entry.CODEC.toListCodec(), entries);
    }

    /** The chunk's file is not written; {@link VideoSplitter} does that. */
    VideoChunk createChunk(Entry entry) {
        CacheKey key = getKey();
        Path file = cache.getDirectory("chunks", key).resolve(entry.firstFrame + ".mp4");
        return new VideoChunk(
                new Video(
                        source.video().name(),
                        file,
                        getFrameSize(),
                        entry.frameCount,
                        CacheKey.of(key, entry.firstFrame, entry.frameCount)),
                source,
                entry.firstFrame * source.frameStride(),
                Shots.of(
                        entry.frameCount,
                        entry.shotStarts.stream().filter(frame -> frame > 0).toList()),
                entry.firstFrame == 0 || entry.shotStarts.contains(0));
    }

    private CacheKey getKey() {
        return CacheKey.of(ChunkReader.class, source.video().key(), source.zoom());
    }

    private static int roundToEven(double side) {
        return Math.max(16, 2 * (int) Math.round(side / 2));
    }
}
