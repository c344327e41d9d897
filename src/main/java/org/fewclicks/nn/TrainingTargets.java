package org.fewclicks.nn;

import java.util.List;
import org.fewclicks.cache.CacheKey;

/** The targets of the segmentation network: labels, and pseudo-labels on the frames between them. */
public interface TrainingTargets {
    int getVideoCount();

    /** The number of frames with a label; it is part of the seed of the trainer's random stream. */
    int getLabeledFrameCount();

    /** The loss weight of each frame of a video, from 0 to 1. */
    double[] computeFrameWeights(int videoIndex);

    /** Whether the regions on {@code frame} are labels, as opposed to pseudo-labels. */
    default boolean isLabeled(FrameId frame) {
        return true;
    }

    /** The regions on a frame whose weight is above 0. */
    List<InstanceRegion> getRegions(FrameId frame);

    /** Covers everything that the weights and regions depend on. */
    CacheKey getCacheKey();
}
