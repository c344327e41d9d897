package org.fewclicks.geometry;

/**
 * A candidate actor on one frame.
 *
 * @param score confidence, from 0 to 1
 */
public record FrameDetection(int frame, Box box, double score) {}
