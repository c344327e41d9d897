package org.fewclicks.labeling;

import org.fewclicks.nn.FrameId;
import org.fewclicks.nn.TrainingTargets;

/** Training targets that are derived from a {@link LabeledFramePool}. */
public interface PseudoLabels extends TrainingTargets {
    LabeledFramePool labels();

    @Override
    default int getVideoCount() {
        return labels().getVideoCount();
    }

    @Override
    default boolean isLabeled(FrameId frame) {
        return labels().getLabels(frame.videoIndex()).containsKey(frame.frame());
    }

    @Override
    default int getLabeledFrameCount() {
        return labels().getLabeledFrameCount();
    }
}
