package org.fewclicks.detection;

import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Tracklet;
import org.fewclicks.video.VideoChunk;

/**
 * About a second of a tracklet, which is classified separately.
 *
 * @param frames in the source video
 * @param featureTracklet what features are extracted from, in chunk coordinates; it overlaps the neighboring windows
 */
record TrackWindow(VideoChunk chunk, FrameInterval frames, Tracklet featureTracklet) {}
