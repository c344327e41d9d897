package org.fewclicks.video;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Function;
import org.fewclicks.base.Parallel;
import org.fewclicks.cache.Cache;
import org.fewclicks.geometry.Size;

/**
 * Decodes a video once, and hands out its chunks with their frames and shots as they fill. All chunks have the maximum
 * length, except that the last two share a remainder of less than half of it.
 */
public final class ChunkReader implements Iterator<ChunkReader.DecodedChunk> {
    /** A chunk with its frames.
     *
     *
     * @param chunk its file is not written. While the video's length is unknown, its source video ends at the last frame
     *     that was decoded.
     */
    public record DecodedChunk(VideoChunk chunk, List<Frame> frames) {}

    /** What a video is read from, and what is done once it is known to decode completely. */
    private interface Origin {
        Video toVideo(VideoScan scan);

        void finishScan(VideoScanner scanner);
    }

    private final VideoScanner scanner;
    private final Scaler scaler;
    private final Origin origin;
    private final int zoom;
    private final Cache cache;
    private final int frameStride;
    private final int maxFrameCount;
    private final Size frameSize;
    private final ShotDetector shotDetector;
    private final List<Frame> pendingFrames = new ArrayList<>();
    private final List<ChunkLayout.Entry> entries = new ArrayList<>();
    private int chunkedFrameCount;
    private boolean isAtEnd;

    private ChunkReader(VideoScanner scanner, Scaler scaler, Origin origin, int zoom, Cache cache) {
        this.scanner = scanner;
        this.scaler = scaler;
        this.origin = origin;
        this.zoom = zoom;
        this.cache = cache;
        ChunkLayout layout = createLayout();
        frameStride = layout.source().frameStride();
        maxFrameCount = layout.getMaxFrameCount();
        frameSize = layout.getFrameSize();
        shotDetector = new ShotDetector(scanner.getFrameRate() / frameStride);
    }

    /** Applies {@code task} to the chunks of {@code video} in parallel, and returns its results in order. */
    public static <R> List<R> mapChunks(Video video, int zoom, Cache cache, Function<DecodedChunk, R> task) {
        Origin origin = new Origin() {
            @Override
            public Video toVideo(VideoScan scan) {
                return video;
            }

            @Override
            public void finishScan(VideoScanner scanner) {
                video.checkFrameCount(scanner.getScan().frameCount(), video.frameCount());
            }
        };
        return mapChunks(
                new VideoScanner(video.path(), video.timing(), getDecoderThreadCount()), origin, zoom, cache, task);
    }

    /** The same for a video that is not open. Afterwards, {@link VideoFile#open} needs no decoding. */
    public static <R> List<R> mapChunks(VideoFile file, int zoom, Cache cache, Function<DecodedChunk, R> task) {
        Origin origin = new Origin() {
            @Override
            public Video toVideo(VideoScan scan) {
                return file.toVideo(scan);
            }

            @Override
            public void finishScan(VideoScanner scanner) {
                file.storeScan(scanner, cache);
            }
        };
        return mapChunks(
                new VideoScanner(file.path(), file.timing(), getDecoderThreadCount()), origin, zoom, cache, task);
    }

    private static <R> List<R> mapChunks(
            VideoScanner scanner, Origin origin, int zoom, Cache cache, Function<DecodedChunk, R> task) {
        try (scanner;
                Scaler scaler = new Scaler()) {
            ChunkReader reader = new ChunkReader(scanner, scaler, origin, zoom, cache);
            long estimatedCount =
                    Math.ceilDiv(scanner.estimateFrameCount(), (long) reader.frameStride * reader.maxFrameCount);
            return Parallel.map(origin.toVideo(scanner.getScan()).name(), reader, estimatedCount, task);
        }
    }

    /** Decoding is the serial part of a pass, so it gets its threads also inside a parallel loop. */
    private static int getDecoderThreadCount() {
        return Parallel.getThreadCount() == 1 ? 1 : Parallel.getThreadCount() + 1;
    }

    @Override
    public boolean hasNext() {
        return !isAtEnd || !pendingFrames.isEmpty();
    }

    @Override
    public DecodedChunk next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        // The frames beyond the chunk also let the shot detector decide on its last ones.
        while (!isAtEnd && pendingFrames.size() < maxFrameCount + maxFrameCount / 2) {
            readFrame();
        }
        int frameCount =
                !isAtEnd ? maxFrameCount : pendingFrames.size() / Math.ceilDiv(pendingFrames.size(), maxFrameCount);
        List<Frame> frames = List.copyOf(pendingFrames.subList(0, frameCount));
        pendingFrames.subList(0, frameCount).clear();
        int firstFrame = chunkedFrameCount;
        chunkedFrameCount += frameCount;
        entries.add(new ChunkLayout.Entry(
                firstFrame,
                frameCount,
                shotDetector.getStartFrames().subSet(firstFrame, chunkedFrameCount).stream()
                        .map(frame -> frame - firstFrame)
                        .toList()));
        ChunkLayout layout = createLayout();
        if (!hasNext()) {
            layout.storeEntries(entries);
        }
        return new DecodedChunk(layout.createChunk(entries.getLast()), frames);
    }

    private void readFrame() {
        if ((scanner.getScan().frameCount() - 1) % frameStride == 0) {
            pendingFrames.add(scaler.scale(scanner.getFrame(), frameSize));
            shotDetector.addFrame(pendingFrames.getLast());
        }
        isAtEnd = !scanner.advance();
        if (isAtEnd) {
            shotDetector.finish();
            origin.finishScan(scanner);
        }
    }

    private ChunkLayout createLayout() {
        return ChunkLayout.of(origin.toVideo(scanner.getScan()), scanner.getFrameRate(), zoom, cache);
    }
}
