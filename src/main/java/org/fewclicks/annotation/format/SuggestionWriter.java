package org.fewclicks.annotation.format;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.Event;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.NameNormalizer;
import org.fewclicks.annotation.ReviewItem;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.annotation.VideoProperties;
import org.fewclicks.base.BadInputException;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Tube;

/**
 * Writes the frames to label. CVAT and Label Studio have no list of frames to visit, so there the frames are the
 * keyframes of a marker track, between which both tools can jump.
 *
 * @param labelFiles the labels so far, which a task includes because it replaces what the tool had
 * @param labelReader returns the validated, joined labels of some of {@code labelFiles}
 */
public record SuggestionWriter(
        VideoMetadataProvider provider, List<Path> labelFiles, Function<List<Path>, AnnotationSet> labelReader) {
    /** The side of the marker, in the top left corner, as a fraction of the frame's side. */
    private static final double MARKER_SIZE = 0.05;

    private static final List<String> QUEUE_ITEM_COLUMNS =
            List.of("video", "frame", "utility", "start_frame", "end_frame");
    private static final List<String> QUEUE_EVENT_COLUMNS = List.of("label", "score", "x1", "y1", "x2", "y2");

    /** A frame to label. */
    public record Suggestion(String video, int frame, double utility) {}

    /** Throws if {@code file} has an unknown extension, or if its format would lose part of the labels. */
    public void checkOutput(Path file) {
        AnnotationWriter format = getFormat(file);
        if (format.equals(AnnotationFormats.CSV)) {
            return;
        }
        AnnotationExporter.checkCapabilities(file, format, labelReader.apply(labelFiles));
        Set<Path> copiedFiles =
                format.equals(AnnotationFormats.CVAT) ? readOriginalTasks().keySet() : Set.of();
        for (Path labelFile : labelFiles) {
            if (AnnotationFormats.detect(labelFile).equals(format) && !copiedFiles.contains(labelFile)) {
                labelReader.apply(List.of(labelFile)).warnings().stream()
                        .filter(warning -> warning.startsWith("dropped"))
                        .findFirst()
                        .ifPresent(loss -> {
                            throw new BadInputException(
                                    file,
                                    "would lack part of " + labelFile + " (" + loss + "); write a .csv list instead");
                        });
            }
        }
    }

    /** Writes {@code suggestions}, which are in ascending order of frame within each video, and returns the warnings. */
    public List<String> write(Path file, List<Suggestion> suggestions) {
        AnnotationWriter format = getFormat(file);
        if (format.equals(AnnotationFormats.CSV)) {
            CsvFileWriter.write(file, List.of("video", "frame", "utility"), table -> {
                for (Suggestion suggestion : suggestions) {
                    table.startRow(suggestion.video(), suggestion.frame())
                            .writeRounded(suggestion.utility())
                            .endRow();
                }
            });
            return List.of();
        }
        if (!format.equals(AnnotationFormats.CVAT)) {
            return AnnotationExporter.write(
                    file, format, addMarkers(labelReader.apply(labelFiles), suggestions, Map.of()), provider);
        }
        Map<Path, List<CvatOriginalTask>> originalsByFile = readOriginalTasks();
        Map<String, CvatOriginalTask> originals = new HashMap<>();
        originalsByFile
                .values()
                .forEach(tasks ->
                        tasks.forEach(original -> originals.put(original.task().video(), original)));
        AnnotationSet otherLabels = labelReader.apply(labelFiles.stream()
                .filter(path -> !originalsByFile.containsKey(path))
                .toList());
        AnnotationSet annotations = addMarkers(otherLabels, suggestions, originals);
        WarningCollector warnings = new WarningCollector();
        new CvatWriter(provider, warnings, originals).write(file, annotations);
        return warnings.toMessages();
    }

    /** Writes a review queue. A CSV file has its items in order, and a task has a marker on the middle frame of each. */
    public List<String> writeQueue(Path file, List<ReviewItem> queue) {
        if (!getFormat(file).equals(AnnotationFormats.CSV)) {
            return write(
                    file,
                    queue.stream()
                            .map(item ->
                                    new Suggestion(item.video(), item.frames().getMiddleFrame(), item.utility()))
                            .toList());
        }
        CsvFileWriter.write(
                file,
                Stream.concat(QUEUE_ITEM_COLUMNS.stream(), QUEUE_EVENT_COLUMNS.stream())
                        .toList(),
                table -> {
                    for (ReviewItem item : queue) {
                        int frame = item.frames().getMiddleFrame();
                        table.startRow(item.video(), frame)
                                .writeRounded(
                                        item.utility(),
                                        item.frames().first(),
                                        item.frames().last());
                        if (item.event().isPresent()) {
                            Event event = item.event().get();
                            Box box = event.tube().orElseThrow().interpolateBox(frame);
                            table.writeText(event.label())
                                    .writeRounded(event.score(), box.x1(), box.y1(), box.x2(), box.y2());
                        } else {
                            for (String _ : QUEUE_EVENT_COLUMNS) {
                                table.writeTextOrBlank(null);
                            }
                        }
                        table.endRow();
                    }
                });
        return List.of();
    }

    private AnnotationSet addMarkers(
            AnnotationSet labels, List<Suggestion> suggestions, Map<String, CvatOriginalTask> originals) {
        Map<String, NavigableSet<Integer>> framesByVideo = new LinkedHashMap<>();
        suggestions.forEach(suggestion -> framesByVideo
                .computeIfAbsent(suggestion.video(), _ -> new TreeSet<>())
                .add(suggestion.frame()));
        List<AnnotatedTrack> tracks = new ArrayList<>(labels.tracks());
        framesByVideo.forEach((video, frames) -> {
            CvatTask task = Optional.ofNullable(originals.get(video))
                    .map(CvatOriginalTask::task)
                    .orElse(CvatTask.of(video, Optional.empty(), Optional.empty()));
            Box marker = provider.findSize(video).orElseThrow().toBox().scaled(MARKER_SIZE, MARKER_SIZE);
            Tube.Builder tube = new Tube.Builder();
            frames.stream().map(task::findNearestFrame).distinct().forEach(frame -> tube.add(frame, marker));
            tracks.add(AnnotatedTrack.fromSparseBoxes(
                    new Instance(video, NameNormalizer.MARKER_LABEL, NameNormalizer.MARKER_LABEL, tube.build())));
        });
        // All videos count, so that the output's path does not depend on which of them get a suggestion.
        Map<String, VideoProperties> videos = new LinkedHashMap<>();
        provider.getNames().forEach(video -> videos.put(video, VideoProperties.UNKNOWN));
        return labels.withTracks(tracks)
                .withVideos(videos)
                .withSplits(List.of())
                .withClasses(Stream.concat(labels.getAllClasses().stream(), Stream.of(NameNormalizer.MARKER_LABEL))
                        .toList());
    }

    /** The tasks of each label file that can be copied as they are. */
    private Map<Path, List<CvatOriginalTask>> readOriginalTasks() {
        Map<Path, List<CvatOriginalTask>> tasksByFile = new LinkedHashMap<>();
        for (Path labelFile : labelFiles) {
            if (AnnotationFormats.detect(labelFile).equals(AnnotationFormats.CVAT)) {
                List<Optional<List<CvatOriginalTask>>> parts = LabelFiles.listFiles(labelFile).stream()
                        .map(file -> CvatOriginalTask.read(file, provider))
                        .toList();
                if (parts.stream().allMatch(Optional::isPresent)) {
                    tasksByFile.put(
                            labelFile,
                            parts.stream()
                                    .flatMap(part -> part.orElseThrow().stream())
                                    .toList());
                }
            }
        }
        Set<String> otherVideos = labelReader
                .apply(labelFiles.stream()
                        .filter(path -> !tasksByFile.containsKey(path))
                        .toList())
                .withVideos(Map.of())
                .getVideoNames();
        Set<String> videos = new HashSet<>();
        tasksByFile.forEach((file, tasks) -> tasks.stream()
                .map(CvatOriginalTask::task)
                .forEach(task -> {
                    boolean fitsOtherLabels =
                            !otherVideos.contains(task.video()) || task.coversVideo() || task.endFrame() == 0;
                    if (!videos.add(task.video()) || !fitsOtherLabels) {
                        throw new BadInputException(
                                file,
                                "its task for video '" + task.video()
                                        + "' cannot hold that video's other labels, which are in"
                                        + " another task or for other frames; write a .csv list instead");
                    }
                }));
        return tasksByFile;
    }

    private static AnnotationWriter getFormat(Path file) {
        return switch (LabelFiles.getExtension(file)) {
            case "csv" -> AnnotationFormats.CSV;
            case "xml" -> AnnotationFormats.CVAT;
            case "json" -> AnnotationFormats.LABEL_STUDIO;
            default ->
                throw new BadInputException(
                        file, "end its name in .csv, in .xml for CVAT, or in .json for Label Studio");
        };
    }
}
