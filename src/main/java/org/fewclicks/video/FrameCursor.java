package org.fewclicks.video;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.fewclicks.base.BadInputException;
import org.jspecify.annotations.Nullable;

/** Steps through the frames of a video file or an image sequence. A skipped image is not decoded. */
final class FrameCursor implements AutoCloseable {
    private final Path path;

    /** Null for a video file. */
    private final @Nullable List<Path> images;

    private @Nullable Decoder decoder;
    private int frameCount;

    /** @param threadCount the most threads that may decode large frames */
    FrameCursor(Path path, FrameTiming timing, int threadCount) {
        this.path = path;
        images = Files.isDirectory(path) ? ImageSequence.listImages(path) : null;
        decoder = images == null ? Decoder.open(path, Decoder.Kind.VIDEO, timing, threadCount) : null;
    }

    /** Moves to the next frame, if there is one. */
    boolean advance() {
        if (images != null) {
            close();
        }
        boolean hasFrame = images == null ? getDecoder().decodeNextFrame() : frameCount < images.size();
        frameCount += hasFrame ? 1 : 0;
        return hasFrame;
    }

    /** The number of frames so far, including the current one. */
    int getFrameCount() {
        return frameCount;
    }

    /** 0 for a video file. */
    int getImageCount() {
        return images == null ? 0 : images.size();
    }

    /** The current frame, which {@link #advance} overwrites. */
    AVFrame getFrame() {
        return getDecoder().getFrame();
    }

    /** The decoder of the video file, or of the current image. */
    Decoder getDecoder() {
        if (decoder == null) {
            decoder = Decoder.open(getFile(), Decoder.Kind.IMAGE);
            decodeFirstFrame(decoder, getFile());
        }
        return decoder;
    }

    /** The file that holds the current frame. */
    Path getFile() {
        return images == null ? path : images.get(frameCount - 1);
    }

    static AVFrame decodeFirstFrame(Decoder decoder, Path file) {
        if (!decoder.decodeNextFrame()) {
            throw createNoPictureError(file);
        }
        return decoder.getFrame();
    }

    static BadInputException createNoPictureError(Path file) {
        return new BadInputException(file, "has no picture that can be decoded");
    }

    @Override
    public void close() {
        if (decoder != null) {
            decoder.close();
            decoder = null;
        }
    }
}
