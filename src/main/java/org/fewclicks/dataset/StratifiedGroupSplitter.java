package org.fewclicks.dataset;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.fewclicks.base.RandomStreams;

/** Selects a fraction of each class's training videos for validation, keeping the clips of one source together. */
public final class StratifiedGroupSplitter {
    /** The fraction that {@code score-on=validation} holds out. */
    static final double VALIDATION_FRACTION = 1.0 / 3;

    /** Fixed, so that all seeds of an experiment are scored on the same videos. */
    private static final long SEED = 0;

    private StratifiedGroupSplitter() {}

    /**
     * Visits the sources in random order, and selects each that brings its classes closer to {@code fraction}. A source
     * that exceeds it is deferred to a second pass, since smaller ones may reach it exactly.
     */
    public static <T> Set<String> selectValidationSources(
            List<T> videos, Function<T, String> source, Function<T, List<String>> classes, double fraction) {
        Map<String, Map<String, Integer>> counts = new TreeMap<>();
        Map<String, Integer> totals = new HashMap<>();
        for (T video : videos) {
            List<String> videoClasses = classes.apply(video);
            // Videos without an action are a class of their own.
            for (String label : videoClasses.isEmpty() ? List.of("") : videoClasses) {
                counts.computeIfAbsent(source.apply(video), name -> new TreeMap<>())
                        .merge(label, 1, Integer::sum);
                totals.merge(label, 1, Integer::sum);
            }
        }
        List<Map.Entry<String, Map<String, Integer>>> sources = new ArrayList<>(counts.entrySet());
        Map<String, Integer> validationCounts = new HashMap<>();
        Set<String> validationSources = new HashSet<>();
        int[] order = RandomStreams.sampleWithoutReplacement(
                RandomStreams.createStream(SEED, "validation"), sources.size(), sources.size());
        for (double maxFraction : new double[] {fraction, 1}) {
            for (int sourceIndex : order) {
                Map<String, Integer> clips = sources.get(sourceIndex).getValue();
                if (improvesBalance(clips, validationCounts, totals, fraction, maxFraction)
                        && validationSources.add(sources.get(sourceIndex).getKey())) {
                    clips.forEach((label, count) -> validationCounts.merge(label, count, Integer::sum));
                }
            }
        }
        return validationSources;
    }

    private static boolean improvesBalance(
            Map<String, Integer> clips,
            Map<String, Integer> validationCounts,
            Map<String, Integer> totals,
            double fraction,
            double maxFraction) {
        double gain = 0;
        for (Map.Entry<String, Integer> classCount : clips.entrySet()) {
            int total = totals.getOrDefault(classCount.getKey(), 0);
            int before = validationCounts.getOrDefault(classCount.getKey(), 0);
            int after = before + classCount.getValue();
            if (after == total || after > Math.round(maxFraction * total)) {
                return false;
            }
            gain += Math.pow(before - fraction * total, 2) - Math.pow(after - fraction * total, 2);
        }
        return gain > 0;
    }
}
