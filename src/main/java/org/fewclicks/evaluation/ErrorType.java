package org.fewclicks.evaluation;

import org.fewclicks.base.ExternalName;

/** The five types of detection of Mettes and Snoek, IJCV 2019, Appendix A. A positive video contains the detected class. */
public enum ErrorType {
    /** In a positive video, with an IoU of at least the threshold. */
    @ExternalName("correct")
    CORRECT,
    /** In a positive video, with an IoU of at least 0.1. */
    @ExternalName("localization")
    LOCALIZATION,
    /** In a negative video, with an IoU of at least 0.1 with another action. */
    @ExternalName("confusion")
    CONFUSION,
    /** On the background of a positive video. */
    @ExternalName("background-own")
    BACKGROUND_OWN,
    /** On the background of a negative video. */
    @ExternalName("background-other")
    BACKGROUND_OTHER;

    private static final double MAX_BACKGROUND_IOU = 0.1;

    static ErrorType of(boolean positive, double iou, double threshold) {
        boolean overlapsAction = Metric.meetsThreshold(iou, MAX_BACKGROUND_IOU);
        if (!positive) {
            return overlapsAction ? CONFUSION : BACKGROUND_OTHER;
        }
        return Metric.meetsThreshold(iou, threshold) ? CORRECT : overlapsAction ? LOCALIZATION : BACKGROUND_OWN;
    }

    @SuppressWarnings("EnumOrdinal") // Never stored.
    int getBitIndex() {
        return ordinal();
    }
}
