package org.fewclicks.annotation.format;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.fewclicks.base.FileKind;

/** Recognizes the label files that can be rewritten in place, because writing them again loses nothing. */
public final class NativeLabelLayout {
    /** Columns whose values depend on other files, or that reading converts. */
    private static final List<String> CONVERTED_COLUMNS = Stream.of(
                    CsvLayout.SECONDS_RANGE,
                    CsvLayout.VIDEO_SIZE,
                    List.of(CsvLayout.VIDEO_FRAMES, CsvLayout.VIDEO_FRAME_RATE, CsvLayout.CLOCK_RATE))
            .flatMap(List::stream)
            .toList();

    private NativeLabelLayout() {}

    /** Whether {@code file} is a table of labels in pixels and frames, with only the product's own columns. */
    public static boolean matchesFile(Path file) {
        try {
            return Files.isRegularFile(file)
                    && AnnotationFormats.detect(file).equals(AnnotationFormats.CSV)
                    && Optional.of(FileKind.listLabelColumns(file))
                            .filter(columns -> !columns.isEmpty()
                                    && CsvLayout.ALL_COLUMNS.containsAll(columns)
                                    && Collections.disjoint(columns, CONVERTED_COLUMNS))
                            .isPresent();
        } catch (IOException exception) {
            throw new UncheckedIOException("cannot read " + file, exception);
        }
    }
}
