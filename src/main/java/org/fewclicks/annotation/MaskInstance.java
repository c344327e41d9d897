package org.fewclicks.annotation;

import java.util.NavigableMap;
import org.fewclicks.geometry.Mask;

/** One action or object in one video, with a mask on each labeled frame. An empty mask means that it is not visible. */
public record MaskInstance(String video, String label, String track, NavigableMap<Integer, Mask> masks) {}
