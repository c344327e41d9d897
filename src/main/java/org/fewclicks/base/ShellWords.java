package org.fewclicks.base;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ObjectUtils;

/** Converts between a command line and its words, with a POSIX shell's quoting and none of its expansions. */
public final class ShellWords {
    /** Group 1 is whitespace between words; groups 2 to 5 are parts of a word. */
    private static final Pattern TOKEN = Pattern.compile("(\\s+)|'([^']*)'|\"([^\"]*)\"|\\\\(.)|([^\\s'\"\\\\]+)");

    private ShellWords() {}

    /** Quotes {@code word}, unless a shell reads it literally as it is. */
    public static String quote(String word) {
        return word.matches("[\\w./=:,+@%-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    /** Splits {@code commandLine} at whitespace outside quotes, and removes the quotes. */
    public static List<String> split(String commandLine) {
        List<String> words = new ArrayList<>();
        Matcher token = TOKEN.matcher(commandLine);
        boolean startsWord = true;
        for (int index = 0; index < commandLine.length(); index = token.end()) {
            if (!token.region(index, commandLine.length()).lookingAt()) {
                throw new BadInputException(
                        "a quotation mark is not closed, or a backslash is last, in: " + commandLine);
            }
            if (token.group(1) == null) {
                String part = ObjectUtils.firstNonNull(token.group(2), token.group(3), token.group(4), token.group(5));
                words.add(startsWord ? part : words.removeLast() + part);
            }
            startsWord = token.group(1) != null;
        }
        return words;
    }
}
