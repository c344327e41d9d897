package org.fewclicks.annotation.format;

import java.util.Optional;
import org.fewclicks.geometry.Size;

/**
 * One task or job of a CVAT file.
 *
 * @param frameOffset what a project's export adds to this task's frame numbers
 * @param endFrame the frame of the video before which the task ends, or 0 if the file does not say
 * @param coversVideo whether it has every frame of the video, so that {@code endFrame} is the video's length
 * @param isImageTask whether it was created from images rather than from a video file
 */
record CvatTask(
        String video,
        Optional<Size> size,
        int frameOffset,
        int startFrame,
        int frameStep,
        int endFrame,
        boolean coversVideo,
        boolean isImageTask) {
    /** The task of a whole video. */
    static CvatTask of(String video, Optional<Size> size, Optional<Integer> frameCount) {
        return new CvatTask(video, size, 0, 0, 1, frameCount.orElse(0), frameCount.isPresent(), false);
    }

    /** Whether the task has a frame after {@code frame}; true if its end is unknown. */
    boolean hasFrameAfter(int frame) {
        return endFrame == 0 || frame + frameStep < endFrame;
    }

    /** The frame of the task that is nearest to {@code frame}. */
    int findNearestFrame(int frame) {
        int lastIndex = endFrame == 0 ? Integer.MAX_VALUE : Math.max(0, (endFrame - 1 - startFrame) / frameStep);
        return startFrame + frameStep * Math.clamp(Math.round((double) (frame - startFrame) / frameStep), 0, lastIndex);
    }

    boolean overlaps(CvatTask other) {
        return endFrame == 0 || other.endFrame == 0 || (startFrame < other.endFrame && other.startFrame < endFrame);
    }
}
