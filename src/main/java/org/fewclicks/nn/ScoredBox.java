package org.fewclicks.nn;

import org.fewclicks.geometry.Box;

/** A detection in one frame: a box in pixels, and a score from 0 to 1. */
public record ScoredBox(Box box, double score) {}
