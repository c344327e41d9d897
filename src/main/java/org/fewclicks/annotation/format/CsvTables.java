package org.fewclicks.annotation.format;

import java.nio.file.Path;
import java.util.List;

/** Writes tables that hold no annotations, such as lists of videos, by the rules of the product's other CSV files. */
public final class CsvTables {
    private CsvTables() {}

    /** Each cell of {@code rows} is a finite {@link Number} or is written as text. */
    public static void write(Path file, List<String> columns, List<? extends List<?>> rows) {
        CsvFileWriter.write(file, columns, table -> {
            for (List<?> row : rows) {
                for (Object cell : row) {
                    if (cell instanceof Number number) {
                        table.writeNumbers(number.doubleValue());
                    } else {
                        table.writeText(cell.toString());
                    }
                }
                table.endRow();
            }
        });
    }
}
