package org.fewclicks.report;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.fewclicks.experiment.Cell;
import org.fewclicks.experiment.ChartSpec;
import org.fewclicks.experiment.ReferenceResults;
import org.fewclicks.experiment.ReportSpec;
import org.fewclicks.experiment.Results;
import org.fewclicks.report.Block.TableBlock;
import tech.tablesaw.aggregate.AggregateFunctions;
import tech.tablesaw.api.IntColumn;
import tech.tablesaw.api.Row;
import tech.tablesaw.api.Table;

/** Pivots measured and published numbers into tables with the same layout. The two never share a table. */
final class Tables {
    private static final String METRIC = ChartSpec.METRIC;
    private static final String PRIOR_BASELINE = "blind baseline";
    private static final String MISSING = "–";
    private static final String ROW = "row";
    private static final String COLUMN = "column";
    private static final String ENTRY = "entry";

    /** One formatted number. {@code cell} holds its metric as an additional key. */
    private record Entry(Cell cell, String text) {}

    private Tables() {}

    static TableBlock tabulateMeasured(Results results) {
        List<String> metrics = results.reportSpec().tableMetrics();
        String columns = results.reportSpec().columns();
        String firstKey =
                Cell.listKeys(results.listCells()).stream().findFirst().orElse("study");
        List<Entry> entries = new ArrayList<>();
        for (Results.Row row : results.rows()) {
            Cell cell = row.cell().equals(Cell.EMPTY)
                    ? row.cell()
                            .with(
                                    firstKey,
                                    results.rows().size() == 1
                                            ? results.provenance().study()
                                            : "default")
                    : row.cell();
            for (String metric : metrics) {
                String text = row.estimateMean(metric)
                        .map(NumberFormatter::formatShort)
                        .orElse(row.values().isEmpty() ? "skipped" : MISSING);
                entries.add(new Entry(cell.with(METRIC, metric), text));
            }
        }
        for (String metric : metrics) {
            Double baseline = results.priorBaselines().get(metric);
            if (baseline != null) {
                entries.add(new Entry(
                        Cell.EMPTY.with(firstKey, PRIOR_BASELINE).with(METRIC, metric),
                        NumberFormatter.formatShort(baseline)));
            }
        }
        return pivot(entries, columns);
    }

    /** Ignores {@code columns} if {@code paper} lists other works, which get one row each. */
    static TableBlock tabulatePublished(ReferenceResults paper, String columns) {
        List<Entry> entries = new ArrayList<>();
        boolean hasOtherMethods =
                paper.rows().stream().anyMatch(row -> row.cell().hasKey(ReferenceResults.WORK));
        for (ReferenceResults.Row row : paper.rows()) {
            Cell cell = hasOtherMethods && !row.cell().hasKey(ReferenceResults.WORK)
                    ? row.cell().with(ReferenceResults.WORK, "this paper")
                    : row.cell();
            row.numbers().forEach((metric, number) -> entries.add(new Entry(cell.with(METRIC, metric), number)));
        }
        return pivot(entries, hasOtherMethods ? ReportSpec.METRICS : columns);
    }

    private static TableBlock pivot(List<Entry> entries, String columns) {
        List<String> keys = Cell.listKeys(entries.stream().map(Entry::cell).toList()).stream()
                .sorted(Comparator.comparingInt(
                        key -> key.equals(ReferenceResults.WORK) ? 0 : key.equals(METRIC) ? 2 : 1))
                .toList();
        List<String> columnKeys = columns.equals(ReportSpec.CELLS)
                ? keys.stream().filter(key -> !key.equals(METRIC)).toList()
                : List.of(keys.contains(columns) ? columns : METRIC);
        List<String> rowKeys =
                keys.stream().filter(key -> !columnKeys.contains(key)).toList();
        List<Cell> rowCells = listDistinctCells(entries, rowKeys);
        List<Cell> columnCells = listDistinctCells(entries, columnKeys);
        // Tablesaw aggregates only numbers, so the pivot table holds indices into entries.
        Table entryIndices = Table.create(
                        createIndexColumn(ROW, entries, rowKeys, rowCells),
                        createIndexColumn(COLUMN, entries, columnKeys, columnCells),
                        IntColumn.indexColumn(ENTRY, entries.size(), 0))
                .pivot(ROW, COLUMN, ENTRY, AggregateFunctions.max);
        List<List<String>> rows = new ArrayList<>();
        for (Row row : entryIndices.sortAscendingOn(ROW)) {
            Stream<String> labels = rowKeys.stream().map(rowCells.get(row.getInt(ROW))::getValue);
            Stream<String> values = IntStream.range(0, columnCells.size())
                    .mapToDouble(column -> row.getDouble(String.valueOf(column)))
                    .mapToObj(index -> Double.isNaN(index)
                            ? MISSING
                            : entries.get((int) index).text());
            rows.add(Stream.concat(labels, values).toList());
        }
        Stream<String> headers = columnCells.stream().map(cell -> formatHeader(cell, columns));
        return new TableBlock(Stream.concat(rowKeys.stream(), headers).toList(), rows, rowKeys.size());
    }

    /** The distinct combinations of the values of {@code keys}, in order of first use. */
    private static List<Cell> listDistinctCells(List<Entry> entries, List<String> keys) {
        return entries.stream()
                .map(entry -> entry.cell().filterKeys(keys::contains))
                .distinct()
                .toList();
    }

    /** For each entry, the index in {@code cells} of its values of {@code keys}. */
    private static IntColumn createIndexColumn(String name, List<Entry> entries, List<String> keys, List<Cell> cells) {
        return IntColumn.create(
                name,
                entries.stream().mapToInt(entry -> cells.indexOf(entry.cell().filterKeys(keys::contains))));
    }

    /** Prefixes a value with its key where it is ambiguous alone, as in {@code stride 5}. */
    private static String formatHeader(Cell cell, String columns) {
        return cell.equals(Cell.EMPTY)
                ? columns + " not set"
                : cell.values().keySet().stream()
                        .map(key -> (cell.needsKey(key) ? key + " " : "") + cell.getValue(key))
                        .collect(joining(", "));
    }
}
