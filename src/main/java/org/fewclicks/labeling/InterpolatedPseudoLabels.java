package org.fewclicks.labeling;

import java.util.List;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.nn.FrameId;
import org.fewclicks.nn.InstanceRegion;

/**
 * The training targets of Rana and Rawat (2022): regions from {@link RegionInterpolator}, with loss weights from a
 * {@link FrameWeighting}.
 *
 * @param sigma the standard deviation of the Gaussians of {@link FrameWeighting#MGW}, in frames
 */
public record InterpolatedPseudoLabels(LabeledFramePool labels, FrameWeighting weighting, double sigma)
        implements PseudoLabels {
    @Override
    public double[] computeFrameWeights(int clip) {
        return weighting.computeWeights(
                labels.getFrameCount(clip), labels.getLabels(clip).keySet(), sigma);
    }

    @Override
    public List<InstanceRegion> getRegions(FrameId frame) {
        return RegionInterpolator.interpolate(frame.frame(), labels.getLabels(frame.videoIndex()));
    }

    @Override
    public CacheKey getCacheKey() {
        return CacheKey.of(InterpolatedPseudoLabels.class, labels.getCacheKey(), weighting, sigma);
    }
}
