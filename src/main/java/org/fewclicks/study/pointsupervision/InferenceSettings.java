package org.fewclicks.study.pointsupervision;

import org.fewclicks.base.ExternalName;
import org.fewclicks.base.Preconditions;
import org.fewclicks.base.Preset;

/**
 * The terms that are added to the classifier's score at inference.
 *
 * @param temporalWeight λ of Equation 12, 0 to 100; the paper gives no value
 */
public record InferenceSettings(
        @ExternalName("cue") PseudoPointType cue,
        @ExternalName("person-match") PersonMatch personMatch,
        @ExternalName("temporal") Temporal temporal,
        @ExternalName("temporal-weight") double temporalWeight) {
    /** How a proposal is compared with the person boxes. */
    public enum PersonMatch {
        /** By Equation 3, with their centers as the points. */
        @ExternalName("center")
        CENTER,
        /** By IoU, which also uses their size. */
        @ExternalName("box")
        BOX
    }

    /** Whether Equation 12 penalizes deviation from the action's mean duration. */
    public enum Temporal {
        @ExternalName("none")
        NONE,
        @ExternalName("extent")
        EXTENT
    }

    public InferenceSettings {
        Preconditions.checkRange("temporal-weight", temporalWeight, 0, 100);
    }

    public static InferenceSettings of(Preset preset) {
        return new InferenceSettings(
                PseudoPointType.NONE,
                preset == Preset.PAPER ? PersonMatch.CENTER : PersonMatch.BOX,
                Temporal.NONE,
                0.5);
    }

    public boolean needsPoints() {
        return cue != PseudoPointType.NONE || temporal != Temporal.NONE;
    }
}
