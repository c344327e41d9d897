package org.fewclicks.base;

/** The rules for a setting that names a user's file. */
public final class PathSettings {
    /** The value of such a setting that names nothing. */
    public static final String NONE = "none";

    private PathSettings() {}

    /** Rejects a {@code value} that a spreadsheet would run as a formula when it opens the results. */
    public static void requirePlainText(String key, String value) {
        if (value.isBlank() || "=+-@".indexOf(value.charAt(0)) >= 0) {
            throw new BadInputException(key + " must not be blank or start with =, +, - or @, got '" + value
                    + "'; put ./ before such a path");
        }
    }

    /** Rejects a {@code path} that starts at the root or at a home directory, since results show every setting. */
    public static void requireRelative(String key, String path) {
        if (path.startsWith("/") || path.startsWith("~")) {
            throw new BadInputException(key + " is published with the results, so it needs paths relative to the"
                    + " current directory, not '" + path + "'; a symbolic link will do");
        }
    }
}
