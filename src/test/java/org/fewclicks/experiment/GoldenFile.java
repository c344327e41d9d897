package org.fewclicks.experiment;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.fewclicks.base.NameLookup;

/**
 * The expected output of one experiment with seed 1.
 *
 * @param cpuId the processor that computed it, on which every digit must be reproduced
 * @param rows by metric and cell, as in {@code video-map@0.5 supervision=box}
 * @param verdicts by claim
 */
record GoldenFile(String cpuId, Map<String, Row> rows, Map<String, String> verdicts) {
    static final String BASELINE_SUFFIX = " blind";
    private static final String CLAIM_PREFIX = "claim: ";

    /** The verdicts that a small change of an interval can reach from both holds and fails. */
    private static final List<String> INTERMEDIATE_VERDICTS = List.of("unclear", "smaller than published");

    /** Metrics of accuracy. Costs, weights, error rates and baselines are not scores. */
    private static final String SCORE_METRICS =
            ".*(map|auc|hit)@.*|j|f|overall|accuracy|mabo|good-proposals|picked-iou|mean-iou";

    /** @param tolerance the largest absolute difference from {@code value} that another processor may give */
    record Row(double value, double tolerance) {}

    /** Takes the values of the first seed, with zero tolerances. */
    static GoldenFile of(Results results) {
        Map<String, Row> rows = new LinkedHashMap<>();
        listSeedValues(results).forEach((name, values) -> rows.put(name, new Row(round(values.getFirst()), 0)));
        Map<String, String> verdicts = new LinkedHashMap<>();
        results.verdicts()
                .forEach(verdict -> verdicts.put(verdict.statement(), NameLookup.toExternalName(verdict.outcome())));
        return new GoldenFile(CpuId.NAME, rows, verdicts);
    }

    /** Each row's value for each seed. A prior baseline has a single value. */
    static Map<String, List<Double>> listSeedValues(Results results) {
        Map<String, List<Double>> values = new LinkedHashMap<>();
        for (Results.Row row : results.rows()) {
            row.values().forEach((metric, seedValues) -> {
                if (Double.isFinite(seedValues.getFirst())) {
                    values.put((metric + " " + row.cell()).strip(), seedValues);
                }
            });
        }
        results.priorBaselines().forEach((metric, value) -> values.put(metric + BASELINE_SUFFIX, List.of(value)));
        return values;
    }

    static GoldenFile parse(String text) {
        Map<String, Row> rows = new LinkedHashMap<>();
        Map<String, String> verdicts = new LinkedHashMap<>();
        text.lines().skip(1).map(line -> line.split("\t", 3)).forEach(fields -> {
            if (fields[1].startsWith(CLAIM_PREFIX)) {
                verdicts.put(fields[1].substring(CLAIM_PREFIX.length()), fields[0]);
            } else {
                rows.put(fields[2], new Row(Double.parseDouble(fields[0]), Double.parseDouble(fields[1])));
            }
        });
        return new GoldenFile(text.lines().findFirst().orElseThrow(), rows, verdicts);
    }

    static String getMetric(String rowName) {
        return rowName.split(" ", 2)[0];
    }

    static boolean isScore(String rowName) {
        return getMetric(rowName).matches(SCORE_METRICS) && !rowName.endsWith(BASELINE_SUFFIX);
    }

    String format() {
        List<String> lines = new ArrayList<>();
        rows.forEach((name, row) -> lines.add(format(row.value()) + "\t" + format(row.tolerance()) + "\t" + name));
        verdicts.forEach((claim, verdict) -> lines.add(verdict + "\t" + CLAIM_PREFIX + claim));
        return lines.stream().collect(joining("\n", cpuId + "\n", "\n"));
    }

    GoldenFile withTolerances(Map<String, Double> tolerances) {
        Map<String, Row> newRows = new LinkedHashMap<>(rows);
        newRows.replaceAll((name, row) -> new Row(row.value(), round(tolerances.get(name))));
        return new GoldenFile(cpuId, newRows, verdicts);
    }

    /**
     * One message for each way in which {@code actual} violates this file.
     *
     * @param trainsNetworks if true, verdicts are compared only on the same processor, since those of one seed take no
     *     account of the variance of training
     */
    List<String> findDifferences(GoldenFile actual, boolean trainsNetworks) {
        if (!rows.keySet().equals(actual.rows.keySet()) || !verdicts.keySet().equals(actual.verdicts.keySet())) {
            return List.of("the cells, metrics or claims differ from the stored ones");
        }
        boolean sameCpu = cpuId.equals(actual.cpuId);
        List<String> differences = new ArrayList<>();
        rows.forEach((name, expected) -> {
            double value = actual.rows.get(name).value();
            double tolerance = sameCpu ? 0 : expected.tolerance();
            if (Math.abs(value - expected.value()) > tolerance) {
                differences.add(
                        name + " is " + format(value) + ", expected " + format(expected.value()) + " ± " + tolerance);
            }
        });
        verdicts.forEach((claim, expected) -> {
            String verdict = actual.verdicts.get(claim);
            boolean mayDiffer = !sameCpu
                    && (trainsNetworks || !Collections.disjoint(List.of(verdict, expected), INTERMEDIATE_VERDICTS));
            if (!verdict.equals(expected) && !mayDiffer) {
                differences.add("'" + claim + "' is " + verdict + ", expected " + expected);
            }
        });
        // Noise partly cancels over the rows, and a regression does not.
        List<String> scores = rows.keySet().stream().filter(GoldenFile::isScore).toList();
        double totalLoss = scores.stream()
                .mapToDouble(
                        name -> rows.get(name).value() - actual.rows.get(name).value())
                .sum();
        double totalTolerance =
                scores.stream().mapToDouble(name -> rows.get(name).tolerance()).sum();
        if (!sameCpu && totalLoss > totalTolerance / 2) {
            differences.add("the mean score fell by " + format(totalLoss / scores.size()));
        }
        return List.copyOf(differences);
    }

    private static double round(double value) {
        return Double.parseDouble(format(value));
    }

    private static String format(double value) {
        return String.format(Locale.ROOT, "%.4f", value);
    }
}
