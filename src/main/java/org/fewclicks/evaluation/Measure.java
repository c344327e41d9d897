package org.fewclicks.evaluation;

/** A score over a list of videos that can be recomputed on a bootstrap resample of them. */
public interface Measure {
    /** The score with each video counted once. */
    double value();

    /** The score with video {@code i} of the list counted {@code counts[i]} times. */
    double resampled(int[] counts);

    /** A number that does not depend on the test videos, such as a cost. */
    record Fixed(double value) implements Measure {
        @Override
        public double resampled(int[] counts) {
            return value;
        }
    }
}
