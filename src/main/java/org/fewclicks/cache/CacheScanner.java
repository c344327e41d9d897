package org.fewclicks.cache;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;

/** The files that fewclicks wrote in a cache directory, distinguished from unrelated files by their paths. */
public record CacheScanner(List<Item> items) {
    /** The stage whose entries record that a cluster shard's entries are complete. */
    public static final String COMPLETION_MARKER_STAGE = "shards";

    /** The stage whose directories hold the logs of cluster jobs. */
    public static final String JOB_LOG_STAGE = "slurm";

    private static final String KEY_PATTERN = "[0-9a-f]{64}";
    private static final String TEMPORARY_FILE_PREFIX = "(?:\\.draft-[0-9a-f-]{36}-)?";
    private static final Pattern CACHE_FILE_PATTERN = Pattern.compile(String.join(
            "|",
            "[a-z][a-z0-9-]*/" + TEMPORARY_FILE_PREFIX + KEY_PATTERN + "\\.entry",
            "demo/" + KEY_PATTERN + "/[a-z-]+/" + TEMPORARY_FILE_PREFIX + "[a-z]+-\\d+\\.mp4",
            "(?:chunks|pieces)/" + KEY_PATTERN + "/" + TEMPORARY_FILE_PREFIX + "\\d+\\.mp4",
            JOB_LOG_STAGE + "/" + KEY_PATTERN + "/\\d+_\\d+\\.(?:log|out)"));

    /** A more recent temporary file may belong to a running process. */
    private static final Duration MIN_TEMPORARY_FILE_AGE = Duration.ofHours(1);

    /** One file; {@code lastUsed} is the later of its modification and access times. */
    public record Item(String stage, Path file, long byteCount, Instant lastUsed) {}

    /** Follows no symbolic link inside the cache, and enters only directories that can contain cache files. */
    public static CacheScanner of(Cache cache) {
        if (!Files.exists(cache.root())) {
            return new CacheScanner(List.of());
        }
        try {
            EntryVisitor visitor = new EntryVisitor(cache.root().toRealPath());
            Files.walkFileTree(visitor.root, visitor);
            return new CacheScanner(visitor.items);
        } catch (IOException exception) {
            throw new UncheckedIOException("cannot list " + cache.root(), exception);
        }
    }

    public long getTotalBytes() {
        return items.stream().mapToLong(Item::byteCount).sum();
    }

    public CacheScanner filter(Predicate<Item> predicate) {
        return new CacheScanner(items.stream().filter(predicate).toList());
    }

    /** Selects the least recently used files until the remainder fits in {@code maxBytes}. */
    public CacheScanner selectExcess(long maxBytes) {
        List<Item> excess = new ArrayList<>();
        long remainingBytes = getTotalBytes();
        for (Item item :
                items.stream().sorted(Comparator.comparing(Item::lastUsed)).toList()) {
            if (remainingBytes > maxBytes || maxBytes == 0) {
                excess.add(item);
                remainingBytes -= item.byteCount;
            }
        }
        return new CacheScanner(excess);
    }

    /** Deletes {@code selection}, and first all completion markers, which the deletion invalidates. */
    public void delete(CacheScanner selection) {
        if (!selection.items.isEmpty()) {
            filter(item -> item.stage.equals(COMPLETION_MARKER_STAGE)).items.forEach(CacheScanner::delete);
            selection.items.forEach(CacheScanner::delete);
        }
    }

    private static void delete(Item item) {
        try {
            Files.deleteIfExists(item.file);
        } catch (IOException exception) {
            throw new UncheckedIOException("cannot delete " + item.file, exception);
        }
    }

    private static final class EntryVisitor extends SimpleFileVisitor<Path> {
        final Path root;
        final List<Item> items = new ArrayList<>();

        EntryVisitor(Path root) {
            this.root = root;
        }

        @Override
        @SuppressWarnings("JdkObsolete") // Only hitEnd tells whether a longer path could still match.
        public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes) {
            Matcher matcher = CACHE_FILE_PATTERN.matcher(getRelativeName(directory) + "/");
            return directory.equals(root) || (!matcher.matches() && matcher.hitEnd())
                    ? FileVisitResult.CONTINUE
                    : FileVisitResult.SKIP_SUBTREE;
        }

        @Override
        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            String name = getRelativeName(file);
            Instant lastUsed = Collections.max(List.of(attributes.lastModifiedTime(), attributes.lastAccessTime()))
                    .toInstant();
            boolean inUse = name.contains("/.draft-")
                    && lastUsed.plus(MIN_TEMPORARY_FILE_AGE).isAfter(Instant.now());
            if (attributes.isRegularFile() && CACHE_FILE_PATTERN.matcher(name).matches() && !inUse) {
                items.add(new Item(name.substring(0, name.indexOf('/')), file, attributes.size(), lastUsed));
            }
            return FileVisitResult.CONTINUE;
        }

        /** Skips another user's directory, or a temporary file that has just been renamed. */
        @Override
        public FileVisitResult visitFileFailed(Path file, IOException exception) throws IOException {
            if (file.equals(root)) {
                throw exception;
            }
            return FileVisitResult.CONTINUE;
        }

        private String getRelativeName(Path file) {
            return FilenameUtils.separatorsToUnix(root.relativize(file).toString());
        }
    }
}
