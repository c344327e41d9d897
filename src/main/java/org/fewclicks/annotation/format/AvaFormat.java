package org.fewclicks.annotation.format;

import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.VideoMetadataProvider;

/** AVA's CSV files (Gu et al., CVPR 2018), in seconds and fractions of the frame. */
final class AvaFormat implements AnnotationWriter, BenchmarkFormat {
    @Override
    public String getName() {
        return "ava";
    }

    @Override
    public List<String> getExtensions() {
        return List.of("csv", "txt", "tsv");
    }

    @Override
    public boolean matchesContent(Path file) {
        return AvaCsv.matchesContent(file);
    }

    @Override
    public AnnotationSet read(Path file, VideoMetadataProvider provider) {
        AvaLabelMap labelMap = AvaLabelMap.readSibling(file);
        return AvaCsv.hasScores(file)
                ? AvaCsv.readDetections(file, labelMap, provider)
                : AvaCsv.readLabels(file, labelMap, provider);
    }

    /** Omits the extents, so that a conversion to frames interpolates no boxes between the keyframes. */
    @Override
    public AnnotationSet readTruth(Path file, VideoMetadataProvider provider) {
        AnnotationSet labels = AvaCsv.readLabels(file, AvaLabelMap.readSibling(file), provider);
        return labels.withTracks(labels.tracks().stream()
                .map(track -> track.withExtent(List.of()))
                .toList());
    }

    @Override
    public AnnotationSet readDetections(Path file, TruthReference truth, VideoMetadataProvider provider) {
        AvaLabelMap labelMap = AvaLabelMap.readSibling(file);
        return AvaCsv.readDetections(
                file, labelMap.names().isEmpty() ? AvaLabelMap.readSibling(truth.file()) : labelMap, provider);
    }

    @Override
    public Set<Capability> getCapabilities() {
        return EnumSet.of(
                Capability.BOXES,
                Capability.DETECTIONS,
                Capability.SCORES,
                Capability.TRACKS,
                Capability.UNUSED_CLASSES);
    }

    @Override
    public void write(Path file, AnnotationSet annotations, VideoMetadataProvider provider, WarningCollector warnings) {
        AvaWriter.write(file, annotations, provider, warnings);
    }
}
