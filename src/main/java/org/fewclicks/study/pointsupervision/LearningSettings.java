package org.fewclicks.study.pointsupervision;

import org.fewclicks.base.ExternalName;
import org.fewclicks.base.Preconditions;
import org.fewclicks.base.Preset;

/**
 * The settings of classifier training (Mettes and Snoek, Section 5.2).
 *
 * @param lambda the weight of the slack variables in Equation 4
 * @param negatives proposals sampled from each video of another action
 * @param inVideoNegatives negatives per positive video, sampled from the proposals whose IoU with each positive one is
 *     below 0.1; box supervision samples {@code negatives} of them instead
 * @param miningOverlap how a proposal is matched with an instance's points
 * @param priorWeight the factor on the overlap in Equation 5, relative to the SVM's margin
 * @param iterations the number of mining iterations
 * @param folds each fold is mined with a classifier trained on the others
 */
public record LearningSettings(
        @ExternalName("lambda") double lambda,
        @ExternalName("negatives") int negatives,

        @ExternalName(value = "in-video-negatives", omitFromHashAt = "0")
        int inVideoNegatives,

        @ExternalName(value = "mining-overlap", omitFromHashAt = "spatial")
        MiningOverlap miningOverlap,

        @ExternalName(value = "prior-weight", omitFromHashAt = "1")
        double priorWeight,

        @ExternalName("iterations") int iterations,
        @ExternalName("folds") int folds) {
    /** The overlap measure that is the prior of mining. */
    public enum MiningOverlap {
        /** Equation 3, which ignores a proposal's frames before the first point and after the last. */
        @ExternalName("spatial")
        SPATIAL,
        /** Equation 3 with M scaled by the fraction of the proposal's frames that can belong to the instance. */
        @ExternalName("spatio-temporal")
        SPATIO_TEMPORAL
    }

    public LearningSettings {
        Preconditions.checkRange("in-video-negatives", inVideoNegatives, 0, 10_000);
        Preconditions.checkRange("prior-weight", priorWeight, 0, 1000);
        Preconditions.checkRange("lambda", lambda, 0.001, 10_000);
        Preconditions.checkRange("negatives", negatives, 1, 10_000);
        Preconditions.checkRange("iterations", iterations, 0, 100);
        Preconditions.checkRange("folds", folds, 2, 20);
    }

    /** These settings without the three departures from the paper's mining. */
    public LearningSettings withPublishedMining() {
        return new LearningSettings(lambda, negatives, 0, MiningOverlap.SPATIAL, 1, iterations, folds);
    }

    public static LearningSettings of(Preset preset) {
        return switch (preset) {
            case DEFAULT -> new LearningSettings(10, 10, 3, MiningOverlap.SPATIO_TEMPORAL, 4, 5, 3);
            case PAPER -> new LearningSettings(10, 100, 0, MiningOverlap.SPATIAL, 1, 5, 3);
        };
    }
}
