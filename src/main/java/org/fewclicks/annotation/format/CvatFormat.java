package org.fewclicks.annotation.format;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.annotation.VideoProperties;
import org.fewclicks.base.BadInputException;

/** CVAT 1.1: an XML file, the archive that CVAT exports, or a directory of such files. */
final class CvatFormat implements AnnotationWriter {
    @Override
    public String getName() {
        return "cvat";
    }

    @Override
    public List<String> getExtensions() {
        return List.of("xml", "zip");
    }

    @Override
    public boolean matchesDirectory(Path directory) {
        List<Path> files = LabelFiles.listFiles(directory);
        return !files.isEmpty()
                && files.stream().allMatch(file -> getExtensions().contains(LabelFiles.getExtension(file)));
    }

    @Override
    public AnnotationSet read(Path path, VideoMetadataProvider provider) throws IOException {
        List<AnnotationSet> sets = new ArrayList<>();
        VideoNameResolver resolver = new VideoNameResolver(provider.getNames());
        Map<String, List<CvatTask>> tasksByVideo = new HashMap<>();
        for (Path file : LabelFiles.listFiles(path)) {
            CvatReader reader = new CvatReader(file, provider, resolver);
            sets.add(reader.read(_ -> {}));
            for (CvatTask task : reader.getVideoTasks()) {
                List<CvatTask> siblings = tasksByVideo.computeIfAbsent(task.video(), _ -> new ArrayList<>());
                if (siblings.stream().anyMatch(task::overlaps)) {
                    throw new BadInputException(
                            file,
                            "two tasks cover the same frames of a video named '" + task.video()
                                    + "'; if these are different videos, give each task's <source> its own path");
                }
                siblings.add(task);
            }
        }
        AnnotationSet annotations = AnnotationSet.concatAll(sets);
        // Tasks that each cover a part of a video do not give its length.
        Map<String, VideoProperties> videos = new LinkedHashMap<>(annotations.videos());
        videos.replaceAll((video, properties) -> tasksByVideo
                                .getOrDefault(video, List.of())
                                .size()
                        > 1
                ? properties.size().map(VideoProperties.UNKNOWN::withSize).orElse(VideoProperties.UNKNOWN)
                : properties);
        return ReservedLabels.decode(annotations.withVideos(videos));
    }

    @Override
    public Set<Capability> getCapabilities() {
        return EnumSet.complementOf(EnumSet.of(
                Capability.LABELS_WITH_DETECTIONS,
                Capability.SPLITS,
                Capability.FRACTIONAL_COORDINATES,
                Capability.CLOCK_TIME));
    }

    @Override
    public void write(Path file, AnnotationSet annotations, VideoMetadataProvider provider, WarningCollector warnings) {
        new CvatWriter(provider, warnings, Map.of()).write(file, annotations);
    }
}
