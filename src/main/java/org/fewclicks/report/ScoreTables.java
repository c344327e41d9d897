package org.fewclicks.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.fewclicks.base.NameLookup;
import org.fewclicks.evaluation.ClassMeasure;
import org.fewclicks.evaluation.Diagnosis;
import org.fewclicks.evaluation.ErrorType;
import org.fewclicks.evaluation.Evaluation;
import org.fewclicks.evaluation.ScoreSheet;
import org.fewclicks.evaluation.VideoBootstrap;
import org.fewclicks.evaluation.VideoBootstrap.MetricEstimate;
import org.fewclicks.evaluation.VideoBootstrap.PairedDifference;
import org.fewclicks.evaluation.VideoBootstrap.ScoreInterval;

/** Formats the output of {@code evaluate}. */
public final class ScoreTables {
    private ScoreTables() {}

    /** The rows {@code metric,value}, without a header. */
    public static String formatCsvRows(ScoreSheet scores) {
        return IntStream.range(0, scores.metrics().size())
                .mapToObj(i -> formatCsvRow(
                        scores.metrics().get(i).toString(),
                        DoubleStream.of(scores.measures().get(i).value())))
                .collect(Collectors.joining());
    }

    /** The first line of {@code evaluate --csv}. */
    public static String formatCsvHeader(boolean hasIntervals, boolean hasBaseline) {
        return "metric,value" + (hasIntervals ? ",low,high" : "")
                + (hasBaseline
                        ? ",baseline,baseline_low,baseline_high,difference,difference_low,difference_high,p"
                        : "")
                + "\n";
    }

    /** The rows under {@link #formatCsvHeader} with intervals. */
    public static String formatCsvRows(List<MetricEstimate> estimates) {
        return estimates.stream()
                .map(estimate -> formatCsvRow(
                        estimate.metric(),
                        DoubleStream.concat(
                                streamIntervals(estimate)
                                        .flatMapToDouble(interval ->
                                                DoubleStream.of(interval.value(), interval.low(), interval.high())),
                                estimate.comparison().stream().mapToDouble(PairedDifference::pValue))))
                .collect(Collectors.joining());
    }

    /** A row for each metric, with the baseline and the paired difference if {@code estimates} have them. */
    public static String formatIntervals(List<MetricEstimate> estimates) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(
                estimates.getFirst().comparison().isPresent()
                        ? List.of("metric", "value", "baseline", "difference", "p")
                        : List.of("metric", "value"));
        for (MetricEstimate estimate : estimates) {
            List<String> row = new ArrayList<>(List.of(estimate.metric()));
            streamIntervals(estimate)
                    .forEach(interval -> row.add(formatValue(interval.value()) + " (" + formatValue(interval.low())
                            + " to " + formatValue(interval.high()) + ")"));
            estimate.comparison().ifPresent(comparison -> row.add(formatValue(comparison.pValue())));
            rows.add(row);
        }
        return "95% intervals, from " + VideoBootstrap.DRAW_COUNT + " resamples of the videos\n" + alignColumns(rows);
    }

    public static String formatPerClass(ScoreSheet scores) {
        Map<String, ClassMeasure> columns = new LinkedHashMap<>();
        for (int i = 0; i < scores.metrics().size(); i++) {
            columns.put(scores.metrics().get(i).toString(), scores.measures().get(i));
        }
        return formatTable(scores.classes(), columns);
    }

    public static String formatErrorTypes(Evaluation evaluation, double threshold) {
        Diagnosis diagnosis = evaluation.diagnosis(threshold);
        Map<String, ClassMeasure> columns = new LinkedHashMap<>();
        for (ErrorType type : ErrorType.values()) {
            columns.put(NameLookup.toExternalName(type), diagnosis.share(type));
        }
        return "Error types at IoU " + threshold + ", as shares of each class's top R tubes (R = its true tubes)\n"
                + formatTable(evaluation.classes(), columns);
    }

    private static Stream<ScoreInterval> streamIntervals(MetricEstimate estimate) {
        return Stream.concat(
                Stream.of(estimate.score()),
                estimate.comparison().stream()
                        .flatMap(comparison -> Stream.of(comparison.baseline(), comparison.difference())));
    }

    private static String formatCsvRow(String metric, DoubleStream values) {
        return values.mapToObj(value -> String.format(Locale.ROOT, ",%.6f", value))
                .collect(Collectors.joining("", metric, "\n"));
    }

    private static String formatTable(List<String> classes, Map<String, ClassMeasure> measures) {
        List<List<String>> rows = Stream.of(List.of("class"), classes, List.of("mean"))
                .flatMap(List::stream)
                .<List<String>>map(label -> new ArrayList<>(List.of(label)))
                .toList();
        measures.forEach((heading, measure) -> {
            List<String> cells = new ArrayList<>(List.of(StringUtils.leftPad(heading, 6)));
            Map<String, Double> valuesByClass = measure.byClass();
            classes.forEach(label -> cells.add(formatValue(valuesByClass.getOrDefault(label, Double.NaN))));
            cells.add(formatValue(measure.value()));
            for (int row = 0; row < rows.size(); row++) {
                rows.get(row).add(cells.get(row));
            }
        });
        return alignColumns(rows);
    }

    /** The first column holds the user's labels, and is aligned left; the others are aligned right. */
    public static String alignColumns(List<List<String>> rows) {
        int[] widths = IntStream.range(0, rows.getFirst().size())
                .map(column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElseThrow())
                .toArray();
        StringBuilder text = new StringBuilder();
        for (List<String> row : rows) {
            StringBuilder line =
                    new StringBuilder(StringUtils.rightPad(row.getFirst().replaceAll("\\p{Cc}", " "), widths[0]));
            for (int column = 1; column < widths.length; column++) {
                line.append(StringUtils.leftPad(row.get(column), 2 + widths[column]));
            }
            text.append(line.toString().stripTrailing()).append('\n');
        }
        return text.toString();
    }

    private static String formatValue(double value) {
        return Double.isNaN(value) ? "-" : String.format(Locale.ROOT, "%.4f", value);
    }
}
