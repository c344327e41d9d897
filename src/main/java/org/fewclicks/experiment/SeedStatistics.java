package org.fewclicks.experiment;

import java.util.List;
import java.util.Optional;
import org.apache.commons.math3.distribution.TDistribution;
import tech.tablesaw.api.DoubleColumn;

/**
 * A value over seeds.
 *
 * @param ci95 half the width of the Student-t interval; 0 for one seed, which has none
 */
public record SeedStatistics(double mean, double ci95, int seedCount) {
    /** Of the finite values, if there are any. */
    public static Optional<SeedStatistics> of(List<Double> values) {
        DoubleColumn column = DoubleColumn.create(
                "value",
                values.stream()
                        .filter(Double::isFinite)
                        .mapToDouble(value -> value)
                        .toArray());
        int seedCount = column.size();
        if (seedCount == 0) {
            return Optional.empty();
        }
        double ci95 = seedCount == 1
                ? 0
                : new TDistribution(null, seedCount - 1).inverseCumulativeProbability(0.975)
                        * column.standardDeviation()
                        / Math.sqrt(seedCount);
        return Optional.of(new SeedStatistics(column.mean(), ci95, seedCount));
    }
}
