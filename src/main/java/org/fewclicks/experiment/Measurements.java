package org.fewclicks.experiment;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import org.fewclicks.experiment.Results.Difference;
import org.fewclicks.experiment.Results.Row;

/**
 * The measurements of one split or of the mean over splits, from which rows get their intervals.
 *
 * @param replicates by term: a cell with {@link Claim#METRIC} as one more key. A skipped cell has none.
 * @param skipReasons by cell, for the cells that were skipped
 * @param sourceCount the number of sources that the {@link Bootstrap} resampled
 */
record Measurements(Map<Cell, Replicates> replicates, Map<Cell, String> skipReasons, int sourceCount) {
    static Measurements averageSplits(List<Measurements> splits) {
        Map<Cell, String> skipReasons = new LinkedHashMap<>();
        splits.forEach(split -> split.skipReasons.forEach(skipReasons::putIfAbsent));
        return new Measurements(
                SplitAggregator.averageReplicates(
                        splits.stream().map(Measurements::replicates).toList()),
                skipReasons,
                splits.getFirst().sourceCount);
    }

    /** @param references the cells that charts subtract from {@code cell}, each with the metrics that they show */
    Row createRow(Cell cell, List<String> metrics, Map<Cell, List<String>> references) {
        String skipReason = skipReasons.get(cell);
        if (skipReason != null) {
            return new Row(cell, skipReason, Map.of(), Map.of(), List.of());
        }
        Map<String, List<Double>> values = new LinkedHashMap<>();
        metrics.forEach(metric -> values.put(
                metric,
                Arrays.stream(getReplicates(cell.with(Claim.METRIC, metric)).seedValues())
                        .boxed()
                        .toList()));
        List<Difference> differences = new ArrayList<>();
        references.forEach((reference, chartMetrics) -> {
            if (!skipReasons.containsKey(reference)) {
                differences.add(new Difference(
                        reference,
                        computeHalfWidths(List.of(cell, reference), chartMetrics, means -> means[0] - means[1])));
            }
        });
        return new Row(cell, "", values, computeHalfWidths(List.of(cell), metrics, means -> means[0]), differences);
    }

    /** @param statistic a function of the means of {@code terms}, in their order */
    double computeValue(List<Cell> terms, ToDoubleFunction<double[]> statistic) {
        return statistic.applyAsDouble(terms.stream()
                .map(this::getReplicates)
                .mapToDouble(Replicates::computeMean)
                .toArray());
    }

    SamplingError computeError(List<Cell> terms, ToDoubleFunction<double[]> statistic) {
        return SamplingError.of(terms.stream().map(this::getReplicates).toList(), statistic, sourceCount);
    }

    private Map<String, Double> computeHalfWidths(
            List<Cell> cells, List<String> metrics, ToDoubleFunction<double[]> statistic) {
        Map<String, Double> halfWidths = new LinkedHashMap<>();
        metrics.forEach(metric -> halfWidths.put(
                metric,
                computeError(Claim.listTerms(cells, List.of(metric)), statistic).computeHalfWidth(1)));
        return halfWidths;
    }

    private Replicates getReplicates(Cell term) {
        return Objects.requireNonNull(replicates.get(term));
    }
}
