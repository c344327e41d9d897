package org.fewclicks.experiment;

import static java.util.stream.Collectors.collectingAndThen;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Derives the tolerance of each golden row from its spread over seeds. Another processor rounds differently, and
 * training amplifies that into another model, much as another seed does.
 */
final class GoldenTolerances {
    static final int SEED_COUNT = 4;

    private static final double STANDARD_DEVIATIONS = 3;

    /** Two of the 24 test videos. Optical flow depends on the processor but on no seed, so the spread can be zero. */
    private static final double MIN_TOLERANCE = 0.09;

    /** For costs and baselines, which depend only on the labels, as a fraction of the value. */
    private static final double RELATIVE_TOLERANCE = 0.02;

    private GoldenTolerances() {}

    /** @param seedValues by row name, with seed 1 first */
    static Map<String, Double> compute(Map<String, List<Double>> seedValues) {
        Map<String, Double> medianVariances = seedValues.entrySet().stream()
                .filter(row -> !dependsOnlyOnLabels(row.getKey()))
                .collect(groupingBy(
                        row -> GoldenFile.getMetric(row.getKey()),
                        collectingAndThen(
                                mapping(row -> StatUtils.variance(toArray(row.getValue())), toList()),
                                variances -> StatUtils.percentile(toArray(variances), 50))));
        Map<String, Double> tolerances = new HashMap<>();
        seedValues.forEach((name, list) -> {
            double[] values = toArray(list);
            double variance = StatUtils.variance(values);
            double minTolerance = RELATIVE_TOLERANCE * values[0];
            if (!dependsOnlyOnLabels(name)) {
                // So few seeds often underestimate one row's variance, so the median over the metric's rows bounds it.
                variance = Math.max(variance, medianVariances.get(GoldenFile.getMetric(name)));
                minTolerance = MIN_TOLERANCE;
            }
            double offset = Math.abs(values[0] - StatUtils.mean(values));
            tolerances.put(name, Math.max(minTolerance, offset + STANDARD_DEVIATIONS * Math.sqrt(variance)));
        });
        return tolerances;
    }

    private static boolean dependsOnlyOnLabels(String rowName) {
        return rowName.endsWith(GoldenFile.BASELINE_SUFFIX)
                || GoldenFile.getMetric(rowName).matches("hours|speed-up");
    }

    private static double[] toArray(List<Double> values) {
        return values.stream().mapToDouble(Double::doubleValue).toArray();
    }
}
