package org.fewclicks.temporal;

import org.fewclicks.geometry.FrameInterval;

/**
 * An interval of a track in which an action may take place.
 *
 * @param strength from 0 to 1, how much its peak resembles the labeled moments
 */
public record Extent(FrameInterval frames, double strength) {}
