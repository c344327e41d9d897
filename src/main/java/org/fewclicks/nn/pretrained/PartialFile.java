package org.fewclicks.nn.pretrained;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * An incomplete download of {@code target}, which needs no file lock. Each process writes only its own {@code
 * TARGET.UUID.part}, and after a failure renames it to {@code TARGET.part} for the next process to claim.
 */
record PartialFile(Path path, Path target) implements AutoCloseable {
    private static final String SUFFIX = ".part";

    /** Creates a file that starts with the bytes of an earlier or concurrent download, if there is one. */
    static PartialFile claim(Path target) throws IOException {
        PartialFile partial =
                new PartialFile(target.resolveSibling(target.getFileName() + "." + UUID.randomUUID() + SUFFIX), target);
        Files.createDirectories(partial.getDirectory());
        try {
            Files.move(partial.getReleasedPath(), partial.path, StandardCopyOption.ATOMIC_MOVE);
        } catch (NoSuchFileException _) {
            partial.copyLargestPartialFile();
        }
        return partial;
    }

    long getByteCount() throws IOException {
        return Files.size(path);
    }

    void truncate() throws IOException {
        Files.write(path, new byte[0]);
    }

    /** Renames this file to the target, and deletes all other partial files. Their writers then use the target. */
    void publish() throws IOException {
        Files.move(path, target, StandardCopyOption.ATOMIC_MOVE);
        for (Path file : listPartialFiles()) {
            Files.deleteIfExists(file);
        }
    }

    /** Releases the bytes of an unpublished download. */
    @Override
    public void close() throws IOException {
        if (path.toFile().length() > 0) {
            Files.move(path, getReleasedPath(), StandardCopyOption.ATOMIC_MOVE);
        } else {
            Files.deleteIfExists(path);
        }
    }

    /** A killed process cannot be distinguished from a running one, so its file is copied and not renamed. */
    private void copyLargestPartialFile() throws IOException {
        Optional<Path> largest = listPartialFiles().stream()
                .max(Comparator.comparingLong(file -> file.toFile().length()));
        if (largest.isPresent()) {
            try {
                Files.copy(largest.get(), path);
                return;
            } catch (NoSuchFileException _) {
                // Its writer has just renamed it.
            }
        }
        truncate();
    }

    private List<Path> listPartialFiles() throws IOException {
        try (Stream<Path> files = Files.list(getDirectory())) {
            return files.filter(file -> file.toString().endsWith(SUFFIX)).toList();
        }
    }

    private Path getReleasedPath() {
        return target.resolveSibling(target.getFileName() + SUFFIX);
    }

    private Path getDirectory() {
        return target.resolveSibling("");
    }
}
