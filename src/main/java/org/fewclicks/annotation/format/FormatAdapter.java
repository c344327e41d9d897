package org.fewclicks.annotation.format;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.VideoMetadataProvider;

/** {@code format} with another parser, so that {@link LabelFiles#read} validates what that parser returns. */
record FormatAdapter(AnnotationFormat format, Parser parser) implements AnnotationFormat {
    interface Parser {
        AnnotationSet parse(Path file, VideoMetadataProvider provider) throws IOException;
    }

    @Override
    public String getName() {
        return format.getName();
    }

    @Override
    public List<String> getExtensions() {
        return format.getExtensions();
    }

    @Override
    public boolean matchesDirectory(Path directory) {
        return format.matchesDirectory(directory);
    }

    @Override
    public AnnotationSet read(Path file, VideoMetadataProvider provider) throws IOException {
        return parser.parse(file, provider);
    }
}
