package org.fewclicks.video;

import java.nio.file.Path;
import java.util.function.Consumer;
import org.fewclicks.base.AtomicFiles;
import org.fewclicks.base.FileKind;
import org.fewclicks.geometry.Size;

/** Writes H.264 in MP4, which browsers play. The same frames always give the same bytes. */
public final class VideoWriter {
    /** Passes its frames to {@code sink} in order. */
    @FunctionalInterface
    public interface FrameSource {
        void sendTo(Consumer<Frame> sink);
    }

    private VideoWriter() {}

    /**
     * Writes {@code file} atomically. H.264 needs even side lengths of at least 16 pixels, so other frames are padded
     * on the right and at the bottom, which changes no coordinate.
     */
    public static void write(Path file, Size size, double frameRate, FrameSource frames) {
        AtomicFiles.write(file, temporaryFile -> encode(file, temporaryFile, size, frameRate, frames));
    }

    /** As {@link #write}, for a video that is derived from footage and that a later command may replace. */
    public static void writeRendering(Path file, Size size, double frameRate, FrameSource frames) {
        AtomicFiles.write(file, temporaryFile -> {
            encode(file, temporaryFile, size, frameRate, frames);
            FileKind.markAsRendering(temporaryFile);
        });
    }

    /** {@code size}, downscaled until its shorter side is at most {@code maxShortSide}. */
    public static Size limitSize(Size size, int maxShortSide) {
        double scale = Math.min(1, (double) maxShortSide / Math.min(size.width(), size.height()));
        return new Size((int) Math.round(scale * size.width()), (int) Math.round(scale * size.height()));
    }

    private static void encode(Path file, Path temporaryFile, Size size, double frameRate, FrameSource frames) {
        Size paddedSize = new Size(computePaddedLength(size.width()), computePaddedLength(size.height()));
        Ffmpeg.initialize();
        try (Encoder encoder = new Encoder(file)) {
            encoder.start(temporaryFile, paddedSize, frameRate);
            frames.sendTo(frame -> {
                if (!frame.size().equals(size)) {
                    throw new IllegalArgumentException("a frame of " + frame.size() + " in a video of " + size);
                }
                encoder.add(size.equals(paddedSize) ? frame : pad(frame, paddedSize));
            });
            encoder.finish();
        }
    }

    private static int computePaddedLength(int sideLength) {
        return Math.max(16, sideLength + sideLength % 2);
    }

    private static Frame pad(Frame frame, Size paddedSize) {
        int rowBytes = 3 * frame.size().width();
        byte[] bgr = new byte[3 * paddedSize.area()];
        for (int y = 0; y < frame.size().height(); y++) {
            System.arraycopy(frame.bgr(), y * rowBytes, bgr, 3 * y * paddedSize.width(), rowBytes);
        }
        return new Frame(paddedSize, bgr);
    }
}
