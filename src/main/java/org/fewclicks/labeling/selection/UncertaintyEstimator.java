package org.fewclicks.labeling.selection;

import java.util.Arrays;
import java.util.List;
import org.fewclicks.cache.BinaryReader;
import org.fewclicks.cache.BinaryWriter;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.cache.Codec;
import org.fewclicks.nn.Heatmap;
import org.fewclicks.nn.InputTensor;
import org.fewclicks.nn.InputTensorCache;
import org.fewclicks.nn.SegmentationModel;

/** Estimates the network's uncertainty on each frame, without labels. */
public sealed interface UncertaintyEstimator {
    /** Serializes one score per frame of each video. */
    Codec<List<double[]>> SCORES_CODEC = new Codec<double[]>(
                    (out, values) -> out.putList(Arrays.stream(values).boxed().toList(), BinaryWriter::putDouble),
                    in -> in.getList(BinaryReader::getDouble).stream()
                            .mapToDouble(value -> value)
                            .toArray())
            .toListCodec();

    double[] scoreFrames(SegmentationModel network, InputTensor input);

    /** Returns the scores of each frame of each video, through {@code cache}. */
    default List<double[]> scoreVideos(SegmentationModel network, InputTensorCache inputs, Cache cache) {
        return cache.get(
                "uncertainty",
                CacheKey.of(UncertaintyEstimator.class, this, network.key(), inputs.getCacheKey()),
                SCORES_CODEC,
                () -> inputs.map("Scoring frames", input -> scoreFrames(network, input)));
    }

    /**
     * U, as Rana and Rawat's code computes it: the mean of −ln P over the pixels with P above {@code suppressionThreshold},
     * where P is the mean over dropout passes.
     */
    record Dropout(int passCount, double suppressionThreshold) implements UncertaintyEstimator {
        @Override
        public double[] scoreFrames(SegmentationModel network, InputTensor input) {
            return network.predictWithDropout(input, passCount).stream()
                    .mapToDouble(this::scoreFrame)
                    .toArray();
        }

        /** A frame whose pixels are all suppressed gets the upper bound of all other scores. */
        double scoreFrame(Heatmap heatmap) {
            double threshold = Math.max(Float.MIN_NORMAL, suppressionThreshold);
            double sum = 0;
            int activeCount = 0;
            for (float probability : heatmap.values()) {
                if (probability > threshold) {
                    sum -= Math.log(probability);
                    activeCount++;
                }
            }
            return activeCount == 0 ? -Math.log(threshold) : sum / activeCount;
        }
    }

    /** G*: the mean over all pixels of the entropy of P, where P is the mean over dropout passes. */
    record PredictiveEntropy(int passCount) implements UncertaintyEstimator {
        @Override
        public double[] scoreFrames(SegmentationModel network, InputTensor input) {
            return network.predictWithDropout(input, passCount).stream()
                    .mapToDouble(PredictiveEntropy::scoreFrame)
                    .toArray();
        }

        static double scoreFrame(Heatmap heatmap) {
            double sum = 0;
            for (float probability : heatmap.values()) {
                sum += computeBinaryEntropy(probability);
            }
            return sum / heatmap.values().length;
        }
    }

    /**
     * A*: the entropy of a neighborhood's mean prediction minus its mean entropy, max-pooled and then averaged. The
     * published pool size of 30 pixels is 3 heatmap cells. The published neighborhood of 9 pixels would be a single
     * cell, so it is also 3 cells.
     */
    record MutualInformation() implements UncertaintyEstimator {
        private static final int NEIGHBORHOOD_RADIUS = 1;
        private static final int POOL_SIZE = 3;

        @Override
        public double[] scoreFrames(SegmentationModel network, InputTensor input) {
            return network.predictCoarseMasks(input).stream()
                    .mapToDouble(MutualInformation::scoreFrame)
                    .toArray();
        }

        static double scoreFrame(Heatmap heatmap) {
            int width = heatmap.size().width();
            int height = heatmap.size().height();
            double[] entropies = new double[width * height];
            Arrays.setAll(entropies, cell -> computeBinaryEntropy(heatmap.values()[cell]));
            int pooledWidth = (width + POOL_SIZE - 1) / POOL_SIZE;
            double[] pooled = new double[pooledWidth * ((height + POOL_SIZE - 1) / POOL_SIZE)];
            for (int y = 0; y < height; y++) {
                for (int x = 0; x < width; x++) {
                    int poolIndex = y / POOL_SIZE * pooledWidth + x / POOL_SIZE;
                    pooled[poolIndex] = Math.max(pooled[poolIndex], computeLocalInformation(x, y, heatmap, entropies));
                }
            }
            return Arrays.stream(pooled).sum() / pooled.length;
        }

        private static double computeLocalInformation(int x, int y, Heatmap heatmap, double[] entropies) {
            int width = heatmap.size().width();
            double probability = 0;
            double entropy = 0;
            int count = 0;
            for (int row = Math.max(0, y - NEIGHBORHOOD_RADIUS);
                    row <= Math.min(heatmap.size().height() - 1, y + NEIGHBORHOOD_RADIUS);
                    row++) {
                for (int column = Math.max(0, x - NEIGHBORHOOD_RADIUS);
                        column <= Math.min(width - 1, x + NEIGHBORHOOD_RADIUS);
                        column++) {
                    probability += heatmap.values()[row * width + column];
                    entropy += entropies[row * width + column];
                    count++;
                }
            }
            return computeBinaryEntropy(probability / count) - entropy / count;
        }
    }

    private static double computeBinaryEntropy(double p) {
        return p <= 0 || p >= 1 ? 0 : -p * Math.log(p) - (1 - p) * Math.log(1 - p);
    }
}
