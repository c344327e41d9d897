package org.fewclicks.video;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.function.ObjIntConsumer;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.Parallel;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.geometry.Size;

/**
 * A video file or an image sequence that is known to decode completely.
 *
 * @param name the path relative to the videos directory, without extension
 * @param size the frame size to which coordinates refer: rotated as by a player, in the requested {@link PixelGrid}
 * @param storedSize the rotated frame size in stored pixels, which differs from {@code size} for anamorphic video
 * @param frameCount the number of frames that decode, which may differ from the count in the header
 * @param key the hash of the content, timing and grid; a stage's class adds the decoder's code to that stage's key
 */
public record Video(
        String name, Path path, Size size, Size storedSize, int frameCount, CacheKey key, FrameTiming timing) {
    static final double DEFAULT_FRAME_RATE = 25;

    public Video(String name, Path path, Size size, int frameCount, CacheKey key) {
        this(name, path, size, size, frameCount, key, FrameTiming.SEQUENTIAL);
    }

    /** Opens a video in display pixels, with one frame per decoded picture. */
    public static Video open(String name, Path path, Cache cache) {
        return open(name, path, FrameTiming.SEQUENTIAL, PixelGrid.DISPLAY, cache);
    }

    /** Decodes the video to its end, unless the cache shows that this content has been decoded before. */
    public static Video open(String name, Path path, FrameTiming timing, PixelGrid grid, Cache cache) {
        return VideoFile.of(name, path, timing, grid).open(cache);
    }

    /** Passes each frame, scaled to {@code targetSize}, and its index to {@code consumer}, which may retain the frame. */
    public void read(Size targetSize, ObjIntConsumer<Frame> consumer) {
        read(targetSize, frameIndex -> true, frameCount, consumer);
    }

    /** Returns the frames at {@code frameIndices}, scaled to {@code targetSize}. */
    public NavigableMap<Integer, Frame> readFrames(Size targetSize, Collection<Integer> frameIndices) {
        NavigableSet<Integer> selected = new TreeSet<>(frameIndices);
        NavigableMap<Integer, Frame> framesByIndex = new TreeMap<>();
        if (!selected.isEmpty()) {
            if (selected.first() < 0 || selected.last() >= frameCount) {
                throw new IllegalArgumentException(
                        name + " has " + frameCount + " frames; requested indices: " + selected);
            }
            read(
                    targetSize,
                    selected::contains,
                    selected.last() + 1,
                    (frame, frameIndex) -> framesByIndex.put(frameIndex, frame));
        }
        return framesByIndex;
    }

    /** Returns the mean frames per second; 25 if none is declared, as for an image sequence. */
    public double readFrameRate() {

        if (Files.isDirectory(path)) {
            return DEFAULT_FRAME_RATE;
        }
        try (Decoder decoder = Decoder.open(path, Decoder.Kind.VIDEO)) {
            return decoder.getFrameRate();
        }
    }

    /**
     * The start of each frame of a video file in seconds from the first one, followed by the end of the last frame. A
     * frame whose timestamp is missing or not increasing follows its predecessor at the mean frame rate.
     */
    public double[] readFrameStartSeconds(Cache cache) {
        return VideoFile.readFrameStartSeconds(this, cache);
    }

    /** Passes only the {@code selected} frames with an index below {@code end}, which is at most the frame count. */
    public void read(Size targetSize, IntPredicate selected, int end, ObjIntConsumer<Frame> consumer) {
        Ffmpeg.initialize();
        try (Scaler scaler = new Scaler();
                FrameCursor cursor = new FrameCursor(path, timing, Parallel.getAvailableThreadCount())) {
            for (int frameIndex = 0; frameIndex < end && cursor.advance(); frameIndex++) {
                if (selected.test(frameIndex)) {
                    consumer.accept(scaler.scale(cursor.getFrame(), targetSize), frameIndex);
                }
            }
            checkFrameCount(cursor.getFrameCount(), end);
        }
    }

    /** Throws if a pass has found another number of frames than it had to. */
    void checkFrameCount(int actualCount, int expectedCount) {
        if (actualCount != expectedCount) {
            throw new BadInputException(
                    path, "changed while in use: it had " + frameCount + " frames, now " + actualCount);
        }
    }
}
