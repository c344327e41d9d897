package org.fewclicks.learn;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import org.fewclicks.base.RandomStreams;
import org.fewclicks.kernel.BFloat16Vector;

/**
 * Shortens vectors by adding the entries of their long blocks, with random signs, into fewer buckets (Weinberger et al.
 * 2009). Dot products are preserved in expectation. The map is linear, so a linear model on sketches is also one on the
 * full vectors.
 */
public final class CountSketch {
    private final int[] bucketIndices;
    private final float[] signs;
    private final int dimension;

    /**
     * @param blockLengths of the consecutive blocks of an input vector
     * @param maxBlockLength a longer block is reduced to this length; the others are copied
     */
    public CountSketch(List<Integer> blockLengths, int maxBlockLength) {
        SplittableRandom random = RandomStreams.createStream(0, "count sketch");
        bucketIndices = new int[blockLengths.stream().mapToInt(length -> length).sum()];
        signs = new float[bucketIndices.length];
        int inputOffset = 0;
        int outputOffset = 0;
        for (int length : blockLengths) {
            for (int i = 0; i < length; i++) {
                bucketIndices[inputOffset + i] = outputOffset + i % maxBlockLength;
                signs[inputOffset + i] = i < maxBlockLength || random.nextBoolean() ? 1 : -1;
            }
            inputOffset += length;
            outputOffset += Math.min(length, maxBlockLength);
        }
        dimension = outputOffset;
    }

    /** The length of a sketch before padding. */
    public int getDimension() {
        return dimension;
    }

    public BFloat16Vector sketchVector(BFloat16Vector vector) {
        float[] values = new float[vector.size()];
        vector.addTo(values, 1);
        float[] sketch = new float[dimension];
        for (int i = 0; i < signs.length; i++) {
            sketch[bucketIndices[i]] += signs[i] * values[i];
        }
        return BFloat16Vector.of(sketch);
    }

    /** The model that gives each full vector the score that {@code model} gives its sketch. */
    public LinearModel expandModel(LinearModel model) {
        float[] weights = createPaddedArray(signs.length);
        for (int i = 0; i < signs.length; i++) {
            weights[i] = signs[i] * model.weights()[bucketIndices[i]];
        }
        return new LinearModel(weights, model.bias());
    }

    /** The inverse of {@link #expandModel}; empty if {@code model} is not one of its results. */
    public Optional<LinearModel> findSketchModel(LinearModel model) {
        float[] weights = createPaddedArray(dimension);
        for (int i = 0; i < signs.length; i++) {
            weights[bucketIndices[i]] = signs[i] * model.weights()[i];
        }
        return Optional.of(new LinearModel(weights, model.bias()))
                .filter(candidate -> Arrays.equals(expandModel(candidate).weights(), model.weights()));
    }

    private static float[] createPaddedArray(int length) {
        return new float[BFloat16Vector.of(new float[length]).size()];
    }
}
