package org.fewclicks.labeling.selection;

import org.fewclicks.base.ExternalName;

/** The strategies that select the next frames to label. */
public enum AcquisitionFunction {
    /** Adaptive proximity-aware uncertainty (Rana and Rawat 2022). */
    @ExternalName("apu")
    APU,
    @ExternalName("random")
    RANDOM,
    /** Evenly spaced frames, allocated to videos in proportion to their frame counts. */
    @ExternalName("equidistant")
    EQUIDISTANT,
    /** Predictive entropy under dropout (Gal and Ghahramani 2016), with neither proximity nor suppression. */
    @ExternalName("g-star")
    G_STAR,
    /** Mutual information between neighboring pixels (Aghdam et al. 2019). */
    @ExternalName("a-star")
    A_STAR,
    /** All frames of randomly selected videos. */
    @ExternalName("whole-videos")
    WHOLE_VIDEOS,
    /** The frames with the highest expected propagation error. It uses optical flow, and no network. */
    @ExternalName("ours")
    OURS,

    /** The frames to which the user's {@link SelectorCommand} gives the highest scores. */
    @ExternalName("command")
    COMMAND
}
