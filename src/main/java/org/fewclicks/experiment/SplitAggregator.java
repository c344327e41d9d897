package org.fewclicks.experiment;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Averages measurements over the splits of a run. Each split has the same weight, and a mean needs all of them. */
final class SplitAggregator {
    private SplitAggregator() {}

    /** The mean of each term, seed by seed and draw by draw. */
    static Map<Cell, Replicates> averageReplicates(List<Map<Cell, Replicates>> replicatesPerSplit) {
        return combine(
                replicatesPerSplit,
                splits -> new Replicates(
                        averageArrays(
                                splits.stream().map(Replicates::seedValues).toList()),
                        averageArrays(splits.stream().map(Replicates::draws).toList())));
    }

    static Map<String, Double> averageScores(List<Map<String, Double>> scoresPerSplit) {
        return combine(scoresPerSplit, SplitAggregator::average);
    }

    private static double[] averageArrays(List<double[]> arrays) {
        return IntStream.range(0, arrays.getFirst().length)
                .mapToDouble(index ->
                        average(arrays.stream().map(array -> array[index]).toList()))
                .toArray();
    }

    private static double average(List<Double> values) {
        return values.stream().reduce(Double::sum).orElseThrow() / values.size();
    }

    /** Reduces the values of each key that all of {@code maps} have. */
    private static <K, V> Map<K, V> combine(List<Map<K, V>> maps, Function<List<V>, V> reducer) {
        Map<K, V> combined = new LinkedHashMap<>();
        for (K key : maps.getFirst().keySet()) {
            if (maps.stream().allMatch(map -> map.containsKey(key))) {
                combined.put(
                        key,
                        reducer.apply(maps.stream()
                                .map(map -> Objects.requireNonNull(map.get(key)))
                                .toList()));
            }
        }
        return combined;
    }
}
