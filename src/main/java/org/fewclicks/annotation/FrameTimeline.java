package org.fewclicks.annotation;

import java.util.function.IntToDoubleFunction;
import org.fewclicks.geometry.FrameInterval;

/** Converts between the frame indices of a video and seconds from the start of its first frame. */
public final class FrameTimeline {
    /** Containers such as Matroska round timestamps to milliseconds. */
    private static final double TOLERANCE_SECONDS = 0.001;

    /** A range may outlast the video by this much, as an audio stream does. */
    private static final double MAX_EXCESS_SECONDS = 1;

    private static final int MAX_FRAME_COUNT = 1_000_000_001;

    private final int frameCount;
    private final IntToDoubleFunction startSeconds;

    /** @param startSeconds non-decreasing on 0 to {@code frameCount}, where it gives the end of the last frame */
    public FrameTimeline(int frameCount, IntToDoubleFunction startSeconds) {
        this.frameCount = frameCount;
        this.startSeconds = startSeconds;
    }

    /** The timeline of a video of unknown length with {@code frameRate} frames per second. */
    public static FrameTimeline fromFrameRate(double frameRate) {
        return new FrameTimeline(MAX_FRAME_COUNT, frame -> frame / frameRate);
    }

    /** The time at which {@code frame} starts. The frame count as {@code frame} gives the duration. */
    public double getStartSeconds(int frame) {
        return startSeconds.applyAsDouble(frame);
    }

    public double getDurationSeconds() {
        return getStartSeconds(frameCount);
    }

    /** The mean number of frames per second. */
    public double getFrameRate() {
        return frameCount / getDurationSeconds();
    }

    /** The frame that is displayed at {@code seconds}, or the frame count if the video has ended by then. */
    public int findFrameAt(double seconds) {
        int low = 0;
        int high = frameCount;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (getStartSeconds(middle) <= seconds + TOLERANCE_SECONDS) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    /**
     * The frames between the frame boundaries nearest to the two times, and at least the frame at the start. Times well
     * after the end give frames that the video lacks, so that validation rejects them.
     */
    public FrameInterval findFramesBetween(double fromSeconds, double toSeconds) {
        int first = findNearestBoundary(fromSeconds);
        double excessSeconds = toSeconds - getDurationSeconds();
        int end = excessSeconds > MAX_EXCESS_SECONDS
                ? (int) Math.min(MAX_FRAME_COUNT, frameCount + excessSeconds * getFrameRate())
                : findNearestBoundary(toSeconds);
        return end > first
                ? new FrameInterval(first, end - 1)
                : new FrameInterval(findFrameAt(fromSeconds), findFrameAt(fromSeconds));
    }

    private int findNearestBoundary(double seconds) {
        int frame = findFrameAt(seconds);
        return frame < frameCount && getStartSeconds(frame + 1) - seconds < seconds - getStartSeconds(frame)
                ? frame + 1
                : frame;
    }
}
