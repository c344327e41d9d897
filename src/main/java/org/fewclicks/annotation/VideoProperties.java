package org.fewclicks.annotation;

import java.util.Optional;
import org.fewclicks.geometry.Size;

/**
 * What a file states about one video, and the units of its annotations on that video.
 *
 * @param size the frame size that pixel coordinates refer to
 * @param frameCount the length of the whole video, in decoded frames
 * @param frameRate the video's frames per second
 * @param clockRate if present, the annotations' frame numbers are not indices of decoded frames but ticks of a clock
 *     with this many ticks per second: 1 for AVA, {@link #MILLISECOND_CLOCK_RATE} for times in seconds. Tick {@code t}
 *     lasts from {@code t / clockRate} to {@code (t + 1) / clockRate} seconds.
 */
public record VideoProperties(
        Optional<Size> size,
        Optional<Integer> frameCount,
        Optional<Double> frameRate,
        CoordinateUnit coordinateUnit,
        Optional<Double> clockRate) {
    public static final double MILLISECOND_CLOCK_RATE = 1000;

    /** Pixels and frame indices, and nothing known of the video. */
    public static final VideoProperties UNKNOWN = new VideoProperties(
            Optional.empty(), Optional.empty(), Optional.empty(), CoordinateUnit.PIXELS, Optional.empty());

    public enum CoordinateUnit {
        PIXELS,
        /** Fractions of the frame's width and height, from 0 to 1. */
        FRACTIONS
    }

    public VideoProperties withSize(Size size) {
        return new VideoProperties(Optional.of(size), frameCount, frameRate, coordinateUnit, clockRate);
    }

    public VideoProperties withFrameCount(int frameCount) {
        return new VideoProperties(size, Optional.of(frameCount), frameRate, coordinateUnit, clockRate);
    }

    public VideoProperties withFrameRate(double frameRate) {
        return new VideoProperties(size, frameCount, Optional.of(frameRate), coordinateUnit, clockRate);
    }

    public VideoProperties withCoordinateUnit(CoordinateUnit coordinateUnit) {
        return new VideoProperties(size, frameCount, frameRate, coordinateUnit, clockRate);
    }

    public VideoProperties withClockRate(double clockRate) {
        return new VideoProperties(size, frameCount, frameRate, coordinateUnit, Optional.of(clockRate));
    }

    public VideoProperties withoutClock() {
        return new VideoProperties(size, frameCount, frameRate, coordinateUnit, Optional.empty());
    }
}
