package org.fewclicks.annotation;

/** One frame of one video. */
public record VideoFrame(String video, int frame) {}
