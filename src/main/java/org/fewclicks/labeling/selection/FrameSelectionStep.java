package org.fewclicks.labeling.selection;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.fewclicks.cache.Cache;
import org.fewclicks.labeling.LabeledFramePool;
import org.fewclicks.nn.FrameId;
import org.fewclicks.nn.InputTensorCache;
import org.fewclicks.nn.SegmentationModel;

/**
 * The selection step of an active learning round: estimates the model's uncertainty on every frame, and selects
 * unlabeled frames.
 *
 * @param sigma standard deviation of the proximity term, in frames
 * @param inputs the network inputs of the pool's videos; evaluated only if the selector uses uncertainty
 */
public record FrameSelectionStep(FrameSelector selector, double sigma, Supplier<InputTensorCache> inputs, Cache cache) {
    /**
     * Selects {@code maxCount} unlabeled frames, or all that remain.
     *
     * @param model evaluated only if the selector uses uncertainty
     */
    public List<FrameId> selectFrames(
            LabeledFramePool pool, int maxCount, Supplier<SegmentationModel> model, SplittableRandom random) {
        return selectFrames(pool, maxCount, model, UnaryOperator.identity(), random);
    }

    /** The same, with the scores that {@code rescorer} derives from the uncertainty of each frame of each video. */
    public List<FrameId> selectFrames(
            LabeledFramePool pool,
            int maxCount,
            Supplier<SegmentationModel> model,
            UnaryOperator<List<double[]>> rescorer,
            SplittableRandom random) {
        return selector.selectFrames(
                pool,
                Math.min(maxCount, pool.getTotalFrameCount() - pool.getLabeledFrameCount()),
                sigma,
                estimator -> rescorer.apply(estimator.scoreVideos(model.get(), inputs.get(), cache)),
                random);
    }
}
