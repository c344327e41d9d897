package org.fewclicks.experiment;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.correlation.KendallsCorrelation;
import org.fewclicks.base.ExternalName;

/**
 * A trend that a paper states, as a test on some terms. A <em>term</em> is a cell with {@link #METRIC} as one more key.
 *
 * @param filter selects the terms under test, and always constrains the metric
 * @param primary selects the primary contrast; if empty, every contrast must hold
 * @param publishedEffects the primary contrast's value in the paper, on each data set that has one
 */
record Claim(
        String statement,
        ConfigurationFilter filter,
        Test test,
        Optional<ConfigurationFilter> primary,
        List<Verdict.PublishedEffect> publishedEffects,
        Optional<DataRequirement> requirement) {
    static final String METRIC = "metric";

    /**
     * The largest difference in a score that counts as none. Mettes and Snoek call a loss of 0.015 retained performance,
     * and one of 0.020 a drop (Table 1).
     */
    static final double TOLERANCE = 0.02;

    /** The condition that the selected terms must satisfy. */
    sealed interface Test {
        List<ClaimComparison> listComparisons(List<Cell> selectedTerms, List<Cell> allTerms);
    }

    static List<Cell> listTerms(List<Cell> cells, List<String> metrics) {
        return metrics.stream()
                .flatMap(metric -> cells.stream().map(cell -> cell.with(METRIC, metric)))
                .toList();
    }

    List<ClaimComparison> listComparisons(List<Cell> terms) {
        return test.listComparisons(terms.stream().filter(filter::matches).toList(), terms);
    }

    /** The primary contrasts among {@code comparisons}: one, unless {@code --set} removed or multiplied its cells. */
    List<ClaimComparison> selectPrimary(List<ClaimComparison> comparisons) {
        List<ClaimComparison> candidates =
                comparisons.stream().filter(comparison -> !comparison.lenient()).toList();
        return primary.map(selector -> candidates.stream()
                        .filter(comparison -> comparison.involves(selector))
                        .toList())
                .orElse(candidates.size() == 1 ? candidates : List.of());
    }

    /** What determines the verdict. Unused optional keys are left out, so that they do not change the hash. */
    List<Object> listHashedParts() {
        List<Object> parts = new ArrayList<>(List.of(filter, test));
        primary.ifPresent(parts::add);
        parts.addAll(publishedEffects);
        requirement.ifPresent(parts::add);
        return parts;
    }

    /** Each term minus {@code number} lies in {@code interval}. */
    @ExternalName("AgainstNumber")
    record AgainstNumber(
            @ExternalName("number") double number,
            @ExternalName("range") AcceptanceInterval interval) implements Test {
        @Override
        public List<ClaimComparison> listComparisons(List<Cell> selectedTerms, List<Cell> allTerms) {
            return selectedTerms.stream()
                    .map(term -> new ClaimComparison(
                            describe(term),
                            List.of(term),
                            values -> values[0],
                            interval.shiftBy(number),
                            false,
                            Double.POSITIVE_INFINITY))
                    .toList();
        }
    }

    /** Each term minus {@code multiplier} times each counterpart in {@code referenceFilter} lies in {@code interval}. */
    @ExternalName("AgainstCells")
    record AgainstCells(
            @ExternalName("others") ConfigurationFilter referenceFilter,
            @ExternalName("times") double multiplier,
            @ExternalName("range") AcceptanceInterval interval)
            implements Test {
        @Override
        public List<ClaimComparison> listComparisons(List<Cell> selectedTerms, List<Cell> allTerms) {
            boolean anyMetric = referenceFilter.values().containsKey(METRIC);
            List<ClaimComparison> differences = new ArrayList<>();
            for (Cell term : selectedTerms) {
                List<Cell> candidates = allTerms.stream()
                        .filter(other -> anyMetric || other.getValue(METRIC).equals(term.getValue(METRIC)))
                        .toList();
                referenceFilter
                        .findCounterparts(term, candidates)
                        .forEach(other -> differences.add(createDifference(term, other, multiplier, interval, false)));
            }
            return differences;
        }
    }

    /** The terms of each filter in {@code order} exceed those of the next by more than {@code margin}. */
    @ExternalName("Ordered")
    record Ordered(
            @ExternalName("order") List<ConfigurationFilter> order,
            @ExternalName("by") double margin) implements Test {
        @Override
        public List<ClaimComparison> listComparisons(List<Cell> selectedTerms, List<Cell> allTerms) {
            List<ClaimComparison> differences = new ArrayList<>();
            for (int i = 1; i < order.size(); i++) {
                List<Cell> higher =
                        selectedTerms.stream().filter(order.get(i - 1)::matches).toList();
                differences.addAll(new AgainstCells(order.get(i), 1, AcceptanceInterval.above(margin))
                        .listComparisons(higher, selectedTerms));
            }
            return differences;
        }
    }

    /** The terms rise or fall along {@code key}, and no step reverses significantly by more than {@code tolerance}. */
    @ExternalName("Trend")
    record Trend(
            @ExternalName("key") String key,
            @ExternalName("rising") boolean rising,
            @ExternalName("by") double tolerance)
            implements Test {
        @Override
        public List<ClaimComparison> listComparisons(List<Cell> selectedTerms, List<Cell> allTerms) {
            boolean threshold = key.equals(ChartSpec.THRESHOLD);
            Stream<Cell> ordered = selectedTerms.stream()
                    .filter(term -> threshold ? !Double.isNaN(getPosition(term)) : term.hasKey(key))
                    .sorted(Comparator.comparingDouble(this::getPosition));
            List<ClaimComparison> differences = new ArrayList<>();
            for (List<Cell> curve : ordered.collect(groupingBy(
                            term -> threshold
                                    ? term.with(METRIC, MetricNames.getFamily(term.getValue(METRIC)))
                                    : term.without(key),
                            LinkedHashMap::new,
                            toList()))
                    .values()) {
                int last = curve.size() - 1;
                if (last > 0) {
                    differences.add(createDifference(
                            curve.get(last),
                            curve.get(0),
                            1,
                            rising ? AcceptanceInterval.above(0) : AcceptanceInterval.below(0),
                            false));
                }
                for (int i = 1; last > 1 && i <= last; i++) {
                    differences.add(createDifference(
                            curve.get(i),
                            curve.get(i - 1),
                            1,
                            rising ? AcceptanceInterval.atLeast(-tolerance) : AcceptanceInterval.atMost(tolerance),
                            true));
                }
            }
            return differences;
        }

        /** Non-numeric values all map to 0, so the stable sort keeps the sweep's order. */
        private double getPosition(Cell term) {
            if (key.equals(ChartSpec.THRESHOLD)) {
                return MetricNames.getThreshold(term.getValue(METRIC));
            }
            return term.isNumber(key) ? Double.parseDouble(term.getValue(key)) : 0;
        }
    }

    /** Kendall's tau, over the cells, between each selected metric and {@code metric} exceeds {@code minTau}. */
    @ExternalName("RanksLike")
    record RanksLike(
            @ExternalName("metric") String metric,
            @ExternalName("by") double minTau) implements Test {
        @Override
        public List<ClaimComparison> listComparisons(List<Cell> selectedTerms, List<Cell> allTerms) {
            return selectedTerms.stream()
                    .collect(groupingBy(term -> term.getValue(METRIC), LinkedHashMap::new, toList()))
                    .entrySet()
                    .stream()
                    .filter(ranked -> ranked.getValue().size() > 1)
                    .map(ranked -> new ClaimComparison(
                            "Kendall's τ of " + ranked.getKey() + " and " + metric,
                            ranked.getValue().stream()
                                    .flatMap(term -> Stream.of(term, term.with(METRIC, metric)))
                                    .toList(),
                            RanksLike::computeTau,
                            AcceptanceInterval.above(minTau),
                            false,
                            1))
                    .toList();
        }

        /** Skips pairs that contain NaN, and returns 0 if all pairs are tied. */
        private static double computeTau(double[] pairs) {
            int[] completeIndices = IntStream.range(0, pairs.length / 2)
                    .filter(i -> !Double.isNaN(pairs[2 * i] + pairs[2 * i + 1]))
                    .toArray();
            if (completeIndices.length < 2) {
                return Double.NaN;
            }
            double tau = new KendallsCorrelation()
                    .correlation(
                            Arrays.stream(completeIndices)
                                    .mapToDouble(i -> pairs[2 * i])
                                    .toArray(),
                            Arrays.stream(completeIndices)
                                    .mapToDouble(i -> pairs[2 * i + 1])
                                    .toArray());
            return Double.isNaN(tau) ? 0 : tau;
        }
    }

    private static ClaimComparison createDifference(
            Cell term, Cell other, double multiplier, AcceptanceInterval interval, boolean lenient) {
        Cell differing = other.filterKeys(key -> !term.getValue(key).equals(other.getValue(key)));
        String description =
                describe(term) + " minus " + (multiplier == 1 ? "" : SettingsBinder.formatValue(multiplier) + " × ")
                        + (differing.hasKey(METRIC)
                                ? describe(differing)
                                : "that of " + (differing.equals(Cell.EMPTY) ? other.without(METRIC) : differing));
        return new ClaimComparison(
                description,
                List.of(term, other),
                values -> values[0] - multiplier * values[1],
                interval,
                lenient,
                Double.POSITIVE_INFINITY);
    }

    private static String describe(Cell term) {
        Cell cell = term.without(METRIC);
        return term.getValue(METRIC) + (cell.equals(Cell.EMPTY) ? "" : " of " + cell);
    }
}
