package org.fewclicks.video;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.fewclicks.base.BadInputException;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.geometry.Size;

/**
 * A video file or an image sequence whose frames can be read in any order, with the numbers and coordinates of {@link
 * Video}. Unlike that class, it opens most files without decoding them. Immutable.
 */
public final class SeekableVideo {
    private static final String STAGE = "seek-index";

    private final Path path;
    private final SeekIndex index;

    /** Empty for a video file. */
    private final List<Path> images;

    private SeekableVideo(Path path, SeekIndex index, List<Path> images) {
        this.path = path;
        this.index = index;
        this.images = images;
    }

    public static SeekableVideo open(Path path, Cache cache) {
        if (Files.isDirectory(path)) {
            return openImageSequence(path);
        }
        return new SeekableVideo(
                path,
                cache.get(STAGE, computeKey(path), SeekIndex.CODEC, () -> {
                    TruncationCheck.check(path);
                    return SeekIndexBuilder.scanPackets(path).orElseGet(() -> SeekIndexBuilder.decodeFrames(path));
                }),
                List.of());
    }

    /** As {@link #open}, for a file whose packets have turned out not to match its frames. It replaces the cached index. */
    public static SeekableVideo openByDecoding(Path file, Cache cache) {
        SeekIndex index = SeekIndexBuilder.decodeFrames(file);
        cache.put(STAGE, computeKey(file), SeekIndex.CODEC, index);
        return new SeekableVideo(file, index, List.of());
    }

    /** The frame size to which coordinates refer. */
    public Size getSize() {
        return index.size();
    }

    public int getFrameCount() {
        return index.getFrameCount();
    }

    /** The time at which {@code frame} starts. The frame count as {@code frame} gives the duration. */
    public double getStartSeconds(int frame) {
        return index.startSeconds()[frame];
    }

    /** The mean number of frames per second. */
    public double getFrameRate() {
        return getFrameCount() / getStartSeconds(getFrameCount());
    }

    /** The frames that are read fastest after a jump, in ascending order. An image sequence has none. */
    public List<Integer> listKeyframes() {
        return index.seekPoints().stream().map(SeekIndex.SeekPoint::frame).toList();
    }

    public FrameReader openReader() {
        return new FrameReader();
    }

    /** Reads frames, fastest when each is near the previous one. Not thread-safe. */
    public final class FrameReader implements AutoCloseable {
        private final Optional<SeekingDecoder> fileDecoder;
        private final Scaler scaler;

        private FrameReader() {
            Ffmpeg.initialize();
            fileDecoder = images.isEmpty() ? Optional.of(new SeekingDecoder(path, index)) : Optional.empty();
            scaler = new Scaler();
        }

        public Frame readFrame(int frame, Size targetSize) {
            Objects.checkIndex(frame, getFrameCount());
            if (fileDecoder.isPresent()) {
                return scaler.scale(fileDecoder.get().decodeFrame(frame), targetSize);
            }
            try (Decoder decoder = Decoder.open(images.get(frame), Decoder.Kind.IMAGE)) {
                return scaler.scale(FrameCursor.decodeFirstFrame(decoder, images.get(frame)), targetSize);
            }
        }

        @Override
        public void close() {
            fileDecoder.ifPresent(SeekingDecoder::close);
            scaler.close();
        }
    }

    private static SeekableVideo openImageSequence(Path directory) {
        List<Path> images = ImageSequence.listImages(directory);
        if (images.isEmpty()) {
            throw new BadInputException(directory, "holds no frames");
        }
        try (Decoder decoder = Decoder.open(images.getFirst(), Decoder.Kind.IMAGE)) {
            FrameCursor.decodeFirstFrame(decoder, images.getFirst());
            double[] startSeconds = IntStream.rangeClosed(0, images.size())
                    .mapToDouble(frame -> frame / Video.DEFAULT_FRAME_RATE)
                    .toArray();
            return new SeekableVideo(
                    directory, new SeekIndex(decoder.getStoredSize(), startSeconds, new long[0], List.of()), images);
        }
    }

    /** Hashing the content would take longer than indexing it. */
    private static CacheKey computeKey(Path file) {
        try {
            return CacheKey.of(
                    SeekIndexBuilder.class, file.toRealPath(), Files.size(file), Files.getLastModifiedTime(file));
        } catch (IOException exception) {
            throw new BadInputException(file, "cannot be read (" + exception + ")", exception);
        }
    }
}
