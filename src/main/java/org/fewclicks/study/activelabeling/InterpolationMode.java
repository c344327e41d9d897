package org.fewclicks.study.activelabeling;

import org.fewclicks.base.ExternalName;

/** The source of pseudo-labels on unlabeled frames. */
public enum InterpolationMode {
    /** Linear interpolation, as published. */
    @ExternalName("straight")
    LINEAR,
    /** Propagation along optical flow, with frames weighted by its confidence. */
    @ExternalName("flow")
    FLOW
}
