package org.fewclicks.evaluation;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/** A ratio of two sums over videos, which can be recomputed on a resample of the videos. */
final class RatioMeasure {
    private final IntArrayList videos = new IntArrayList();
    private final DoubleArrayList numerators = new DoubleArrayList();
    private final DoubleArrayList denominators = new DoubleArrayList();

    void add(int video, double numerator, double denominator) {
        videos.add(video);
        numerators.add(numerator);
        denominators.add(denominator);
    }

    /** Returns NaN if {@code counts} is zero for all of its videos. */
    double computeRatio(int[] counts) {
        double numerator = 0;
        double denominator = 0;
        for (int i = 0; i < videos.size(); i++) {
            int count = counts[videos.getInt(i)];
            numerator += count * numerators.getDouble(i);
            denominator += count * denominators.getDouble(i);
        }
        return numerator / denominator;
    }
}
