package org.fewclicks.annotation.format;

import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.UnitConverter;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.base.AtomicFiles;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.FileKind;

/** Writes "CVAT for video 1.1", one file per video, since CVAT imports a bare XML file only into a task or a job. */
final class CvatWriter {
    private final VideoMetadataProvider provider;
    private final WarningCollector warnings;
    private final Map<String, CvatOriginalTask> originalTasks;

    /** @param originalTasks by video: tasks that are copied into the output, which adds the annotations to them */
    CvatWriter(VideoMetadataProvider provider, WarningCollector warnings, Map<String, CvatOriginalTask> originalTasks) {
        this.provider = provider;
        this.warnings = warnings;
        this.originalTasks = originalTasks;
    }

    /**
     * The file of each video: {@code file} itself for a single video, or else {@code NAME/VIDEO.xml} for {@code
     * NAME.xml}. One without annotations gets none, since importing it would erase its task.
     */
    private Map<String, Path> planFiles(Path file, AnnotationSet annotations) {
        Set<String> videos = annotations.getVideoNames();
        if (videos.size() <= 1) {
            return Map.of(videos.stream().findFirst().orElse(getBaseName(file)), file);
        }
        Path directory = getDirectory(file);
        Map<String, Path> files = new LinkedHashMap<>();
        Set<String> annotatedVideos = annotations.withVideos(Map.of()).getVideoNames();
        originalTasks.forEach((video, original) -> {
            if (!original.tracks().isEmpty()) {
                annotatedVideos.add(video);
            }
        });
        for (String video : annotatedVideos) {
            if (!video.matches("(?s)[^/.\\x00][^/\\x00]*(/[^/.\\x00][^/\\x00]*)*")) {
                throw new BadInputException(
                        file,
                        "video '" + video + "' cannot name a file under " + directory
                                + "; a name must be a relative path, with no part that starts with a dot");
            }
            try {
                files.put(video, directory.resolve(video + ".xml"));
            } catch (InvalidPathException exception) {
                throw new BadInputException(file, "video '" + video + "' cannot name a file: " + exception.getReason());
            }
        }
        return files.isEmpty() ? Map.of(videos.iterator().next(), file) : files;
    }

    void write(Path file, AnnotationSet annotations) {
        AnnotationSet encoded = ReservedLabels.encode(annotations, provider);
        Map<String, Path> files = planFiles(file, annotations);
        Map<String, AnnotationSet> groups = encoded.groupByVideo();
        CvatLabelSchema schema = new CvatLabelSchema(encoded);
        // Each video's elements are built twice, so that those of all videos are never in memory together.
        groups.forEach((video, group) -> {
            if (!group.tracks().isEmpty()) {
                buildContent(video, group).forEach(schema::declareLabel);
            }
        });
        originalTasks.values().forEach(original -> original.tracks().forEach(schema::declareLabel));
        Map<String, XmlElement> labels = new LinkedHashMap<>();
        Stream.concat(
                        originalTasks.values().stream().flatMap(original -> original.labels().stream()),
                        schema.toElements().stream())
                .forEach(label -> labels.putIfAbsent(label.findText("name").orElse(""), label));
        files.forEach((video, path) -> {
            XmlElement root = XmlElement.of("annotations");
            root.addChild("version", "1.1");
            addMetadata(root.addChild("meta"), findTask(video), labels.values());
            root.children().addAll(buildContent(video, groups.getOrDefault(video, AnnotationSet.EMPTY)));
            warnings.add(
                    "videos of unknown length, which CVAT refuses if labeled on their last frame (give --videos)",
                    findTask(video).endFrame() == 0 ? 1 : 0);
            AtomicFiles.write(path, temporaryFile -> {
                try (Writer writer = Files.newBufferedWriter(temporaryFile)) {
                    writer.write("<?xml version=\"1.0\" encoding=\"utf-8\"?>\n");
                    if (encoded.tracks().isEmpty() && !encoded.detections().isEmpty()) {
                        writer.write(FileKind.CVAT_DETECTIONS_COMMENT + "\n");
                    }
                    root.write(writer, "");
                }
            });
        });
        if (!files.containsValue(file)) {
            warnings.addUncounted(
                    "CVAT imports one file per video, so " + getDirectory(file).resolve("VIDEO.xml")
                            + " was written instead of " + file + ", for " + files.size() + " of "
                            + annotations.getVideoNames().size() + " videos");
        }
        warnings.addUncounted("the CVAT task needs these labels (Raw tab of its label editor): "
                + CvatLabelSchema.toJson(labels.values()));
    }

    private List<XmlElement> buildContent(String video, AnnotationSet annotations) {
        CvatTask task = findTask(video);
        AnnotationSet scaled = provider.findSize(video)
                .flatMap(size -> task.size()
                        .filter(taskSize -> !taskSize.equals(size))
                        .map(taskSize -> UnitConverter.scale(
                                annotations,
                                (double) taskSize.width() / size.width(),
                                (double) taskSize.height() / size.height())))
                .orElse(annotations);
        CvatTrackWriter trackWriter = new CvatTrackWriter(task);
        Optional.ofNullable(originalTasks.get(video))
                .ifPresent(original -> trackWriter.addOriginalTracks(original.tracks()));
        scaled.tracks().forEach(trackWriter::addTrack);
        scaled.detections().forEach(trackWriter::addDetection);
        return Stream.concat(trackWriter.getTrackElements().stream(), trackWriter.getImageElements().stream())
                .toList();
    }

    private CvatTask findTask(String video) {
        CvatOriginalTask original = originalTasks.get(video);
        return original != null
                ? original.task()
                : CvatTask.of(
                        video,
                        provider.findStoredSize(video).or(() -> provider.findSize(video)),
                        provider.findFrameCount(video));
    }

    private void addMetadata(XmlElement meta, CvatTask task, Collection<XmlElement> labels) {
        String source = provider.getFileName(task.video());
        XmlElement element = meta.addChild(task.coversVideo() || task.endFrame() == 0 ? "task" : "job");
        element.addChild("id", "1");
        element.addChild("name", source);
        element.addChild("mode", "interpolation");
        element.addChild("start_frame", Integer.toString(task.startFrame()));
        if (task.endFrame() > 0) {
            element.addChild(
                    "size", Integer.toString(Math.ceilDiv(task.endFrame() - task.startFrame(), task.frameStep())));
            element.addChild("stop_frame", Integer.toString(task.endFrame() - 1));
        }
        element.addChild("frame_filter", task.frameStep() > 1 ? "step=" + task.frameStep() : "");
        element.addChild("labels").children().addAll(labels);
        task.size().ifPresent(size -> {
            XmlElement originalSize = element.addChild("original_size");
            originalSize.addChild("width", Integer.toString(size.width()));
            originalSize.addChild("height", Integer.toString(size.height()));
        });
        element.addChild("source", source);
    }

    private static Path getDirectory(Path file) {
        return file.resolveSibling(getBaseName(file));
    }

    private static String getBaseName(Path file) {
        return String.valueOf(file.getFileName()).replaceFirst("(?<=.)\\.[^.]*$", "");
    }
}
