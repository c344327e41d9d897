package org.fewclicks.annotation;

import org.fewclicks.base.ExternalName;

/** The origin of one box of an {@link AnnotatedTrack}. Only {@link #DRAWN} boxes are labels. */
public enum BoxSource {
    /** Drawn or confirmed by a person, or part of a benchmark's ground truth. */
    @ExternalName("drawn")
    DRAWN,
    /** Interpolated between keyframes, or held after the last one, by a labeling tool. */
    @ExternalName("interpolated")
    INTERPOLATED,
    /** Model-labeled, as by the {@code fill} command. */
    @ExternalName("filled")
    FILLED
}
