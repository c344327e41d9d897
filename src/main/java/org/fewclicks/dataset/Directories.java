package org.fewclicks.dataset;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.fewclicks.base.BadInputException;

/** Lists and reads the files of a data directory. */
final class Directories {
    /** One line of a list file, split at whitespace. {@code number} counts from 1. */
    record Line(Path file, int number, List<String> tokens) {
        BadInputException createError(String message) {
            return new BadInputException(file, number, message);
        }
    }

    private Directories() {}

    /** In alphabetical order, without hidden files and {@code __MACOSX}. */
    static List<Path> listChildren(Path directory) {
        if (!Files.isDirectory(directory)) {
            throw new BadInputException(
                    directory, Files.exists(directory) ? "is a file, not a directory" : "no such directory");
        }
        try (Stream<Path> children = Files.list(directory)) {
            return children.filter(child -> !getFileName(child).startsWith(".")
                            && !getFileName(child).equals("__MACOSX"))
                    .sorted()
                    .toList();
        } catch (IOException failure) {
            throw new BadInputException(directory, "cannot be listed (" + failure + ")").withCause(failure);
        }
    }

    static List<Path> listSubdirectories(Path directory) {
        return listChildren(directory).stream().filter(Files::isDirectory).toList();
    }

    /** The first of {@code names} that exists in {@code directory}. */
    static Optional<Path> findFirst(Path directory, String... names) {
        return Arrays.stream(names)
                .map(directory::resolve)
                .filter(Files::exists)
                .findFirst();
    }

    static String getFileName(Path path) {
        return String.valueOf(path.getFileName());
    }

    /** Parses each line that is not blank. */
    static <T> List<T> parseLines(Path file, Function<Line, T> parse) {
        List<String> lines;
        try {
            lines = Files.readAllLines(file);
        } catch (IOException failure) {
            throw new BadInputException(file, Files.exists(file) ? "cannot be read as UTF-8 text" : "no such file")
                    .withCause(failure);
        }
        Stream.Builder<T> parsed = Stream.builder();
        for (int i = 0; i < lines.size(); i++) {
            String text = lines.get(i).replace("\uFEFF", "").strip();
            if (text.indexOf('\0') >= 0) {
                throw new BadInputException(file, i + 1, "cannot be read as UTF-8 text");
            }
            if (!text.isEmpty()) {
                parsed.add(parse.apply(new Line(file, i + 1, List.of(text.split("\\s+")))));
            }
        }
        return parsed.build().toList();
    }
}
