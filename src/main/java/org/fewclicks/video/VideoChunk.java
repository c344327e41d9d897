package org.fewclicks.video;

import java.util.List;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Tube;

/**
 * An interval of a video, limited in length, resolution and frame rate, so that memory use does not depend on the video.
 *
 * @param video the interval as a separate video; "chunk coordinates" are its frames and pixels. Its file exists only if
 *     {@link VideoSplitter} made the chunk.
 * @param startFrame the index of its first frame in the source video
 * @param shots in chunk coordinates; the first and the last may continue in the adjacent chunks
 * @param startsShot whether its first frame is the first of a shot
 */
public record VideoChunk(Video video, Source source, int startFrame, Shots shots, boolean startsShot) {
    /**
     * The video that chunks are taken from, and how it is sampled.
     *
     * @param frameRate of {@code video}, in frames per second
     * @param frameStride a chunk has one frame for this many frames of {@code video}
     * @param zoom the factor by which all stages raise their resolution, for small actors
     */
    public record Source(Video video, double frameRate, int frameStride, int zoom) {}

    /** {@code video} as one chunk and one shot, whatever its length and size. */
    public static VideoChunk ofWholeVideo(Video video) {
        return new VideoChunk(
                video,
                new Source(video, video.readFrameRate(), 1, 1),
                0,
                Shots.of(video.frameCount(), List.of()),
                true);
    }

    VideoChunk withVideo(Video newVideo) {
        return new VideoChunk(newVideo, source, startFrame, shots, startsShot);
    }

    public Video getSourceVideo() {
        return source.video;
    }

    /** The chunk's frames per second. */
    public double getFrameRate() {
        return source.frameRate / source.frameStride;
    }

    /** The number of chunk frames in {@code seconds}; at least 1. */
    public int toFrameCount(double seconds) {
        return (int) Math.max(1, Math.round(seconds * getFrameRate()));
    }

    /** The frames of the source video that it covers. */
    public FrameInterval getSourceFrames() {
        return toVideoFrames(new FrameInterval(0, video.frameCount() - 1));
    }

    /** The chunk frame that represents {@code sourceFrame}, which {@link #getSourceFrames} must contain. */
    public int toChunkFrame(int sourceFrame) {
        return (sourceFrame - startFrame) / source.frameStride;
    }

    public int toVideoFrame(int chunkFrame) {
        return startFrame + chunkFrame * source.frameStride;
    }

    /** The frames of the source video that {@code chunkFrames} represent. */
    public FrameInterval toVideoFrames(FrameInterval chunkFrames) {
        return new FrameInterval(
                toVideoFrame(chunkFrames.first()),
                Math.min(source.video.frameCount(), toVideoFrame(chunkFrames.last() + 1)) - 1);
    }

    /** Scales a box of the source video to the chunk's pixels. */
    public Box toChunkCoordinates(Box box) {
        return box.scaled(getScaleX(), getScaleY());
    }

    public Point toChunkCoordinates(Point point) {
        return new Point(point.x() * getScaleX(), point.y() * getScaleY());
    }

    /** Converts a tube of the chunk to a box on every frame of the source video, in its pixels. */
    public Tube toVideoCoordinates(Tube tube) {
        FrameInterval frames = toVideoFrames(FrameInterval.of(tube));
        return Tube.generate(frames.first(), frames.last(), frame -> {
            int chunkFrame = toChunkFrame(frame);
            return tube.interpolateBox(chunkFrame)
                    .towards(
                            tube.interpolateBox(chunkFrame + 1),
                            (double) (frame - toVideoFrame(chunkFrame)) / source.frameStride)
                    .scaled(1 / getScaleX(), 1 / getScaleY());
        });
    }

    private double getScaleX() {
        return (double) video.size().width() / source.video.size().width();
    }

    private double getScaleY() {
        return (double) video.size().height() / source.video.size().height();
    }
}
