package org.fewclicks.annotation.format;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.fewclicks.annotation.NameNormalizer;
import org.fewclicks.annotation.VideoMetadataProvider;

/**
 * A task as the user exported it. Importing a file replaces a task's annotations, so {@code suggest} copies these
 * elements, with the shapes and attributes that the annotation model lacks.
 *
 * @param tracks with the frame numbers of a task export, and without the marker of an earlier suggestion
 */
record CvatOriginalTask(CvatTask task, List<XmlElement> labels, List<XmlElement> tracks) {
    /** The tasks of the CVAT file {@code file}; empty if it has images, which cannot be copied into a video task. */
    static Optional<List<CvatOriginalTask>> read(Path file, VideoMetadataProvider provider) {
        CvatReader reader = new CvatReader(file, provider);
        CvatMetadata metadata = reader.getMetadata();
        Map<CvatTask, List<XmlElement>> tracksByTask = new HashMap<>();
        try {
            reader.read(track -> {
                if (!track.findAttribute("label").equals(Optional.of(NameNormalizer.MARKER_LABEL))) {
                    CvatTask task = metadata.findTask(track);
                    closeLastShape(track, task, metadata);
                    subtractFrameOffset(track, task, metadata);
                    tracksByTask
                            .computeIfAbsent(task, _ -> new ArrayList<>())
                            .add(track.remove("task_id").remove("subset"));
                }
            });
        } catch (IOException exception) {
            throw new UncheckedIOException("cannot read " + file, exception);
        }
        return reader.hasImages()
                ? Optional.empty()
                : Optional.of(reader.getVideoTasks().stream()
                        .map(task -> new CvatOriginalTask(
                                task, metadata.getLabelElements(), tracksByTask.getOrDefault(task, List.of())))
                        .toList());
    }

    /** An import would hold a last shape that the export left unclosed to the end of the task. */
    private static void closeLastShape(XmlElement track, CvatTask task, CvatMetadata metadata) {
        track.children().stream()
                .filter(shape -> shape.findAttribute("frame").isPresent())
                .max(Comparator.comparingInt(shape -> metadata.parseFrame(shape, task)))
                .filter(last -> !last.findAttribute("outside").orElse("0").matches("(?i)1|true")
                        && task.hasFrameAfter(metadata.parseFrame(last, task))
                        && !metadata.isLastShapeHeld(track, task))
                .ifPresent(last -> track.children()
                        .add(last.copy()
                                .set("frame", metadata.parseFrame(last, task) + task.frameOffset() + task.frameStep())
                                .set("keyframe", 1)
                                .set("outside", 1)));
    }

    private static void subtractFrameOffset(XmlElement track, CvatTask task, CvatMetadata metadata) {
        track.children().stream()
                .filter(shape -> shape.findAttribute("frame").isPresent())
                .forEach(shape -> shape.set("frame", metadata.parseFrame(shape, task)));
    }
}
