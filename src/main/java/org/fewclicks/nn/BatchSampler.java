package org.fewclicks.nn;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Draws the frames of training batches. The weights of a batch are importance weights, so that its weighted loss
 * estimates that of all frames, also where part of the batch is reserved for labeled frames.
 */
final class BatchSampler {
    /** Frames with a loss weight up to this value are not sampled. */
    private static final double MIN_FRAME_WEIGHT = 0.05;

    record WeightedFrame(FrameId frame, float weight) {}

    private final List<WeightedFrame> reservedPool = new ArrayList<>();
    private final List<WeightedFrame> otherPool = new ArrayList<>();
    private final int reservedCount;

    /** @param reservedCount the number of frames at the start of each batch that have a label, not a pseudo-label */
    BatchSampler(TrainingTargets targets, int reservedCount) {
        this.reservedCount = reservedCount;
        for (int videoIndex = 0; videoIndex < targets.getVideoCount(); videoIndex++) {
            double[] weights = targets.computeFrameWeights(videoIndex);
            for (int frame = 0; frame < weights.length; frame++) {
                FrameId frameId = new FrameId(videoIndex, frame);
                if (weights[frame] > MIN_FRAME_WEIGHT) {
                    (reservedCount > 0 && targets.isLabeled(frameId) ? reservedPool : otherPool)
                            .add(new WeightedFrame(frameId, (float) weights[frame]));
                }
            }
        }
    }

    List<WeightedFrame> sampleBatch(int batchSize, SplittableRandom random) {
        if (reservedPool.isEmpty() || otherPool.isEmpty()) {
            return sampleFrames(otherPool.isEmpty() ? reservedPool : otherPool, batchSize, 1, random);
        }
        int otherCount = batchSize - reservedCount;
        float reservedFactor = (float) reservedPool.size() / reservedCount * otherCount / otherPool.size();
        List<WeightedFrame> batch = new ArrayList<>(sampleFrames(reservedPool, reservedCount, reservedFactor, random));
        batch.addAll(sampleFrames(otherPool, otherCount, 1, random));
        return batch;
    }

    private static List<WeightedFrame> sampleFrames(
            List<WeightedFrame> pool, int count, float weightFactor, SplittableRandom random) {
        return random.ints(count, 0, pool.size())
                .mapToObj(pool::get)
                .map(sample -> new WeightedFrame(sample.frame, sample.weight * weightFactor))
                .toList();
    }
}
