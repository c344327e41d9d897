package org.fewclicks.annotation.format;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import it.unimi.dsi.fastutil.chars.CharArrays;
import java.io.Reader;
import java.util.Arrays;

/** The cells of the current row, in one reused buffer, so that numbers and repeated names allocate no strings. */
final class CsvRow extends CsvCallbackHandler<CsvRow> {
    /** Cell {@code i} spans {@code bounds[2 * i]} to {@code bounds[2 * i + 1]} in {@link #characters}. */
    private int[] bounds = new int[32];

    private char[] characters = {};
    private int cellCount;
    private long line;
    private long precedingLineCount;

    /**
     * Returns a parser that overwrites this row at each step.
     *
     * @param precedingLineCount is added to the line numbers of {@code text}
     */
    CsvReader<CsvRow> parse(Reader text, char separator, long precedingLineCount) {
        this.precedingLineCount = precedingLineCount;
        characters = CharArrays.EMPTY_ARRAY;
        return configureParser(separator).build(this, text);
    }

    /** For a short text, since the parser's buffers get its length. */
    CsvReader<CsvRow> parse(String text, char separator) {
        return configureParser(separator).build(this, text);
    }

    /** Starts a row whose cells are ranges of {@code buffer}, which is not copied. */
    void beginInPlace(char[] buffer, long lineNumber) {
        characters = buffer;
        beginRecord(lineNumber);
    }

    /** Appends the characters {@code from} (inclusive) to {@code to} as a cell. Spaces count only inside quotes. */
    void addCell(int from, int to, boolean quoted) {
        int start = from;
        int end = to;
        while (!quoted && start < end && isWhitespace(characters[start])) {
            start++;
        }
        while (!quoted && start < end && isWhitespace(characters[end - 1])) {
            end--;
        }
        if (2 * cellCount == bounds.length) {
            bounds = Arrays.copyOf(bounds, 2 * bounds.length);
        }
        bounds[2 * cellCount] = start;
        bounds[2 * cellCount + 1] = end;
        cellCount++;
    }

    private static CsvReader.CsvReaderBuilder configureParser(char separator) {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .trimWhitespacesAroundQuotes(true)
                .allowUnclosedQuote(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE);
    }

    /** Where the row starts in the parser's text, counted from 1. */
    long getLineNumber() {
        return line;
    }

    int size() {
        return cellCount;
    }

    char[] getCharacters() {
        return characters;
    }

    int getStart(int column) {
        return bounds[2 * column];
    }

    private int getEnd(int column) {
        return bounds[2 * column + 1];
    }

    /** 0 where the row lacks the column. */
    int getLength(int column) {
        return column >= 0 && column < cellCount ? getEnd(column) - getStart(column) : 0;
    }

    String getText(int column) {
        return getLength(column) == 0 ? "" : new String(characters, getStart(column), getLength(column));
    }

    boolean contains(int column, char character) {
        for (int i = getStart(column), end = getEnd(column); i < end; i++) {
            if (characters[i] == character) {
                return true;
            }
        }
        return false;
    }

    boolean equalsText(int column, char[] text) {
        return Arrays.equals(characters, getStart(column), getEnd(column), text, 0, text.length);
    }

    boolean isBlankFrom(int column) {
        for (int cell = column; cell < cellCount; cell++) {
            for (int i = getStart(cell); i < getEnd(cell); i++) {
                if (!isWhitespace(characters[i])) {
                    return false;
                }
            }
        }
        return true;
    }

    @Override
    protected void beginRecord(long startingLine) {
        line = precedingLineCount + startingLine;
        cellCount = 0;
    }

    @Override
    protected void addField(char[] buffer, int offset, int length, boolean quoted) {
        int start = cellCount == 0 ? 0 : getEnd(cellCount - 1);
        characters = CharArrays.grow(characters, start + length);
        System.arraycopy(buffer, offset, characters, start, length);
        addCell(start, start + length, quoted);
    }

    /** The range test saves a table lookup for visible ASCII characters. */
    private static boolean isWhitespace(char character) {
        return (character <= ' ' || character > '~') && Character.isWhitespace(character);
    }

    @Override
    protected void setComment(char[] buffer, int offset, int length) {}

    @Override
    protected void setEmpty() {}

    @Override
    protected RecordType getRecordType() {
        return RecordType.DATA;
    }

    @Override
    protected int getFieldCount() {
        return size();
    }

    @Override
    protected CsvRow buildRecord() {
        return this;
    }
}
