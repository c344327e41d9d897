package org.fewclicks.evaluation;

import org.fewclicks.base.ExternalName;

/** The frames on which detections are scored. */
public enum FrameSelection {
    /** As the protocol says. Under a protocol with tubes, sparse truth is an error. */
    @ExternalName("auto")
    AUTO,
    /** Every frame; a frame without a truth box has no action. */
    @ExternalName("all")
    ALL,
    /** The frames that have a truth box or are marked as reviewed. */
    @ExternalName("annotated")
    ANNOTATED
}
