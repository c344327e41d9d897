package org.fewclicks.geometry;

import java.util.List;

/**
 * One actor across the chunks of a video.
 *
 * @param tracklets one or more, in video coordinates and in frame order, without overlap in time
 */
public record Track(List<Tracklet> tracklets) {
    public Track {
        tracklets = List.copyOf(tracklets);
    }
}
