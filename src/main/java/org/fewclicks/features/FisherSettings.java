package org.fewclicks.features;

import org.fewclicks.base.ExternalName;
import org.fewclicks.base.Preconditions;
import org.fewclicks.base.Preset;

/**
 * The settings of Fisher encoding.
 *
 * @param codebooks whether the five descriptors share one PCA and mixture
 * @param gaussians components per mixture, 1 to 512
 * @param codebookSamples the number of training trajectories to which PCA and mixtures are fitted
 */
public record FisherSettings(
        @ExternalName("codebooks") Codebooks codebooks,
        @ExternalName("gaussians") int gaussians,
        @ExternalName("codebook-samples") int codebookSamples) {
    /** One codebook for all descriptors, or one per descriptor. */
    public enum Codebooks {
        @ExternalName("joint")
        JOINT,
        @ExternalName("separate")
        SEPARATE
    }

    public FisherSettings {
        Preconditions.checkRange("gaussians", gaussians, 1, 512);
        Preconditions.checkRange("codebook-samples", codebookSamples, 100, 1_000_000);
    }

    public static FisherSettings of(Preset preset) {
        return switch (preset) {
            case DEFAULT -> new FisherSettings(Codebooks.SEPARATE, 64, 64_000);
            case PAPER -> new FisherSettings(Codebooks.JOINT, 128, 256_000);
        };
    }
}
