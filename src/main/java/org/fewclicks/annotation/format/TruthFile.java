package org.fewclicks.annotation.format;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.jspecify.annotations.Nullable;

/** The truth file of an evaluation. It is parsed on first use, once for all kinds of metric. */
public final class TruthFile {
    private static final Set<String> POINT_OR_RANGE_FORMATS = Set.of("cvat", "label-studio", "boris");

    private final Path path;
    private final AnnotationFormat format;
    private final VideoMetadataProvider provider;
    private @Nullable AnnotationSet labels;

    public TruthFile(Path path, VideoMetadataProvider provider) {
        this.path = path;
        this.provider = provider;
        format = AnnotationFormats.detect(path);
    }

    public Path getPath() {
        return path;
    }

    public AnnotationFormat getFormat() {
        return format;
    }

    public VideoMetadataProvider getProvider() {
        return provider;
    }

    /** Whether the labels are clicks or time ranges only. It reads only the header of a table of boxes. */
    public boolean lacksBoxes() {
        if (format.equals(AnnotationFormats.CSV)
                ? !Files.isRegularFile(path)
                        || CsvHeader.isBlank(path)
                        || CsvCursor.readHeader(path, CsvLayout.ALL_COLUMNS).contains("x1")
                : !POINT_OR_RANGE_FORMATS.contains(format.getName())) {
            return false;
        }
        AnnotationSet annotations = getLabels();
        return annotations.getBoxes().isEmpty() && annotations.detections().isEmpty() && !annotations.isEmpty();
    }

    AnnotationSet getLabels() {
        if (labels == null) {
            labels = LabelFiles.read(path, format, provider);
        }
        return labels;
    }
}
