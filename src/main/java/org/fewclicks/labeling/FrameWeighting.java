package org.fewclicks.labeling;

import java.util.Set;
import java.util.stream.IntStream;
import org.fewclicks.base.ExternalName;

/** The per-frame loss weights for a video in which only some frames are labeled. */
public enum FrameWeighting {
    /** Weight 1 on labeled frames, and 0 elsewhere. */
    @ExternalName("masking")
    MASKING,
    /** Weight 1 on both labeled and pseudo-labeled frames. */
    @ExternalName("interpolation")
    INTERPOLATION,
    /** Max-Gaussian weighting: a frame's weight is its {@link TemporalProximity} to the nearest labeled frame. */
    @ExternalName("mgw")
    MGW;

    /**
     * Returns the weight of each frame, in [0, 1]; all 0 if {@code labeledFrames} is empty.
     *
     * @param sigma the standard deviation of the Gaussians of {@link #MGW}, in frames
     */
    public double[] computeWeights(int frameCount, Set<Integer> labeledFrames, double sigma) {
        TemporalProximity proximity = new TemporalProximity(frameCount, labeledFrames, sigma);
        return IntStream.range(0, frameCount)
                .mapToDouble(frame -> switch (this) {
                    case MASKING -> labeledFrames.contains(frame) ? 1 : 0;
                    case INTERPOLATION -> labeledFrames.isEmpty() ? 0 : 1;
                    case MGW -> proximity.get(frame);
                })
                .toArray();
    }
}
