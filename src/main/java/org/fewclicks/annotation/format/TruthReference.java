package org.fewclicks.annotation.format;

import java.nio.file.Path;
import java.util.OptionalInt;

/**
 * The ground truth that the video and class numbers in a detections file refer to.
 *
 * @param split the split whose test videos are numbered, counted from 1; empty if the user named none
 */
public record TruthReference(Path file, OptionalInt split) {
    /** Returns {@code format}, adapted to read detections that refer to this truth. */
    public AnnotationFormat adaptFormat(AnnotationFormat format) {
        return format instanceof BenchmarkFormat benchmark
                ? new FormatAdapter(format, (path, provider) -> benchmark.readDetections(path, this, provider))
                : format;
    }

    boolean hasFormat(AnnotationFormat format) {
        return AnnotationFormats.detect(file).getName().equals(format.getName());
    }
}
