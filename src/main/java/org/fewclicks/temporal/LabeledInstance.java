package org.fewclicks.temporal;

import org.fewclicks.geometry.FrameInterval;

/**
 * What is known of the time of one instance.
 *
 * @param track that of its actor; instances on one track share the object
 * @param frames on which the action is in progress, such as that of one click; within the track
 * @param isComplete whether the action also starts and ends with {@code frames}
 */
public record LabeledInstance(MomentSequence track, FrameInterval frames, boolean isComplete) {
    /** The time from {@code frame} to the nearest of {@link #frames}. */
    double computeDistanceSeconds(int frame) {
        return Math.abs(frame - Math.clamp(frame, frames.first(), frames.last())) / track.getFrameRate();
    }
}
