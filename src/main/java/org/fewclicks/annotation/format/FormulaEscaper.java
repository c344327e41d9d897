package org.fewclicks.annotation.format;

/** Keeps a name from running as a formula when a CSV file is opened in a spreadsheet, with a leading apostrophe. */
public final class FormulaEscaper {
    private static final String FORMULA_PREFIXES = "=+-@\t\r";

    private FormulaEscaper() {}

    public static String escape(String name) {
        return needsEscape(name) ? "'" + name : name;
    }

    static String unescape(String cell) {
        return cell.startsWith("'") && needsEscape(cell) ? cell.substring(1) : cell;
    }

    /** A name that only looks escaped is escaped too, so that reading returns exactly what was written. */
    private static boolean needsEscape(String name) {
        int first = 0;
        while (first < name.length() && name.charAt(first) == '\'') {
            first++;
        }
        return first < name.length() && FORMULA_PREFIXES.indexOf(name.charAt(first)) >= 0;
    }
}
