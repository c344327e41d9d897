package org.fewclicks.detection;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.fewclicks.base.Preconditions;

/**
 * Maps the raw score of one class to the probability that its event is correct (Platt 1999).
 *
 * @param slope multiplies the logit of the raw score
 * @param threshold the calibrated score from which a detection is an event
 */
public record ScoreCalibration(
        @JsonProperty("slope") double slope,
        @JsonProperty("intercept") double intercept,
        @JsonProperty("threshold") double threshold) {
    /** For a model that was not validated. */
    static final ScoreCalibration IDENTITY = new ScoreCalibration(1, 0, 0.3);

    private static final double MIN_PROBABILITY = 1e-9;

    public ScoreCalibration {
        Preconditions.checkRange("slope", slope, 0.01, 100);
        Preconditions.checkRange("intercept", intercept, -100, 100);
        Preconditions.checkRange("threshold", threshold, 0, 1);
    }

    double calibrate(double rawScore) {
        return 1 / (1 + Math.exp(-slope * computeLogit(rawScore) - intercept));
    }

    static double computeLogit(double rawScore) {
        double probability = Math.clamp(rawScore, MIN_PROBABILITY, 1 - MIN_PROBABILITY);
        return Math.log(probability / (1 - probability));
    }
}
