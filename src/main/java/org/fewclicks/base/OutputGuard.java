package org.fewclicks.base;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The rule for every output: it never replaces an input, footage, or a file of another {@link FileKind}. Commands check
 * their outputs before any long computation, and then write them with {@link AtomicFiles}.
 */
public final class OutputGuard {
    /** Real paths, so that symbolic links do not matter. A rename leaves other hard links intact. */
    private final Set<Path> inputs = new HashSet<>();

    private final Set<Path> inputDirectoryAncestors = new HashSet<>();

    /** @param inputs the files that the command reads, and the directories that hold its footage */
    public OutputGuard(Collection<Path> inputs) {
        for (Path input : inputs) {
            if (Files.isRegularFile(input) || Files.isDirectory(input)) {
                Path realPath = toRealPath(input);
                this.inputs.add(realPath);
                if (Files.isDirectory(realPath)) {
                    streamAncestors(realPath).forEach(inputDirectoryAncestors::add);
                }
            }
        }
    }

    /** Throws unless {@code file} can be written and is absent, empty, or an earlier output of the same kind. */
    public void checkFile(Path file, FileKind kind) {
        try {
            Path target = AtomicFiles.resolveTarget(file);
            checkReplacement(file, target, kind);
            requireWritable(file, findExistingAncestor(target.resolveSibling(".")));
        } catch (IOException exception) {
            throw new UncheckedIOException("cannot read " + file, exception);
        }
    }

    /**
     * Runs {@code writer}, which may write any number of files with {@link AtomicFiles}. Each is compared with the file
     * that it would replace, and none is replaced unless all may be. Returns the result of {@code writer}.
     */
    public <T> T writeAll(Supplier<T> writer) {
        return AtomicFiles.writeBatch(writer, pending -> {
            try {
                if (Files.exists(pending.target())) {
                    checkReplacement(pending.file(), pending.target(), FileKind.detect(pending.temporaryFile()));
                    requireNoLabelColumnLost(pending);
                }
            } catch (IOException exception) {
                throw new UncheckedIOException("cannot read " + pending.file(), exception);
            }
        });
    }

    /** Clicks, boxes and time ranges are all labels, but a table of one does not supersede a table of another. */
    private static void requireNoLabelColumnLost(AtomicFiles.PendingFile pending) throws IOException {
        List<String> lostColumns = new ArrayList<>(FileKind.listLabelColumns(pending.target()));
        lostColumns.removeAll(FileKind.listLabelColumns(pending.temporaryFile()));
        if (!lostColumns.isEmpty()) {
            throw new BadInputException(
                    pending.file(),
                    "holds labels with the columns " + String.join(", ", lostColumns)
                            + ", which the new ones lack; write to another file, or delete this one first");
        }
    }

    private void checkReplacement(Path file, Path target, FileKind kind) throws IOException {
        if (!Files.exists(target)) {
            return;
        }
        if (inputs.contains(target.toRealPath())) {
            throw new BadInputException(file, "is also the input; write to another file");
        }
        FileKind existingKind = FileKind.detect(target);
        if (Files.size(target) > 0 && (existingKind != kind || kind == FileKind.FOREIGN)) {
            throw new BadInputException(
                    file,
                    "holds " + existingKind.getDescription() + ", and is not replaced with " + kind.getDescription()
                            + "; write to another file, or delete this one first");
        }
    }

    /** Throws unless {@code directory} is apart from the footage, and each of {@code files} in it may be written. */
    public void checkRenderings(Path directory, Collection<Path> files) {
        checkDirectory(directory);
        for (Path file : files) {
            checkDirectory(Objects.requireNonNullElse(file.getParent(), directory));
            checkFile(file, FileKind.RENDERING);
        }
    }

    /** A video or an image that is written among the footage would be read as footage by the next command. */
    private void checkDirectory(Path directory) {
        Path existing = findExistingAncestor(directory.toAbsolutePath());
        requireWritable(directory, existing);
        Path realPath = toRealPath(existing);
        if (streamAncestors(realPath).anyMatch(inputs::contains)
                || (Files.exists(directory) && inputDirectoryAncestors.contains(realPath))) {
            throw new BadInputException(directory, "overlaps the input videos; write to another directory");
        }
    }

    private static void requireWritable(Path output, Path directory) {
        if (!Files.isDirectory(directory)) {
            throw new BadInputException(output, "cannot be written: " + directory.normalize() + " is not a directory");
        }
        try {
            directory.getFileSystem().provider().checkAccess(directory.toRealPath(), AccessMode.WRITE);
        } catch (IOException exception) {
            throw new UncheckedIOException("cannot write " + output, exception);
        }
    }

    private static Path findExistingAncestor(Path absolutePath) {
        return streamAncestors(absolutePath).filter(Files::exists).findFirst().orElseThrow();
    }

    /** Starts with {@code path} itself. */
    private static Stream<Path> streamAncestors(Path path) {
        return Stream.iterate(path, Objects::nonNull, Path::getParent);
    }

    private static Path toRealPath(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException exception) {
            throw new UncheckedIOException("cannot read " + path, exception);
        }
    }
}
