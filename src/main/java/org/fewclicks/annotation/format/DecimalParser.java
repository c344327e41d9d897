package org.fewclicks.annotation.format;

import java.nio.file.Path;
import java.util.stream.DoubleStream;
import org.fewclicks.base.BadInputException;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.NumberInput;

/** Parses the numbers of one file, whose decimal mark is a point or a comma throughout. It never assumes a thousands separator. */
final class DecimalParser {
    private static final int MAX_EXACT_DIGIT_COUNT = 15;
    private static final double[] POWERS_OF_TEN = DoubleStream.iterate(1, power -> 10 * power)
            .limit(MAX_EXACT_DIGIT_COUNT)
            .toArray();

    private final Path file;
    private boolean commaIsDecimal;
    private char decimalMark;
    private long decimalMarkLine;
    private @Nullable BadInputException ambiguityError;

    DecimalParser(Path file, char separator) {
        this.file = file;
        commaIsDecimal = separator == ';';
    }

    /** The number in a cell that is not empty, or NaN where it holds none. */
    double parse(CsvRow row, int column, long line) {
        double number = parseShortDecimal(row.getCharacters(), row.getStart(column), row.getLength(column));
        return Double.isNaN(number) ? parseAnyNumber(row, column, line) : number;
    }

    /**
     * Parses digits with at most one decimal point; NaN for any other text. Up to {@link
     * #MAX_EXACT_DIGIT_COUNT} digits and their power of ten are exact doubles, so their quotient is correctly rounded.
     */
    private double parseShortDecimal(char[] text, int start, int length) {
        long digits = 0;
        int markIndex = -1;
        int end = start + length;
        for (int i = start; i < end; i++) {
            char digit = (char) (text[i] - '0');
            if (digit <= 9) {
                digits = 10 * digits + digit;
            } else if (text[i] == '.' && decimalMark == '.' && markIndex < 0) {
                markIndex = i;
            } else {
                return Double.NaN;
            }
        }
        if (length > MAX_EXACT_DIGIT_COUNT || markIndex == end - 1) {
            return Double.NaN;
        }
        return markIndex < 0 ? (double) digits : digits / POWERS_OF_TEN[end - 1 - markIndex];
    }

    private double parseAnyNumber(CsvRow row, int column, long line) {
        if (!row.contains(column, ',')) {
            if (decimalMark != '.' && row.contains(column, '.')) {
                recordDecimalMark('.', row.getText(column), line);
            }
            return parsePlain(row.getCharacters(), row.getStart(column), row.getLength(column));
        }
        String text = row.getText(column);
        recordDecimalMark(',', text, line);
        commaIsDecimal |= !mayGroupThousands(text);
        if (!commaIsDecimal && ambiguityError == null) {
            ambiguityError = new BadInputException(
                    file, line, "the comma in '" + text + "' may mark decimals or thousands; use a decimal point");
        }
        return parsePlain(text.replace(',', '.').toCharArray(), 0, text.length());
    }

    /** Throws if the file has commas that may be decimal marks or thousands separators, and no number that decides it. */
    void finish() {
        if (ambiguityError != null && !commaIsDecimal) {
            throw ambiguityError;
        }
    }

    static boolean mayGroupThousands(String text) {
        int mark = text.length() - 4;
        return mark > 0 && text.charAt(mark) < '0' && text.matches("-?[1-9]\\d{0,2}[.,]\\d{3}");
    }

    private static double parsePlain(char[] text, int start, int length) {
        try {
            // Java would take the last letter of "2d" or "30f" for a type.
            return text[start + length - 1] > '9' ? Double.NaN : NumberInput.parseDouble(text, start, length, true);
        } catch (NumberFormatException exception) {
            return Double.NaN;
        }
    }

    private void recordDecimalMark(char character, String text, long line) {
        if (decimalMark == 0) {
            decimalMark = character;
            decimalMarkLine = line;
        } else if (decimalMark != character) {
            throw new BadInputException(
                    file,
                    line,
                    "'" + text + "' has '" + character + "' where line " + decimalMarkLine + " has '" + decimalMark
                            + "'; use one decimal mark and no thousands mark");
        }
    }
}
