package org.fewclicks.study.pointsupervision;

import java.util.List;
import org.fewclicks.base.ExternalName;

/** Which pseudo-point guides inference (Mettes and Snoek, Section 4.1). */
public enum PseudoPointType {
    @ExternalName("none")
    NONE,
    @ExternalName("training-points")
    TRAINING_POINTS,
    @ExternalName("self-supervision")
    SELF_SUPERVISION,
    @ExternalName("person")
    PERSON,
    @ExternalName("motion")
    MOTION,
    @ExternalName("center")
    CENTER,
    /** The one with the highest weight. */
    @ExternalName("selected")
    SELECTED;

    public static final List<PseudoPointType> BASIC_TYPES =
            List.of(PERSON, MOTION, CENTER, SELF_SUPERVISION, TRAINING_POINTS);
}
