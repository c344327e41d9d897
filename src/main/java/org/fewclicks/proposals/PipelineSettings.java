package org.fewclicks.proposals;

import org.fewclicks.base.ExternalName;
import org.fewclicks.base.Preconditions;
import org.fewclicks.base.Preset;
import org.fewclicks.features.FisherSettings;
import org.fewclicks.trajectories.TrajectorySettings;

/**
 * The settings of {@link ProposalPipeline}.
 *
 * @param projection maximum dimension of the projected Fisher vectors, 0 to 8192; 0 disables the projection
 */
public record PipelineSettings(
        TrajectorySettings trajectories,
        ProposalSettings clustering,
        FisherSettings fisher,
        @ExternalName("projection") int projection) {
    public PipelineSettings {
        Preconditions.checkRange("projection", projection, 0, 8192);
    }

    /** Both presets project, unlike the paper: unprojected vectors of UCF101-24 would need tens of gigabytes. */
    public static PipelineSettings of(Preset preset) {
        return new PipelineSettings(
                TrajectorySettings.of(preset), ProposalSettings.of(preset), FisherSettings.of(preset), 2048);
    }
}
