package org.fewclicks.dataset;

import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.fewclicks.base.BadInputException;
import org.fewclicks.dataset.DatasetIndex.Entry;
import org.fewclicks.video.ImageSequence;

/** Checks the entries of a {@link DatasetIndex} without decoding a video. */
final class IndexValidator {
    private static final int MAX_LISTED_PATHS = 20;

    private IndexValidator() {}

    static void requireDistinctNames(List<Entry> entries) {
        Set<String> names = new HashSet<>();
        for (Entry entry : entries) {
            if (!names.add(entry.name())) {
                throw new BadInputException(entry.path(), "the split lists video '" + entry.name() + "' twice");
            }
        }
    }

    /** Fails with one message that lists the missing videos and annotation files, relative to {@code directory}. */
    static void requireFiles(Path directory, List<Entry> entries) {
        List<Path> missing = entries.stream()
                .flatMap(entry -> Stream.concat(
                        Stream.of(entry.path()).filter(video -> !hasVideo(video)),
                        entry.annotationPaths().stream().filter(path -> !Files.exists(path))))
                .toList();
        if (missing.size() == 1) {
            Path path = missing.getFirst();
            boolean isVideo = entries.stream().anyMatch(entry -> entry.path().equals(path));
            throw new BadInputException(path, "no such " + (isVideo ? "video" : "file") + ", but the split lists it");
        }
        if (!missing.isEmpty()) {
            int omittedCount = missing.size() - MAX_LISTED_PATHS;
            throw new BadInputException(
                    directory,
                    "lacks " + missing.size() + " of the videos and annotation files that its split lists:"
                            + missing.stream()
                                    .limit(MAX_LISTED_PATHS)
                                    .map(path ->
                                            "\n  " + directory.toAbsolutePath().relativize(path.toAbsolutePath()))
                                    .collect(joining())
                            + (omittedCount > 0 ? "\n  and " + omittedCount + " more" : ""));
        }
    }

    /** Whether {@code path} is a file, or a directory with at least one image. */
    private static boolean hasVideo(Path path) {
        return Files.isDirectory(path) ? !ImageSequence.listImages(path).isEmpty() : Files.exists(path);
    }
}
