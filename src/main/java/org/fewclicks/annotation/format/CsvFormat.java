package org.fewclicks.annotation.format;

import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.VideoMetadataProvider;

/** The product's own CSV files, which hold the whole annotation model except splits. */
final class CsvFormat implements AnnotationWriter {
    @Override
    public String getName() {
        return "csv";
    }

    @Override
    public List<String> getExtensions() {
        return List.of("csv", "txt", "tsv");
    }

    @Override
    public AnnotationSet read(Path file, VideoMetadataProvider provider) {
        return CsvAnnotationReader.read(file, provider, List.of());
    }

    @Override
    public Set<Capability> getCapabilities() {
        return EnumSet.complementOf(EnumSet.of(Capability.SPLITS));
    }

    @Override
    public void write(Path file, AnnotationSet annotations, VideoMetadataProvider provider, WarningCollector warnings) {
        new CsvAnnotationWriter(annotations, provider.withoutFallback(), false).write(file);
    }
}
