package org.fewclicks.annotation.format;

import java.nio.file.Path;
import java.util.Set;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.VideoMetadataProvider;

/** A format that can be written. Commands call {@link AnnotationExporter} instead. */
public interface AnnotationWriter extends AnnotationFormat {
    /** What survives when a written file is read back. */
    Set<Capability> getCapabilities();

    /**
     * Writes {@code file} atomically. The exporter has refused or reported whatever {@link #getCapabilities} lacks, so
     * the writer ignores it.
     *
     * @param annotations in pixels and frames, unless the capabilities include other units
     * @param provider the sizes, lengths and timelines of the videos, completed by those that the annotations state
     * @param warnings receives other changes, and the paths written if they are not just {@code file}
     */
    void write(Path file, AnnotationSet annotations, VideoMetadataProvider provider, WarningCollector warnings);
}
