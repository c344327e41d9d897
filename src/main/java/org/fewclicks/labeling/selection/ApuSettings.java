package org.fewclicks.labeling.selection;

import org.fewclicks.base.ExternalName;
import org.fewclicks.base.Preconditions;

/**
 * The settings of adaptive proximity-aware uncertainty (APU).
 *
 * @param lambda the weight of the uncertainty term, in [0, 1]; the proximity term has weight {@code 1 - lambda}
 * @param suppressionThreshold pixels with a foreground probability up to this threshold are excluded from the uncertainty
 * @param passCount the number of Monte Carlo dropout passes
 * @param ablation the component that an ablation removes
 */
public record ApuSettings(
        @ExternalName("lambda") double lambda,
        @ExternalName("suppression") double suppressionThreshold,
        @ExternalName("passes") int passCount,
        @ExternalName("without") ApuAblation ablation) {
    public static final ApuSettings PUBLISHED = new ApuSettings(0.5, 0.4, 10, ApuAblation.NOTHING);

    /** The components of APU that an ablation can remove. */
    public enum ApuAblation {
        @ExternalName("nothing")
        NOTHING,
        @ExternalName("suppression")
        SUPPRESSION,
        @ExternalName("proximity")
        PROXIMITY,
        @ExternalName("uncertainty")
        UNCERTAINTY
    }

    public ApuSettings {
        Preconditions.checkRange("lambda", lambda, 0, 1);
        Preconditions.checkRange("suppression", suppressionThreshold, 0, 1);
        Preconditions.checkRange("passes", passCount, 1, 100);
    }

    /** Returns λ with the ablation applied. */
    public double getEffectiveLambda() {
        return switch (ablation) {
            case PROXIMITY -> 1;
            case UNCERTAINTY -> 0;
            case NOTHING, SUPPRESSION -> lambda;
        };
    }

    public UncertaintyEstimator createUncertaintyEstimator() {
        return new UncertaintyEstimator.Dropout(
                passCount, ablation == ApuAblation.SUPPRESSION ? 0 : suppressionThreshold);
    }
}
