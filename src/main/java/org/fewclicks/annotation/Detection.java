package org.fewclicks.annotation;

import java.util.Arrays;
import org.fewclicks.geometry.Tube;

/** A predicted instance, with a score for each box of its tube. */
@SuppressWarnings("ArrayRecordComponent") // Millions of rows: the scores stay unboxed.
public record Detection(Instance instance, double[] scores) {
    /** A detection with one score for the whole tube. */
    public static Detection of(String video, String label, String track, Tube tube, double score) {
        double[] scores = new double[tube.length()];
        Arrays.fill(scores, score);
        return new Detection(new Instance(video, label, track, tube), scores);
    }

    /** A copy with one score for the whole tube. */
    public Detection withScore(double score) {
        return of(instance.video(), instance.label(), instance.track(), instance.tube(), score);
    }

    /** The mean of its boxes' scores, exact where they are all the same, so that ties stay ties. */
    public double score() {
        double deviationSum = 0;
        for (double score : scores) {
            deviationSum += score - scores[0];
        }
        return scores[0] + deviationSum / scores.length;
    }
}
