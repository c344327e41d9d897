package org.fewclicks.api;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.Event;
import org.fewclicks.annotation.format.AnnotationExporter;
import org.fewclicks.annotation.format.AnnotationFormat;
import org.fewclicks.annotation.format.AnnotationFormats;
import org.fewclicks.annotation.format.CsvFiles;
import org.fewclicks.annotation.format.EventFiles;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.FileKind;
import org.fewclicks.base.OutputGuard;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.PrecomputedPersonDetections;
import org.fewclicks.dataset.VideoCollection;
import org.fewclicks.detection.ActionDetector;
import org.fewclicks.detection.DetectionVideoRenderer;
import org.fewclicks.detection.EventClipExporter;
import org.fewclicks.geometry.TubeSimplifier;
import org.fewclicks.video.Video;

/** Applies a model to a user's videos, and writes the outputs that the options name. */
final class DetectionPipeline {
    /** The boxes of an export for review have at least this IoU with the detected ones. */
    private static final double MIN_KEYFRAME_IOU = 0.7;

    private record VideoResult(Video video, List<Detection> detections, List<Event> events) {}

    private final VideoCollection collection;
    private final Optional<Path> detectionsFile;
    private final DetectOptions options;
    private final Cache cache;
    private final Consumer<String> warnings;
    private final OutputGuard guard;

    /** Checks the outputs. */
    DetectionPipeline(
            VideoCollection collection,
            Optional<Path> modelFile,
            Optional<Path> detectionsFile,
            DetectOptions options,
            Cache cache,
            Consumer<String> warnings) {
        this.collection = collection;
        this.detectionsFile = detectionsFile;
        this.options = options;
        this.cache = cache;
        this.warnings = warnings;
        guard = collection.createOutputGuard(
                Stream.concat(modelFile.stream(), options.persons().stream()).toList());
        detectionsFile.ifPresent(file -> guard.checkFile(file, FileKind.DETECTIONS));
        options.events().ifPresent(file -> {
            guard.checkFile(file, FileKind.EVENTS);
            if (!getFormat(file).equals(AnnotationFormats.CSV)) {
                throw new BadInputException(
                        file, "--events writes CSV; for CVAT or Label Studio, give this name to --out");
            }
            if (detectionsFile.map(DetectionPipeline::normalizePath).equals(Optional.of(normalizePath(file)))) {
                throw new BadInputException(file, "is named by both --out and --events; give each its own file");
            }
        });
        options.draw()
                .ifPresent(directory -> DetectionVideoRenderer.checkOutput(
                        guard, directory, collection.getMetadataProvider().getNames()));
        options.clips().ifPresent(directory -> guard.checkRenderings(directory, List.of()));
    }

    /** @param modelName for messages */
    DetectionResult run(ActionDetector detector, String modelName) {
        List<VideoResult> results = detectActions(detector, modelName);
        SortedMap<String, Double> thresholds = detector.getThresholds();
        thresholds.replaceAll((_, threshold) -> options.threshold().orElse(threshold));
        DetectionResult result = new DetectionResult(
                results.stream().flatMap(video -> video.detections.stream()).toList(),
                results.stream().flatMap(video -> video.events.stream()).toList(),
                thresholds);
        detectionsFile.ifPresent(file -> writeDetections(file, result));
        options.events()
                .ifPresent(
                        file -> EventFiles.write(file, result.events(), collection.getMetadataProvider()::getTimeline));
        options.clips()
                .map(directory -> new EventClipExporter(directory, guard, cache))
                .ifPresent(exporter -> collection.map(
                        "Cutting clips",
                        results,
                        VideoResult::video,
                        video -> exporter.writeClips(video.video, video.events)));
        options.draw()
                .ifPresent(directory -> collection.map(
                        "Drawing",
                        results,
                        VideoResult::video,
                        video -> DetectionVideoRenderer.write(
                                directory, video.video, video.events, detector.getLabels())));
        return result;
    }

    private List<VideoResult> detectActions(ActionDetector detector, String modelName) {
        if (detector.needsPersons() && options.persons().isEmpty()) {
            throw new BadInputException(
                    modelName + " was trained with person boxes, and needs them for these videos too: give --persons");
        }
        if (!detector.needsPersons() && options.persons().isPresent()) {
            warnings.accept(modelName + " was trained without person boxes, so it does not use them");
        }

        ActionDetector.InferenceContext context = new ActionDetector.InferenceContext(
                options.persons()
                        .filter(_ -> detector.needsPersons())
                        .map(file -> PrecomputedPersonDetections.read(file, collection.openAll())),
                Math.min(
                        options.leastScore(),
                        options.threshold()
                                .orElse(Collections.min(detector.getThresholds().values()))),
                cache,
                false);
        return collection.mapFiles("Detecting", file -> {
            List<Detection> detections = detector.detect(file, context);
            return new VideoResult(
                    file.open(cache),
                    detections.stream()
                            .filter(detection -> detection.score() >= options.leastScore())
                            .toList(),
                    detector.selectEvents(detections, options.threshold()));
        });
    }

    /** A labeling tool gets only the events, with few keyframes, since a person has to review each. */
    private void writeDetections(Path file, DetectionResult result) {
        AnnotationFormat format = getFormat(file);
        if (format.equals(AnnotationFormats.CSV)) {
            CsvFiles.writeDetections(file, result.detections());
            return;
        }
        List<Detection> detections = result.events().stream()
                .map(event -> Detection.of(
                        event.video(),
                        event.label(),
                        event.track(),
                        TubeSimplifier.simplify(event.tube().orElseThrow(), MIN_KEYFRAME_IOU),
                        event.score()))
                .toList();
        guard.writeAll(() -> AnnotationExporter.write(
                        file,
                        format,
                        AnnotationSet.of(List.of(), List.of(), detections),
                        collection.getMetadataProvider()))
                .forEach(warnings);
    }

    private static AnnotationFormat getFormat(Path file) {
        return AnnotationFormats.findByExtension(file).orElse(AnnotationFormats.CSV);
    }

    private static Path normalizePath(Path file) {
        return file.toAbsolutePath().normalize();
    }
}
