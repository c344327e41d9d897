package org.fewclicks.base;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.io.FileUtils;

/** Writes a temporary file and renames it, so that a failure or an interrupt leaves the previous content. */
public final class AtomicFiles {
    /** Writes the content into {@code temporaryFile}. */
    @FunctionalInterface
    public interface Content {
        void writeTo(Path temporaryFile) throws IOException;
    }

    /** @param target {@code file} after following symbolic links */
    record PendingFile(Path file, Path target, Path temporaryFile) {
        private void commit() {
            try {
                copyPermissions(target, temporaryFile);
                Files.move(temporaryFile, target, StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException exception) {
                throw new UncheckedIOException("cannot write " + file, exception);
            } finally {
                discard(temporaryFile);
            }
        }
    }

    private static final ScopedValue<List<PendingFile>> BATCH = ScopedValue.newInstance();

    /** Linux's limit, which also ends a cycle of links. */
    private static final int MAX_LINK_DEPTH = 40;

    private static final Set<Path> TEMPORARY_FILES = ConcurrentHashMap.newKeySet();

    static {
        // SIGINT and SIGTERM run shutdown hooks, but no finally blocks.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> TEMPORARY_FILES.forEach(AtomicFiles::discard)));
    }

    private AtomicFiles() {}

    public static void writeString(Path file, String text) {
        write(file, temporaryFile -> Files.writeString(temporaryFile, text));
    }

    /**
     * Writes through a symbolic link, and keeps the permissions of a file that it replaces. Within {@link
     * OutputGuard#writeAll}, the rename is deferred until all files are written.
     */
    public static void write(Path file, Content content) {
        if (BATCH.isBound()) {
            BATCH.get().add(prepare(file, content));
        } else {
            writeImmediately(file, content);
        }
    }

    /** As {@link #write}, for a file that is no output of the command, such as a cache entry. */
    public static void writeImmediately(Path file, Content content) {
        prepare(file, content).commit();
    }

    /** Runs {@code writer}, and renames the files that it wrote on this thread once all have passed {@code check}. */
    static <T> T writeBatch(Supplier<T> writer, Consumer<PendingFile> check) {
        List<PendingFile> batch = new ArrayList<>();
        try {
            T result = ScopedValue.where(BATCH, batch).call(writer::get);
            batch.forEach(check);
            batch.forEach(PendingFile::commit);
            return result;
        } finally {
            batch.forEach(pending -> discard(pending.temporaryFile()));
        }
    }

    private static PendingFile prepare(Path file, Content content) {
        try {
            Path target = resolveTarget(file);
            Path temporaryFile = target.resolveSibling(".draft-" + UUID.randomUUID() + "-" + target.getFileName());
            Files.createDirectories(temporaryFile.getParent());
            TEMPORARY_FILES.add(temporaryFile);
            try {
                content.writeTo(temporaryFile);
            } catch (IOException | RuntimeException | Error exception) {
                discard(temporaryFile);
                throw exception;
            }
            return new PendingFile(file, target, temporaryFile);
        } catch (IOException exception) {
            throw new UncheckedIOException("cannot write " + file, exception);
        }
    }

    private static void discard(Path temporaryFile) {
        FileUtils.deleteQuietly(temporaryFile.toFile());
        TEMPORARY_FILES.remove(temporaryFile);
    }

    /**
     * Returns the absolute path that a write to {@code file} creates or replaces, after following symbolic links.
     *
     * @throws BadInputException if that is not a regular file, since a rename would destroy it
     */
    static Path resolveTarget(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new BadInputException(file, "is a directory; name the file to write");
        }
        Path target = file.toAbsolutePath();
        boolean special = Files.exists(file) && !Files.isRegularFile(file);
        for (int depth = 0; !special && Files.isSymbolicLink(target); depth++) {
            if (depth == MAX_LINK_DEPTH) {
                throw new BadInputException(file, "is a cycle of symbolic links");
            }
            // /dev/stdout leads through /proc to whatever file the shell has opened.
            special = target.resolveSibling(".").toRealPath().startsWith("/proc");
            target = target.resolveSibling(Files.readSymbolicLink(target));
        }
        if (special) {
            throw new BadInputException(file, "is a pipe or a device; name a regular file to write");
        }
        return target;
    }

    private static void copyPermissions(Path source, Path target) {
        PosixFileAttributeView view = Files.getFileAttributeView(source, PosixFileAttributeView.class);
        try {
            if (view != null && Files.exists(source)) {
                Files.setPosixFilePermissions(target, view.readAttributes().permissions());
            }
        } catch (IOException exception) {
            // FAT and SMB mounts reject chmod, and give every file the same permissions.
        }
    }
}
