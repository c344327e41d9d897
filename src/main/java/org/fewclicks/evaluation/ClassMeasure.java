package org.fewclicks.evaluation;

import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** A measure that has a value for each class of the truth. A class without truth in a resample is NaN. */
public final class ClassMeasure implements Measure {
    private final List<String> classes;
    private final int[] unitCounts;
    private final Function<int[], double[]> perClass;
    private final ToDoubleFunction<int[]> overall;

    /** Creates a measure whose overall value is the mean of the per-class values that are not NaN. */
    ClassMeasure(List<String> classes, int videoCount, Function<int[], double[]> perClass) {
        this(
                classes,
                videoCount,
                perClass,
                counts -> Arrays.stream(perClass.apply(counts))
                        .filter(value -> !Double.isNaN(value))
                        .average()
                        .orElse(Double.NaN));
    }

    ClassMeasure(
            List<String> classes, int videoCount, Function<int[], double[]> perClass, ToDoubleFunction<int[]> overall) {
        this.classes = classes;
        this.perClass = perClass;
        this.overall = overall;
        unitCounts = new int[videoCount];
        Arrays.fill(unitCounts, 1);
    }

    @Override
    public double value() {
        return resampled(unitCounts);
    }

    @Override
    public double resampled(int[] counts) {
        return overall.applyAsDouble(counts);
    }

    public SortedMap<String, Double> byClass() {
        double[] values = perClass.apply(unitCounts);
        SortedMap<String, Double> valuesByClass = new TreeMap<>();
        for (int i = 0; i < values.length; i++) {
            valuesByClass.put(classes.get(i), values[i]);
        }
        return valuesByClass;
    }
}
