package org.fewclicks.annotation.format;

import java.io.IOException;
import java.nio.file.Path;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.VideoMetadataProvider;

/** A format whose files are read differently as ground truth or as detections than as labels. */
interface BenchmarkFormat extends AnnotationFormat {
    /** Parses {@code file} as ground truth. */
    default AnnotationSet readTruth(Path file, VideoMetadataProvider provider) throws IOException {
        return read(file, provider);
    }

    /** Parses the {@link GroundTruth#ignoredRegions} of {@code file}, as tracks. */
    default AnnotationSet readIgnoredRegions(Path file, VideoMetadataProvider provider) throws IOException {
        return AnnotationSet.EMPTY;
    }

    /** Parses {@code file} as detections, whose video and class numbers are those of {@code truth}. */
    AnnotationSet readDetections(Path file, TruthReference truth, VideoMetadataProvider provider) throws IOException;
}
