package org.fewclicks.annotation.format;

import de.siegmar.fastcsv.reader.CsvParseException;
import it.unimi.dsi.fastutil.objects.ObjectOpenHashSet;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.NameLookup;

/**
 * A cursor over the rows of a CSV file with any common separator, decimal commas, blank rows, a title above the header,
 * and columns in any order and letter case. Every error names the file and the line.
 */
public final class CsvCursor implements AutoCloseable {
    private static final int BUFFER_LENGTH = 1 << 15;

    private final Path file;
    private final CsvHeader header;
    private final BufferedReader reader;
    private final CsvRow row = new CsvRow();
    private final CsvRowReader rows;
    private final DecimalParser decimalParser;
    private final ObjectOpenHashSet<String> internedNames = new ObjectOpenHashSet<>();

    /** The last name read from each column, which the next row usually repeats. */
    private final String[] previousNames;

    /** The cells from which {@link #previousNames} were read. */
    private final char[][] previousCells;

    private CsvCursor(Path file, CsvHeader header) {
        this.file = file;
        this.header = header;
        decimalParser = new DecimalParser(file, header.separator());
        try {
            reader = CsvHeader.openReader(file);
            for (int i = 0; i < header.line(); i++) {
                reader.readLine();
            }
        } catch (IOException exception) {
            throw createReadError(file, exception);
        }
        rows = new CsvRowReader(reader, header.separator(), row, BUFFER_LENGTH);
        previousNames = new String[header.columns().size()];
        previousCells = new char[previousNames.length][0];
    }

    /** Opens a table whose header has the required columns, named in lower case. */
    public static CsvCursor open(Path file, List<String> requiredColumns) {
        CsvHeader header = CsvHeader.find(file, requiredColumns);
        for (String column : requiredColumns) {
            if (!header.columns().contains(column)) {
                throw new BadInputException(
                        file,
                        header.line(),
                        "no column '" + column + "'"
                                + NameLookup.findNearest(column, header.listOtherColumns(requiredColumns))
                                        .map(nearest -> " (the nearest is '" + nearest + "')")
                                        .orElse("")
                                + "; the header must name " + String.join(",", requiredColumns));
            }
        }
        return new CsvCursor(file, header);
    }

    /** Opens a table that has no header, and the given columns in order. */
    public static CsvCursor openHeaderless(Path file, List<String> columns) {
        return new CsvCursor(file, CsvHeader.createImplicit(file, columns));
    }

    /** The lower-case cells of the line near the top that names the most {@code expectedColumns}. */
    public static List<String> readHeader(Path file, List<String> expectedColumns) {
        return CsvHeader.find(file, expectedColumns).columns();
    }

    /** The index of a column, or -1 if the table lacks it. */
    public int findColumn(String name) {
        int column = header.columns().indexOf(name);
        if (column != header.columns().lastIndexOf(name)) {
            throw new BadInputException(file, header.line(), "two columns are named '" + name + "'");
        }
        return column;
    }

    /** Moves to the next row that holds data, if there is one. */
    public boolean next() {
        try {
            do {
                if (!rows.readRow()) {
                    decimalParser.finish();
                    return false;
                }
            } while (row.isBlankFrom(0) || header.isRepeatedBy(row));
        } catch (CsvParseException exception) {
            throw createError("a quotation mark is not closed at the end of its cell");
        } catch (IOException exception) {
            throw createReadError(file, exception);
        } catch (UncheckedIOException exception) {
            throw createReadError(file, Objects.requireNonNull(exception.getCause()));
        }
        if (!row.isBlankFrom(header.columns().size())) {
            throw createError(row.size() + " cells where " + header.columns().size()
                    + " are expected; quote a cell that" + " holds the separator");
        }
        return true;
    }

    /** The line on which the row starts, counted from 1. */
    public long getLineNumber() {
        return header.line() + row.getLineNumber();
    }

    /** The text of a cell; empty if the row or the table lacks the column. */
    public String getText(int column) {
        return row.getText(column);
    }

    boolean isEmpty(int column) {
        return row.getLength(column) == 0;
    }

    /** The text of a required cell, in Unicode NFC and without a formula escape. */
    public String getName(int column) {
        requireValue(column);
        if (!row.equalsText(column, previousCells[column])) {
            String text = row.getText(column);
            previousCells[column] = text.toCharArray();
            previousNames[column] = intern(FormulaEscaper.unescape(VideoNameResolver.toNfc(text)));
        }
        return previousNames[column];
    }

    /** A finite number. */
    public double getNumber(int column) {
        requireValue(column);
        double number = decimalParser.parse(row, column, getLineNumber());
        if (!Double.isFinite(number)) {
            throw createError(header.columns().get(column) + " must be a finite number, not " + quoteCell(column));
        }
        return number;
    }

    /** The integer in a cell, from 0 to {@link Integer#MAX_VALUE}. */
    public int getNonNegativeInt(int column) {
        double number = getNumber(column);
        if (number < 0
                || number != (int) number
                || (row.getLength(column) > 4 && DecimalParser.mayGroupThousands(getText(column)))) {
            throw createError(header.columns().get(column) + " must be a whole number from 0 to " + Integer.MAX_VALUE
                    + " in plain digits, not " + quoteCell(column));
        }
        return (int) number;
    }

    /** An error that names the current line. */
    public BadInputException createError(String cause) {
        return new BadInputException(file, getLineNumber(), cause);
    }

    @Override
    public void close() {
        try {
            reader.close();
        } catch (IOException exception) {
            throw new UncheckedIOException(exception);
        }
    }

    /** Returns one instance for all equal names, since millions of rows may repeat them. */
    String intern(String name) {
        return internedNames.addOrGet(name);
    }

    static BadInputException createReadError(Path file, IOException exception) {
        if (exception instanceof CharacterCodingException) {
            return new BadInputException(file, "is not UTF-8 text; save it as CSV in UTF-8");
        }
        return new BadInputException(
                file,
                !Files.exists(file) ? "no such file" : Files.isDirectory(file) ? "is a directory" : "cannot be read");
    }

    private void requireValue(int column) {
        if (isEmpty(column)) {
            throw createError(
                    column < 0
                            ? "the row needs a column that the header lacks"
                            : "no value for " + header.columns().get(column));
        }
    }

    private String quoteCell(int column) {
        return "'" + StringUtils.abbreviate(getText(column), 40) + "'";
    }
}
