package org.fewclicks.video;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.nio.file.Files;
import java.nio.file.Path;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.Progress;
import org.fewclicks.geometry.Size;

/** Decodes a video from start to end, validates it, and records its size, length and timestamps on the way. */
final class VideoScanner implements AutoCloseable {
    private final FrameCursor cursor;
    private final FrameTiming timing;
    private final boolean isImageSequence;
    private final Size displaySize;
    private final Size storedSize;
    private final double frameRate;
    private final double firstTimestamp;
    private final DoubleArrayList startSeconds = DoubleArrayList.of(0);

    /** Starts on the first frame. */
    VideoScanner(Path path, FrameTiming timing, int threadCount) {
        this.timing = timing;
        isImageSequence = Files.isDirectory(path);
        if (!isImageSequence) {
            TruncationCheck.check(path);
        }
        cursor = new FrameCursor(path, timing, threadCount);
        try {
            if (!cursor.advance()) {
                throw isImageSequence
                        ? new BadInputException(path, "holds no frames (JPEG, PNG, BMP, WebP, TIFF or PPM files)")
                        : FrameCursor.createNoPictureError(path);
            }
            Decoder decoder = cursor.getDecoder();
            storedSize = decoder.getStoredSize();
            // Viewers ignore the pixel aspect ratio of still images.
            displaySize = isImageSequence ? storedSize : decoder.getDisplaySize();
            firstTimestamp = decoder.getTimestampSeconds();
            frameRate = isImageSequence ? Video.DEFAULT_FRAME_RATE : decoder.getFrameRate();
        } catch (RuntimeException exception) {
            cursor.close();
            throw exception;
        }
    }

    /** Moves to the next frame, if there is one. Must not be called again once it has returned false. */
    boolean advance() {
        Progress.checkCancelled();
        boolean hasFrame = cursor.advance();
        if (hasFrame && isImageSequence && !cursor.getDecoder().getStoredSize().equals(storedSize)) {
            throw new BadInputException(
                    cursor.getFile(),
                    "is " + cursor.getDecoder().getStoredSize() + ", but the frames before it are " + storedSize);
        }
        double seconds = hasFrame && !isImageSequence && timing == FrameTiming.SEQUENTIAL
                ? cursor.getDecoder().getTimestampSeconds() - firstTimestamp
                : Double.NaN;
        startSeconds.add(seconds > startSeconds.topDouble() ? seconds : startSeconds.topDouble() + 1 / frameRate);
        return hasFrame;
    }

    void skipToEnd() {
        while (advance()) {
            // Only the count and the timestamps are needed.
        }
    }

    /** The current frame, which {@link #advance} overwrites. */
    AVFrame getFrame() {
        return cursor.getFrame();
    }

    /** Of the frames so far. */
    VideoScan getScan() {
        return new VideoScan(displaySize, storedSize, cursor.getFrameCount());
    }

    double getFrameRate() {
        return frameRate;
    }

    /** The frame count according to the container, which may be wrong or 0. */
    long estimateFrameCount() {
        return isImageSequence
                ? cursor.getImageCount()
                : Math.round(cursor.getDecoder().getDurationSeconds() * frameRate);
    }

    /** After the last frame, as {@link Video#readFrameStartSeconds}. */
    double[] getFrameStartSeconds() {
        return startSeconds.toDoubleArray();
    }

    @Override
    public void close() {
        cursor.close();
    }
}
