package org.fewclicks.nn;

/** A frame of the video at {@code videoIndex} in the training set. */
public record FrameId(int videoIndex, int frame) {}
