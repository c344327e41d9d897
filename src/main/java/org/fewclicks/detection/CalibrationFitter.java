package org.fewclicks.detection;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/**
 * Fits a {@link ScoreCalibration} for each class to held-out events, by logistic regression. A class has few events, so
 * all share the slope, and Gaussian priors pull their intercepts together.
 */
public final class CalibrationFitter {
    // The inverse variances of the priors, whose means are those of the identity.
    private static final double SLOPE_PRECISION = 2;
    private static final double INTERCEPT_PRECISION = 0.25;
    private static final double CLASS_OFFSET_PRECISION = 3;

    private static final double MIN_SLOPE = 0.25;
    private static final double MIN_THRESHOLD = 0.15;
    private static final int ITERATION_COUNT = 200;

    /** An event of a model that was not trained on its footage. */
    public record HeldOutEvent(String label, double rawScore, boolean isCorrect) {}

    private final List<HeldOutEvent> events;
    private final Map<String, Double> offsets = new HashMap<>();
    private double slope = 1;
    private double intercept;

    private CalibrationFitter(List<HeldOutEvent> events) {
        this.events = events;
    }

    /** Calibrates each class in {@code instanceCounts}, which has the number of its held-out instances. */
    public static Map<String, ScoreCalibration> fit(List<HeldOutEvent> events, Map<String, Long> instanceCounts) {
        CalibrationFitter fitter = new CalibrationFitter(events);
        Map<String, List<HeldOutEvent>> eventsByLabel =
                events.stream().collect(Collectors.groupingBy(HeldOutEvent::label));
        for (int iteration = 0; iteration < ITERATION_COUNT; iteration++) {
            fitter.updateParameters(eventsByLabel);
        }
        Map<String, ScoreCalibration> calibrations = new TreeMap<>();
        instanceCounts.forEach((label, count) -> calibrations.put(
                label,
                fitter.createCalibration(
                        label,
                        count == 0
                                ? ScoreCalibration.IDENTITY.threshold()
                                : fitter.selectThreshold(eventsByLabel.getOrDefault(label, List.of()), count))));
        return calibrations;
    }

    /** One sweep of coordinate descent. */
    private void updateParameters(Map<String, List<HeldOutEvent>> eventsByLabel) {
        intercept += computeStep(events, _ -> 1, intercept, INTERCEPT_PRECISION);
        slope = Math.max(
                MIN_SLOPE,
                slope
                        + computeStep(
                                events,
                                event -> ScoreCalibration.computeLogit(event.rawScore),
                                slope - 1,
                                SLOPE_PRECISION));
        eventsByLabel.forEach((label, group) -> offsets.merge(
                label,
                computeStep(group, _ -> 1, offsets.getOrDefault(label, 0.0), CLASS_OFFSET_PRECISION),
                Double::sum));
    }

    /** A Newton step of at most 0.5, for a parameter that is {@code deviation} from its prior mean. */
    private double computeStep(
            List<HeldOutEvent> group, ToDoubleFunction<HeldOutEvent> feature, double deviation, double precision) {
        double gradient = precision * deviation;
        double curvature = precision;
        for (HeldOutEvent event : group) {
            double probability = predictProbability(event);
            double value = feature.applyAsDouble(event);
            gradient += (probability - (event.isCorrect ? 1 : 0)) * value;
            curvature += probability * (1 - probability) * value * value;
        }
        return Math.clamp(-gradient / curvature, -0.5, 0.5);
    }

    /** Half the best expected F1 score is the threshold that attains it (Lipton, Elkan and Naryanaswamy 2014). */
    private double selectThreshold(List<HeldOutEvent> group, long instanceCount) {
        double[] probabilities =
                group.stream().mapToDouble(this::predictProbability).sorted().toArray();
        double expectedCorrectCount = 0;
        double maxF1 = 0;
        for (int count = 1; count <= probabilities.length; count++) {
            expectedCorrectCount += probabilities[probabilities.length - count];
            maxF1 = Math.max(
                    maxF1, 2 * Math.min((double) instanceCount, expectedCorrectCount) / (count + instanceCount));
        }
        return Math.max(MIN_THRESHOLD, Math.rint(100 * maxF1 / 2) / 100);
    }

    private double predictProbability(HeldOutEvent event) {
        return createCalibration(event.label, 0).calibrate(event.rawScore);
    }

    private ScoreCalibration createCalibration(String label, double threshold) {
        return new ScoreCalibration(slope, intercept + offsets.getOrDefault(label, 0.0), threshold);
    }
}
