package org.fewclicks.cache;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Hashes a user's input files and directories by their content. */
public final class ContentHasher {
    private ContentHasher() {}

    /** A directory counts with the relative name and the content of each file under it. A missing path has a key too. */
    public static CacheKey computeKey(List<Path> paths) {
        return CacheKey.of(paths.stream().map(ContentHasher::describeContent).toArray());
    }

    private static String describeContent(Path path) {
        if (!Files.isDirectory(path)) {
            return Files.isRegularFile(path) ? CacheKey.ofFile(path).hex() : "missing";
        }
        try (Stream<Path> files = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
            return files.filter(Files::isRegularFile)
                    .sorted()
                    .map(file ->
                            path.relativize(file) + "=" + CacheKey.ofFile(file).hex())
                    .collect(joining("\n"));
        } catch (IOException exception) {
            throw new UncheckedIOException("cannot list " + path, exception);
        }
    }
}
