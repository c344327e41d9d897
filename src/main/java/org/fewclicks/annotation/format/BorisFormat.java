package org.fewclicks.annotation.format;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.VideoMetadataProvider;

/** The tabular and aggregated event exports of BORIS (Friard and Gamba, 2016), as time ranges. */
final class BorisFormat implements AnnotationFormat {
    @Override
    public String getName() {
        return "boris";
    }

    @Override
    public List<String> getExtensions() {
        return List.of("csv", "tsv", "txt");
    }

    @Override
    public boolean matchesContent(Path file) {
        return CsvHeader.readFirstLines(file).stream()
                .filter(line -> line.toLowerCase(Locale.ROOT).contains("behavior"))
                .flatMap(line -> CsvHeader.splitByEachSeparator(line).stream())
                .anyMatch(cells -> !cells.contains("video")
                        && (cells.containsAll(BorisReader.TABULAR_COLUMNS)
                                || cells.containsAll(BorisReader.AGGREGATED_COLUMNS)));
    }

    @Override
    public AnnotationSet read(Path file, VideoMetadataProvider provider) {
        return BorisReader.read(file, provider);
    }
}
