package org.fewclicks.annotation.format;

import de.siegmar.fastcsv.reader.CsvParseException;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.fewclicks.base.BadInputException;

/**
 * Where a table starts and how it is laid out.
 *
 * @param line the header's line, counted from 1; 0 where the file has none
 * @param columns in lower case, with synonyms resolved
 * @param originalColumns as the file names them, in lower case
 */
record CsvHeader(int line, char separator, List<String> columns, List<String> originalColumns) {
    private static final char[] SEPARATORS = {',', ';', '\t', '|'};
    private static final int MAX_LINE_COUNT = 100;
    private static final int MAX_CHARACTER_COUNT = 1 << 16;
    private static final int BLOCK_CHARACTER_COUNT = 1 << 13;
    /** A line that names this many of the expected columns is the header, so later lines need no parsing. */
    private static final int CONCLUSIVE_COLUMN_COUNT = 7;

    private static final char BYTE_ORDER_MARK = '\uFEFF';

    /** The first line and separator that name the most {@code expectedColumns}. */
    static CsvHeader find(Path file, List<String> expectedColumns) {
        List<String> lines = readFirstLines(file);
        CsvHeader best = null;
        long maxMatchCount = -1;
        for (int i = 0;
                i < lines.size() && maxMatchCount < Math.min(expectedColumns.size(), CONCLUSIVE_COLUMN_COUNT);
                i++) {
            for (char separator : SEPARATORS) {
                List<String> originalCells = splitLine(lines.get(i), separator);
                List<String> cells = ColumnSynonyms.resolve(originalCells);
                long matchCount =
                        expectedColumns.stream().filter(cells::contains).count();
                if (matchCount > maxMatchCount && !lines.get(i).isBlank()) {
                    best = new CsvHeader(i + 1, separator, cells, originalCells);
                    maxMatchCount = matchCount;
                }
            }
        }
        if (best == null) {
            throw new BadInputException(
                    file, "is empty; it needs a header that names " + String.join(",", expectedColumns));
        }
        return best;
    }

    /**
     * For a file without a header, whose second column is numeric. The separator is the one that splits a line into
     * more than half of the columns. Leading lines with at most two cells, the second of which is no number, are a title.
     */
    static CsvHeader createImplicit(Path file, List<String> columns) {
        List<String> lines = readFirstLines(file);
        char separator = findSeparator(lines, columns.size());
        int titleLineCount = (int) lines.stream()
                .takeWhile(line -> line.isBlank() || !splitLine(line, separator).isEmpty())
                .map(line -> listValues(splitLine(line, separator)))
                .takeWhile(values -> values.size() < 2 || (values.size() == 2 && !isNumber(values.get(1))))
                .count();
        return new CsvHeader(titleLineCount == lines.size() ? 0 : titleLineCount, separator, columns, columns);
    }

    /** Returns the cells of the first line near the top that has {@code minCount} values under some separator. */
    static Optional<List<String>> findFirstRow(Path file, int minCount) {
        return readFirstLines(file).stream()
                .flatMap(line -> splitByEachSeparator(line).stream())
                .filter(cells -> listValues(cells).size() >= minCount && isCleanSplit(cells))
                .findFirst();
    }

    static boolean isNumber(String cell) {
        return Double.isFinite(NumberUtils.toDouble(cell.replace(',', '.'), Double.NaN));
    }

    private static char findSeparator(List<String> lines, int columnCount) {
        for (String line : lines) {
            for (char separator : SEPARATORS) {
                List<String> cells = splitLine(line, separator);
                if (2 * listValues(cells).size() > columnCount && isCleanSplit(cells)) {
                    return separator;
                }
            }
        }
        return ',';
    }

    /** False for a line that was split at its decimal commas, which leaves its separators between digits. */
    private static boolean isCleanSplit(List<String> cells) {
        return cells.stream().skip(1).noneMatch(cell -> StringUtils.containsAny(cell, ";\t|"));
    }

    private static List<String> listValues(List<String> cells) {
        return cells.stream().filter(cell -> !cell.isEmpty()).toList();
    }

    /** A line's cells under each separator. */
    static List<List<String>> splitByEachSeparator(String line) {
        return IntStream.range(0, SEPARATORS.length)
                .mapToObj(i -> splitLine(line, SEPARATORS[i]))
                .toList();
    }

    static BufferedReader openReader(Path file) throws IOException {
        // A table is opened more than once, and a pipe would lose its first rows.
        if (Files.exists(file) && !Files.isDirectory(file) && !Files.isRegularFile(file)) {
            throw new BadInputException(file, "is a pipe or a device; save it as a file first");
        }
        BufferedReader reader = Files.newBufferedReader(file);
        try {
            reader.mark(1);
            if (reader.read() != BYTE_ORDER_MARK) {
                reader.reset();
            }
            return reader;
        } catch (IOException exception) {
            reader.close();
            throw exception;
        }
    }

    static boolean isBlank(Path file) {
        try (BufferedReader reader = openReader(file)) {
            int character = reader.read();
            while (character >= 0 && Character.isWhitespace(character)) {
                character = reader.read();
            }
            return character < 0;
        } catch (IOException exception) {
            throw CsvCursor.createReadError(file, exception);
        }
    }

    /** The first lines of a file. */
    static List<String> readFirstLines(Path file) {
        try (BufferedReader reader = openReader(file)) {
            StringBuilder text = new StringBuilder();
            char[] block = new char[BLOCK_CHARACTER_COUNT];
            List<String> lines = List.of();
            // A line is complete only once the next one has started.
            for (int length;
                    lines.size() <= MAX_LINE_COUNT
                            && text.length() < MAX_CHARACTER_COUNT
                            && (length = IOUtils.read(reader, block)) > 0; ) {
                lines = text.append(block, 0, length).toString().lines().toList();
            }
            return lines.subList(0, Math.min(lines.size(), MAX_LINE_COUNT));
        } catch (IOException exception) {
            throw CsvCursor.createReadError(file, exception);
        }
    }

    List<String> listOtherColumns(List<String> known) {
        return columns.stream()
                .filter(column -> !column.isEmpty() && !known.contains(column))
                .toList();
    }

    /** Concatenated files repeat their header. */
    boolean isRepeatedBy(CsvRow row) {
        if (row.size() != columns.size()) {
            return false;
        }
        for (int i = row.size() - 1; i >= 0; i--) {
            if (row.getLength(i) != originalColumns.get(i).length()
                    || !row.getText(i).equalsIgnoreCase(originalColumns.get(i))) {
                return false;
            }
        }
        return true;
    }

    private static List<String> splitLine(String line, char separator) {
        try {
            return new CsvRow()
                    .parse(line, separator).stream()
                            .flatMap(row -> IntStream.range(0, row.size()).mapToObj(row::getText))
                            .map(cell -> cell.strip().toLowerCase(Locale.ROOT))
                            .toList();
        } catch (CsvParseException exception) {
            return List.of();
        }
    }
}
