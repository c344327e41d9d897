package org.fewclicks.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.fewclicks.experiment.Cell;
import org.fewclicks.experiment.ReferenceResults;
import org.fewclicks.experiment.Results;
import org.fewclicks.experiment.SeedStatistics;

/** Results with one row for each cell and metric. */
final class ResultsCsv {
    private static final int DECIMAL_COUNT = 6;

    private ResultsCsv() {}

    static String format(Results results) {
        List<String> keys = Cell.listKeys(results.listCells());
        List<String> lines = new ArrayList<>(
                List.of(formatLine(keys.stream(), "metric", "mean", "ci95", "seeds", "paper", "ci95_total")));
        for (Results.Row row : results.rows()) {
            for (String metric : results.metrics()) {
                row.summarize(metric)
                        .ifPresent(statistics -> lines.add(formatLine(
                                keys.stream().map(row.cell()::getValue),
                                metric,
                                NumberFormatter.formatFixed(statistics.mean(), DECIMAL_COUNT),
                                formatInterval(statistics),
                                String.valueOf(statistics.seedCount()),
                                formatPublished(results, row.cell(), metric),
                                formatTotalInterval(results, row, metric))));
            }
        }
        return String.join("\n", lines) + "\n";
    }

    private static String formatInterval(SeedStatistics statistics) {
        return statistics.seedCount() > 1 ? NumberFormatter.formatFixed(statistics.ci95(), DECIMAL_COUNT) : "";
    }

    /** Empty unless the results have intervals over test videos. */
    private static String formatTotalInterval(Results results, Results.Row row, String metric) {
        return row.estimateMean(metric)
                .filter(_ -> results.provenance().hasVideoIntervals())
                .map(estimate -> NumberFormatter.formatFixed(estimate.halfWidth(), DECIMAL_COUNT))
                .orElse("");
    }

    /** A number from another data set gets that set's name as a suffix, so a spreadsheet cannot use it as a number. */
    private static String formatPublished(Results results, Cell cell, String metric) {
        String datasetId = results.provenance().dataset().id();

        return results.reportSpec().publishedResults().stream()
                .sorted(Comparator.comparing(
                                (ReferenceResults paper) -> !paper.dataset().equals(datasetId))
                        .thenComparing(paper -> !results.provenance().dataset().isDerivedFrom(paper.dataset())))
                .flatMap(paper -> paper.findNumber(cell, results.provenance().settings(), metric).stream()
                        .map(number ->
                                paper.dataset().equals(datasetId) ? number : number + " (" + paper.dataset() + ")"))
                .findFirst()
                .orElse("");
    }

    private static String formatLine(Stream<String> settings, String... otherCells) {
        return CSVFormat.DEFAULT.format(
                Stream.concat(settings, Stream.of(otherCells)).toArray());
    }
}
