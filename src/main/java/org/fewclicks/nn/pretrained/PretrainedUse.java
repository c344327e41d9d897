package org.fewclicks.nn.pretrained;

import org.fewclicks.base.ExternalName;

/** Whether a study may use pretrained models. */
public enum PretrainedUse {
    @ExternalName("default")
    DEFAULT,
    @ExternalName("none")
    NONE
}
