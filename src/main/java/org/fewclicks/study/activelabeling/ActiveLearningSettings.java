package org.fewclicks.study.activelabeling;

import org.fewclicks.base.BadInputException;
import org.fewclicks.base.ExternalName;
import org.fewclicks.base.NameLookup;
import org.fewclicks.base.Preconditions;
import org.fewclicks.labeling.FrameWeighting;
import org.fewclicks.labeling.selection.AcquisitionFunction;
import org.fewclicks.labeling.selection.ApuSettings;
import org.fewclicks.labeling.selection.FrameSelector;
import org.fewclicks.labeling.selection.SelectionScope;
import org.fewclicks.labeling.selection.SelectorCommand;

/**
 * The settings of the {@link ActiveLearningLoop}.
 *
 * @param sigma the standard deviation of the Gaussians of both the proximity term and the MGW loss, in frames
 */
public record ActiveLearningSettings(
        FrameSelector frameSelector,
        BudgetSchedule schedule,
        @ExternalName("filling") InterpolationMode interpolation,
        @ExternalName("loss") FrameWeighting weighting,
        @ExternalName("sigma") double sigma) {
    public ActiveLearningSettings {
        Preconditions.checkRange("sigma", sigma, 0.01, 1000);
        if (frameSelector.acquisitionFunction() == AcquisitionFunction.COMMAND
                && frameSelector.command().equals(SelectorCommand.NONE)) {
            throw new BadInputException("selector=command requires selector-command, such as 'python3 selector.py'");
        }
        if (interpolation == InterpolationMode.FLOW && weighting != FrameWeighting.MGW) {
            throw new BadInputException(
                    "filling=flow weights frames by propagation confidence and requires loss=mgw, got loss="
                            + NameLookup.toExternalName(weighting));
        }
    }

    /** Returns whether pseudo-labeling or frame selection propagates labels along optical flow. */
    public boolean usesPropagation() {
        return interpolation == InterpolationMode.FLOW
                || frameSelector.acquisitionFunction() == AcquisitionFunction.OURS;
    }

    /** Returns APU with the MGW loss, at the published settings. */
    public static ActiveLearningSettings createPublished(BudgetSchedule schedule) {
        return new ActiveLearningSettings(
                new FrameSelector(AcquisitionFunction.APU, SelectionScope.PER_VIDEO, ApuSettings.PUBLISHED),
                schedule,
                InterpolationMode.LINEAR,
                FrameWeighting.MGW,
                8.0 / 3);
    }
}
