package org.fewclicks.study.external;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** The code blocks of docs/own-method.md. */
public final class OwnMethodGuide {
    private OwnMethodGuide() {}

    /** Saves block {@code index} of {@code language} as {@code file}, and returns that relative to the current directory. */
    public static Path saveBlock(String language, int index, Path file) throws IOException {
        String block = Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(Files.readString(Path.of("docs/own-method.md")))
                .results()
                .toList()
                .get(index)
                .group(1);
        return toRelative(Files.writeString(file, block));
    }

    /** Settings take only relative paths. */
    public static Path toRelative(Path path) {
        return Path.of("").toAbsolutePath().relativize(path.toAbsolutePath());
    }
}
