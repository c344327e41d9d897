package org.fewclicks.api.workspace;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;

/** Names the copies of a user's files that a workspace keeps before it replaces them. */
final class BackupFiles {
    private BackupFiles() {}

    /** The first {@code NAME.backup-N.extension} beside {@code file} that does not exist. */
    static Path findUnusedPath(Path file, String extension) {
        return IntStream.iterate(1, number -> number + 1)
                .mapToObj(number ->
                        file.resolveSibling(PathUtils.getBaseName(file) + ".backup-" + number + "." + extension))
                .filter(Files::notExists)
                .findFirst()
                .orElseThrow();
    }
}
