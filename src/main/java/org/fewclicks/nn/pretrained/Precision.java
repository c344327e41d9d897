package org.fewclicks.nn.pretrained;

import org.fewclicks.base.ExternalName;

/** The number format of the backbone's matrix products. */
public enum Precision {
    @ExternalName("float")
    FLOAT,

    /** Except in the first feed-forward block, whose rounding would cause a third of the error. */
    @ExternalName("int8")
    INT8
}
