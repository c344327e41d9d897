package org.fewclicks.geometry;

/**
 * One actor within one chunk of a video.
 *
 * @param tube has a box on every frame from its first to its last
 * @param score the mean score of the linked detections, from 0 to 1; a frame without a detection counts as 0
 */
public record Tracklet(Tube tube, double score) {
    /** See {@link Tube#slice}. The score is unchanged. */
    public Tracklet slice(int firstFrame, int lastFrame) {
        return new Tracklet(tube.slice(firstFrame, lastFrame), score);
    }
}
