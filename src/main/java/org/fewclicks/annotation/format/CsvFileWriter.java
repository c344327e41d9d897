package org.fewclicks.annotation.format;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.fewclicks.base.AtomicFiles;
import org.jspecify.annotations.Nullable;

/** Writes a CSV file atomically, row by row. */
final class CsvFileWriter {
    private static final CSVFormat FORMAT =
            CSVFormat.RFC4180.builder().setRecordSeparator('\n').get();

    interface Rows {
        void printTo(CsvFileWriter table) throws IOException;
    }

    private final CSVPrinter printer;

    private CsvFileWriter(CSVPrinter printer) {
        this.printer = printer;
    }

    static void write(Path file, List<String> columns, Rows rows) {
        AtomicFiles.write(file, temporaryFile -> {
            try (CSVPrinter printer = new CSVPrinter(Files.newBufferedWriter(temporaryFile), FORMAT)) {
                printer.printRecord(columns);
                rows.printTo(new CsvFileWriter(printer));
            }
        });
    }

    /** Writes the cells {@code video} and {@code frame}. */
    CsvFileWriter startRow(String video, int frame) throws IOException {
        return writeText(video).writeNumbers(frame);
    }

    CsvFileWriter writeText(String... cells) throws IOException {
        for (String cell : cells) {
            printer.print(FormulaEscaper.escape(cell));
        }
        return this;
    }

    void writeTextOrBlank(@Nullable String cell) throws IOException {
        printer.print(cell == null ? null : FormulaEscaper.escape(cell));
    }

    /** Writes numbers with all their digits, so that they are parsed back exactly. */
    CsvFileWriter writeNumbers(double... cells) throws IOException {
        for (double cell : cells) {
            printer.print(BigDecimal.valueOf(cell).stripTrailingZeros().toPlainString());
        }
        return this;
    }

    /** Rounds to four decimals, since further digits of an estimate mean nothing. */
    CsvFileWriter writeRounded(double... cells) throws IOException {
        return writeNumbers(
                Arrays.stream(cells).map(cell -> Math.rint(cell * 1e4) / 1e4).toArray());
    }

    void endRow() throws IOException {
        printer.println();
    }
}
