package org.fewclicks.annotation.format;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.VideoMetadataProvider;

/** A file format for labels or detections. A writable one also implements {@link AnnotationWriter}. */
public interface AnnotationFormat {
    /** The value of {@code --from} and {@code --to}. */
    String getName();

    /** In lower case, without the dot. The first one is written. Empty for a format that is only a directory. */
    List<String> getExtensions();

    /**
     * Whether {@code file}, which has one of the extensions, is in this format. It is asked only where formats share an
     * extension, and returns false for content that it cannot parse.
     */
    default boolean matchesContent(Path file) {
        return true;
    }

    /** Whether {@code directory} as a whole is in this format. */
    default boolean matchesDirectory(Path directory) {
        return false;
    }

    /**
     * Parses {@code file} without validating it; commands call {@link LabelFiles#read} instead.
     *
     * @param provider the videos, for resolving the paths by which the file names them
     */
    AnnotationSet read(Path file, VideoMetadataProvider provider) throws IOException;
}
