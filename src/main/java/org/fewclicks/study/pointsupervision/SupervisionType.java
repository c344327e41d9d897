package org.fewclicks.study.pointsupervision;

import org.fewclicks.base.ExternalName;

/** The kind of training labels (Mettes and Snoek, Section 6.1). */
public enum SupervisionType {
    @ExternalName("box")
    BOX,
    @ExternalName("best-proposal")
    BEST_PROPOSAL,
    @ExternalName("point")
    POINT,
    @ExternalName("video-label")
    VIDEO_LABEL;

    boolean needsBoxes() {
        return this == BOX || this == BEST_PROPOSAL;
    }
}
