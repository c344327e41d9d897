package org.fewclicks.labeling.selection;

import org.fewclicks.base.ExternalName;

/** The set of frames within which candidates are ranked. */
public enum SelectionScope {
    /** All frames of all videos, so that a difficult video can receive more labels. */
    @ExternalName("global")
    GLOBAL,
    /** The frames of one video, whose budget is proportional to its frame count. */
    @ExternalName("per-video")
    PER_VIDEO
}
