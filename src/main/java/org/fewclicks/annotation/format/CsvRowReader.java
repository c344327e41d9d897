package org.fewclicks.annotation.format;

import java.io.CharArrayReader;
import java.io.IOException;
import java.io.Reader;
import java.util.Iterator;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.SequenceReader;
import org.jspecify.annotations.Nullable;

/**
 * Reads rows into a {@link CsvRow}. Lines without a quotation mark are split in place, since a CSV parser that copies
 * each cell takes a third of the time of {@code evaluate}. FastCSV parses the text from the first other line on.
 */
final class CsvRowReader {
    private final Reader text;
    private final char separator;
    private final CsvRow row;
    private final char[] buffer;
    private int position;
    private int limit;
    private long splitLineCount;
    private @Nullable Iterator<CsvRow> parsedRows;

    /** @param bufferLength in characters; a longer line is left to FastCSV */
    CsvRowReader(Reader text, char separator, CsvRow row, int bufferLength) {
        this.text = text;
        this.separator = separator;
        this.row = row;
        buffer = new char[bufferLength];
    }

    /** Overwrites the row, and returns false at the end of the text. An empty line may give a blank row. */
    boolean readRow() throws IOException {
        if (parsedRows == null) {
            if (splitLine() || (fillBuffer() && splitLine())) {
                return true;
            }
            Reader remainder = new SequenceReader(new CharArrayReader(buffer, position, limit - position), text);
            parsedRows = row.parse(remainder, separator, splitLineCount).iterator();
        }
        if (!parsedRows.hasNext()) {
            return false;
        }
        parsedRows.next();
        return true;
    }

    /** Returns false if the line at {@link #position} has a quotation mark, or does not end within the buffer. */
    private boolean splitLine() {
        row.beginInPlace(buffer, splitLineCount + 1);
        int cellStart = position;
        for (int i = position; i < limit; i++) {
            char character = buffer[i];
            if (character == separator) {
                row.addCell(cellStart, i, false);
                cellStart = i + 1;
            } else if (character <= '"') {
                // A line feed may follow a carriage return at the end of the buffer.
                if (character == '"' || (character == '\r' && i + 1 == limit)) {
                    return false;
                }
                if (character == '\n' || character == '\r') {
                    row.addCell(cellStart, i, false);
                    position = character == '\r' && buffer[i + 1] == '\n' ? i + 2 : i + 1;
                    splitLineCount++;
                    return true;
                }
            }
        }
        return false;
    }

    /** Moves the unread characters to the start of the buffer, and returns whether any could be appended. */
    private boolean fillBuffer() throws IOException {
        int unreadCount = limit - position;
        System.arraycopy(buffer, position, buffer, 0, unreadCount);
        position = 0;
        limit = unreadCount + IOUtils.read(text, buffer, unreadCount, buffer.length - unreadCount);
        return limit > unreadCount;
    }
}
