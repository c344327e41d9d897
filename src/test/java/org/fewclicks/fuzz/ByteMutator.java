package org.fewclicks.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Damages a file as disks, downloads and editors do. Each byte is one character here. */
record ByteMutator(SplittableRandom random) {
    private static final Pattern NUMBER = Pattern.compile("\\d+(\\.\\d+)?");
    private static final Pattern WORD = Pattern.compile("[\\w@.-]+");

    /** The lookbehind keeps the search linear in the length of an unterminated line. */
    private static final Pattern LINE = Pattern.compile("(?<!.).*+\n");

    private static final Pattern OPENING = Pattern.compile("[\\[{(]|<\\w+>");

    private static final List<String> NUMBERS =
            List.of("0", "-1", "0.5", "1e-320", "1e308", "1e999", "NaN", "999999999", "2147483647", "9".repeat(40));
    private static final List<String> WORDS = List.of("", "null", "true", "[]", "{}", "\"\"", "../x", "\0", "*a");
    private static final List<String> INTEGERS =
            List.of("\0\0\0\0", "\377\377\377\377", "\377\377\377\177", "\177\377\377\377", "\0\0\0\200", "\0\0\1\0");

    byte[] mutate(byte[] original) {
        String text = new String(original, ISO_8859_1);
        do {
            text = text.isEmpty() ? text : once(text);
        } while (random.nextInt(3) == 0);
        return text.getBytes(ISO_8859_1);
    }

    private String once(String text) {
        int at = random.nextInt(text.length());
        int end = Math.min(text.length(), at + random.nextInt(1, 40));
        return switch (random.nextInt(12)) {
            case 0 -> overwrite(text, at, Character.toString(text.charAt(at) ^ (1 << random.nextInt(8))));
            case 1 -> overwrite(text, at, Character.toString(random.nextInt(256)));
            case 2 -> overwrite(text, at & ~3, pick(INTEGERS));
            case 3 -> text.substring(0, at);
            case 4 -> text.substring(0, at) + text.substring(end);
            case 5 -> text.substring(0, end) + text.substring(at);
            case 6, 7 -> replace(text, NUMBER, number -> pick(NUMBERS));
            case 8 -> replace(text, WORD, word -> pick(WORDS));
            case 9 ->
                replace(
                        text,
                        WORD,
                        word -> pick(WORD.matcher(text).results().toList()).group());
            case 10 -> replace(text, LINE, line -> line.repeat(2 * random.nextInt(2)));
            default -> replace(text, OPENING, opening -> opening.repeat(20_000));
        };
    }

    private String replace(String text, Pattern pattern, UnaryOperator<String> change) {
        List<MatchResult> matches = pattern.matcher(text).results().toList();
        if (matches.isEmpty()) {
            return once(text);
        }
        MatchResult match = pick(matches);
        return text.substring(0, match.start()) + change.apply(match.group()) + text.substring(match.end());
    }

    private static String overwrite(String text, int at, String bytes) {
        return text.substring(0, at) + bytes + text.substring(Math.min(text.length(), at + bytes.length()));
    }

    private <T> T pick(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }
}
