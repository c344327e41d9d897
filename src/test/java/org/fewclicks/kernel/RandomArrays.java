package org.fewclicks.kernel;

import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Seeded arrays of standard normal numbers. */
public final class RandomArrays {
    private final SplittableRandom random;

    public RandomArrays(long seed) {
        random = new SplittableRandom(seed);
    }

    public float[] nextFloats(int length) {
        float[] values = new float[length];
        for (int i = 0; i < length; i++) {
            values[i] = (float) random.nextGaussian();
        }
        return values;
    }

    public float[][] nextMatrix(int count, int length) {
        return Stream.generate(() -> nextFloats(length)).limit(count).toArray(float[][]::new);
    }

    /** Samples {@code count} points from an isotropic Gaussian mixture with equally likely {@code centers}. */
    public float[][] nextClusteredPoints(float[][] centers, double stdDev, int count) {
        float[][] points = nextMatrix(count, centers[0].length);
        for (float[] point : points) {
            float[] center = centers[random.nextInt(centers.length)];
            for (int i = 0; i < point.length; i++) {
                point[i] = (float) (center[i] + stdDev * point[i]);
            }
        }
        return points;
    }
}
