package org.fewclicks.api;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.Event;
import org.fewclicks.annotation.Instance;
import org.fewclicks.detection.ActionDetector;
import org.fewclicks.detection.CalibrationFitter;
import org.fewclicks.detection.TrainingVideo;
import org.fewclicks.detection.WeakAnnotation;
import org.fewclicks.evaluation.Evaluation;
import org.fewclicks.evaluation.EventEvaluation;
import org.fewclicks.evaluation.EventMatcher;
import org.fewclicks.evaluation.EventTruth;
import org.fewclicks.geometry.FrameInterval;

/** The detections of models on footage that they were not trained on, and what follows from them. */
final class CrossValidation {
    /** @param detections with raw scores; those whose middle is in {@code part} */
    record HeldOutDetections(FoldSplitter.HeldOutPart part, List<Detection> detections) {
        String getVideoName() {
            return part.video().video().name();
        }
    }

    private final List<HeldOutDetections> results;
    private final List<EventTruth> truth;
    private final Map<String, EventEvaluation.ScoredFootage> footageByVideo = new HashMap<>();
    private final boolean isLimitedToReviewed;

    /** @param isLimitedToReviewed whether unlabeled instances may remain outside the reviewed frames */
    CrossValidation(List<HeldOutDetections> results, boolean isLimitedToReviewed) {
        this.results = results;
        this.isLimitedToReviewed = isLimitedToReviewed;
        truth = results.stream()
                .flatMap(result -> result.part.listAnnotations().stream()
                        .map(annotation -> toEventTruth(result.getVideoName(), annotation)))
                .toList();
        results.stream()
                .collect(Collectors.groupingBy(HeldOutDetections::getVideoName))
                .forEach((name, parts) -> footageByVideo.put(
                        name,
                        new EventEvaluation.ScoredFootage(
                                FrameInterval.mergeOverlapping(parts.stream()
                                        .flatMap(result -> listScoredFrames(result.part).stream())
                                        .toList()),
                                parts.getFirst().part.video().video().readFrameRate())));
    }

    /** Returns {@code detector} with its scores calibrated, and its thresholds chosen, on the held-out events. */
    ActionDetector calibrate(ActionDetector detector) {
        List<Event> events = results.stream()
                .flatMap(result -> detector.selectEvents(result.detections, OptionalDouble.of(0)).stream())
                .toList();
        BitSet correctEvents = EventMatcher.findCorrectEvents(
                events, truth, video -> getFootage(video).frameRate());
        List<CalibrationFitter.HeldOutEvent> examples = IntStream.range(0, events.size())
                .filter(i -> getFootage(events.get(i).video()).contains(events.get(i)))
                .mapToObj(i -> new CalibrationFitter.HeldOutEvent(
                        events.get(i).label(), events.get(i).score(), correctEvents.get(i)))
                .toList();
        Map<String, Long> instanceCounts = new HashMap<>();
        detector.getLabels().forEach(label -> instanceCounts.put(label, 0L));
        truth.stream()
                .filter(instance -> FrameInterval.findContaining(
                                getFootage(instance.video()).frames(),
                                instance.frames().getMiddleFrame())
                        .isPresent())
                .forEach(instance -> instanceCounts.computeIfPresent(instance.label(), (_, count) -> count + 1));
        return detector.withCalibrations(CalibrationFitter.fit(examples, instanceCounts));
    }

    /** The quality of the held-out detections under the calibration and the thresholds of {@code detector}. */
    Fewclicks.Quality evaluate(ActionDetector detector, boolean isActorDetectorShared) {
        List<List<Detection>> detections = results.stream()
                .map(result -> detector.calibrateScores(result.detections))
                .toList();
        List<Event> events = detections.stream()
                .flatMap(part -> detector.selectEvents(part, OptionalDouble.empty()).stream())
                .toList();
        boolean isBoxed = !isLimitedToReviewed
                && results.stream()
                        .flatMap(result -> result.part.listAnnotations().stream())
                        .allMatch(WeakAnnotation::hasCompleteBoxes);
        List<Instance> tubes = new ArrayList<>();
        for (HeldOutDetections result : isBoxed ? results : List.<HeldOutDetections>of()) {
            result.part
                    .listAnnotations()
                    .forEach(annotation -> tubes.add(new Instance(
                            result.getVideoName(),
                            annotation.label(),
                            Integer.toString(tubes.size()),
                            annotation.boxes().orElseThrow())));
        }
        List<String> videos =
                results.stream().map(HeldOutDetections::getVideoName).distinct().toList();
        return new Fewclicks.Quality(
                videos.size(),
                new Evaluation(
                        videos, tubes, detections.stream().flatMap(List::stream).toList()),
                isBoxed,
                EventEvaluation.of(events, truth, footageByVideo),
                results.stream().anyMatch(result -> !result.part.isWholeVideo()),
                isLimitedToReviewed,
                isActorDetectorShared);
    }

    private EventEvaluation.ScoredFootage getFootage(String video) {
        return Objects.requireNonNull(footageByVideo.get(video));
    }

    private List<FrameInterval> listScoredFrames(FoldSplitter.HeldOutPart part) {
        TrainingVideo.Background background = part.video().background();
        return (isLimitedToReviewed ? background.reviewedFrames() : background.presumedFrames())
                .stream()
                        .filter(part.frames()::overlaps)
                        .map(part.frames()::intersect)
                        .toList();
    }

    private static EventTruth toEventTruth(String video, WeakAnnotation annotation) {
        return new EventTruth(
                video,
                annotation.label(),
                annotation.getKnownFrames(),
                annotation.extent().isPresent() ? List.of() : annotation.points());
    }
}
