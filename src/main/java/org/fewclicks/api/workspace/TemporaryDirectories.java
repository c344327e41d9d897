package org.fewclicks.api.workspace;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.IOFunction;

/** Directories for files that one request writes, reads and deletes. */
final class TemporaryDirectories {
    private TemporaryDirectories() {}

    /** Passes a new directory, which only this user can read, to {@code task}, and deletes it afterwards. */
    static <T> T callWithDirectory(IOFunction<Path, T> task) {
        try {
            Path directory = Files.createTempDirectory("fewclicks-label");
            try {
                return task.apply(directory);
            } finally {
                FileUtils.deleteQuietly(directory.toFile());
            }
        } catch (IOException exception) {
            throw new UncheckedIOException("cannot use the temporary directory", exception);
        }
    }
}
