package org.fewclicks.dataset;

import org.fewclicks.base.ExternalName;

/** The videos that results are measured on. */
public enum EvaluationSplit {
    @ExternalName("test")
    TEST,
    /** A third of the training videos, held out for tuning. The test videos are never opened. */
    @ExternalName("validation")
    VALIDATION
}
