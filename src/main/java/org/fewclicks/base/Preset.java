package org.fewclicks.base;

/** The base values of the settings, which a definition or {@code --set} overrides. */
public enum Preset {
    /** Tuned for accuracy and speed on held-out training videos. */
    @ExternalName("default")
    DEFAULT,
    /** As published. */
    @ExternalName("paper")
    PAPER
}
