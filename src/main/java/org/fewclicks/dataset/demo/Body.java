package org.fewclicks.dataset.demo;

import java.util.List;

/** A moving foreground object. */
sealed interface Body permits ArticulatedActor, Distractor {
    /** Returns the parts on {@code frame} in scene coordinates, from back to front. */
    List<Capsule> computeParts(int frame);
}
