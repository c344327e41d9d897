package org.fewclicks.annotation.format;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.AnnotationSetValidator;
import org.fewclicks.annotation.ForwardingMetadataProvider;
import org.fewclicks.annotation.PlacementValidator;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.base.BadInputException;
import org.fewclicks.geometry.Box;

/** Reads and validates a file in any {@link AnnotationFormat}. Every command reads through this class. */
public final class LabelFiles {
    private LabelFiles() {}

    /** Reads {@code file} in the format that {@link AnnotationFormats#detect} finds. */
    public static AnnotationSet read(Path file, VideoMetadataProvider provider) {
        return read(file, AnnotationFormats.detect(file), provider);
    }

    public static AnnotationSet read(Path file, AnnotationFormat format, VideoMetadataProvider provider) {
        if (!Files.isDirectory(file) || !format.matchesDirectory(file)) {
            requireFile(file);
        }
        try {
            AnnotationSet annotations = format.read(file, provider);
            try {
                return AnnotationSetValidator.validate(file, annotations, provider);
            } catch (BadInputException error) {
                // Annotations do not store their line numbers, so a second pass finds the line of a misplaced one.
                format.read(file, createErrorLocator(provider, String.valueOf(error.getMessage())));
                throw error;
            }
        } catch (IOException exception) {
            throw new BadInputException(file, "cannot be read (" + exception.getMessage() + ")");
        }
    }

    private static VideoMetadataProvider createErrorLocator(VideoMetadataProvider provider, String errorMessage) {
        return new ForwardingMetadataProvider(provider) {
            @Override
            public Optional<String> findPlacementError(String video, int frame, Box box) {
                return PlacementValidator.findError(provider, provider.resolveName(video), frame, box)
                        .filter(errorMessage::endsWith);
            }
        };
    }

    /** {@code path} itself if it is a file, or else the files under it that are not hidden, in sorted order. */
    public static List<Path> listFiles(Path path) {
        if (!Files.isDirectory(path)) {
            return List.of(path);
        }
        try (Stream<Path> files = Files.walk(path.resolve("."))) {
            return files.filter(file -> Files.isRegularFile(file)
                            && !String.valueOf(file.getFileName()).startsWith("."))
                    .sorted()
                    .toList();
        } catch (IOException exception) {
            throw new UncheckedIOException("cannot list " + path, exception);
        }
    }

    static String getExtension(Path file) {
        return String.valueOf(PathUtils.getExtension(file)).toLowerCase(Locale.ROOT);
    }

    static void requireFile(Path file) {
        if (!Files.isRegularFile(file)) {
            throw new BadInputException(file, Files.isDirectory(file) ? "is a directory" : "no such file");
        }
    }
}
