package org.fewclicks.annotation.format;

import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.AnnotationSetValidator;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.ForwardingMetadataProvider;
import org.fewclicks.annotation.GroundTruth;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.base.BadInputException;

/** Ground truth and detections, validated and in the same units. */
public record EvaluationFiles(GroundTruth truth, List<Detection> detections) {
    /**
     * Reads both files. Each message to {@code warnings} starts with the name of its file.
     *
     * @param splitNumber the split of the truth that the detections were made for, if the user named one
     */
    public static EvaluationFiles read(
            TruthFile source, OptionalInt splitNumber, Path detectionsFile, Consumer<String> warnings) {
        Path truthFile = source.getPath();
        GroundTruth truth = GroundTruthReader.read(source, warning -> warnings.accept(truthFile + ": " + warning));
        AnnotationSet detected = readDetections(
                detectionsFile,
                new TruthReference(truthFile, splitNumber),
                createDetectionProvider(source.getProvider(), truth.annotations()),
                warning -> warnings.accept(detectionsFile + ": " + warning));
        if (detected.detections().isEmpty() || (hasAvaUnits(truth.annotations()) && hasAvaUnits(detected))) {
            return new EvaluationFiles(truth, detected.detections());
        }
        return new EvaluationFiles(
                requirePixelsAndFrames(truthFile, truth),
                requirePixelsAndFrames(detectionsFile, detected).detections());
    }

    /** Reads the product's CSV file of detections, in the pixels and frames of the videos that {@code provider} knows. */
    public static List<Detection> readCsvDetections(Path file, VideoMetadataProvider provider) {
        AnnotationFormat format = AnnotationFormats.detect(file);
        if (!format.equals(AnnotationFormats.CSV)) {
            throw new BadInputException(
                    file, "is in the format " + format.getName() + "; change it to CSV with 'fewclicks convert'");
        }
        return requirePixelsAndFrames(
                        file, readDetections(file, new TruthReference(file, OptionalInt.empty()), provider, _ -> {}))
                .detections();
    }

    public static GroundTruth requirePixelsAndFrames(Path file, GroundTruth truth) {
        return new GroundTruth(requirePixelsAndFrames(file, truth.annotations()), truth.ignoredRegions());
    }

    static AnnotationSet requirePixelsAndFrames(Path file, AnnotationSet annotations) {
        return AnnotationSetValidator.requirePixels(file, AnnotationSetValidator.requireFrames(file, annotations));
    }

    /** In a file without detections, the tracks are taken as detections. */
    static AnnotationSet readDetections(
            Path file, TruthReference reference, VideoMetadataProvider provider, Consumer<String> warnings) {
        AnnotationFormat format = AnnotationFormats.detect(file);
        if (format.equals(AnnotationFormats.CSV) && CsvHeader.isBlank(file)) {
            return AnnotationSet.EMPTY;
        }
        if (EventFiles.holdsEvents(file)) {
            throw new BadInputException(
                    file,
                    "holds events, which have no boxes; score the file of detect --out, or use the event metrics");
        }
        AnnotationSet annotations = LabelFiles.read(file, reference.adaptFormat(format), provider);
        annotations.warnings().forEach(warnings);
        if (!annotations.detections().isEmpty() || annotations.tracks().isEmpty()) {
            return annotations.withTracks(List.of());
        }
        List<Detection> detections = annotations.tracks().stream()
                .flatMap(track -> track.toDetection().stream())
                .toList();
        if (detections.isEmpty()) {
            throw new BadInputException(file, "has only points or time ranges, but detections must be boxes");
        }
        if (format.equals(AnnotationFormats.CSV)) {
            // A table without scores is more likely the truth, given in the wrong position.
            CsvCursor.open(file, List.of("score")).close();
        } else if (detections.stream().allMatch(detection -> detection.score() == 1)) {
            warnings.accept("tubes without a score, given the score 1: " + detections.size());
        }
        return annotations.withTracks(List.of()).withDetections(detections);
    }

    /** Also true for a table that holds AVA's seconds and fractions without declaring them. */
    private static boolean hasAvaUnits(AnnotationSet annotations) {
        return annotations.videos().values().stream()
                        .allMatch(video -> video.clockRate().orElse(1.0) == 1)
                && Stream.concat(
                                annotations.getBoxes().stream(),
                                annotations.detections().stream().map(Detection::instance))
                        .map(instance -> instance.tube().box(0))
                        .allMatch(box -> Math.max(box.x2(), box.y2()) < AvaCsv.MAX_FRACTION);
    }

    /** Completes {@code provider} with the truth's video names and properties. */
    private static VideoMetadataProvider createDetectionProvider(VideoMetadataProvider provider, AnnotationSet truth) {
        Set<String> truthVideos = truth.getVideoNames();
        return new ForwardingMetadataProvider(provider.withFallback(truth)) {
            @Override
            public Collection<String> getNames() {
                return provider.getNames().isEmpty() ? truthVideos : provider.getNames();
            }
        };
    }
}
