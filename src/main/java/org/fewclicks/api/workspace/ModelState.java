package org.fewclicks.api.workspace;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.api.DetectionResult;
import org.fewclicks.api.TrainedModel;
import org.fewclicks.video.Video;

/**
 * The model that a workspace shows, and what it has found so far. Immutable.
 *
 * @param labels what it was trained on; empty if it was read from a file
 * @param actorLabels the same for its actor detector, which a quick training does not update
 * @param previous the report of the latest model that had other labels
 * @param analyzedVideos the videos that {@code result} covers
 */
record ModelState(
        TrainedModel model,
        Optional<AnnotationSet> labels,
        Optional<AnnotationSet> actorLabels,
        ValidationReport report,
        Optional<ValidationReport> previous,
        List<Video> analyzedVideos,
        DetectionResult result) {

    /** The state of a {@code model} that replaces {@code replaced}, before any detection. */
    static ModelState of(
            TrainedModel model,
            Optional<AnnotationSet> labels,
            Optional<AnnotationSet> actorLabels,
            Optional<ModelState> replaced) {
        return new ModelState(
                model,
                labels,
                actorLabels,
                ValidationReport.of(model.getSummary(), labels.map(LabelDiff::countEntries)),
                replaced.flatMap(state -> state.labels.equals(labels) ? state.previous : Optional.of(state.report)),
                List.of(),
                new DetectionResult(List.of(), List.of(), model.getSummary().thresholds()));
    }

    ModelState addResult(List<Video> videos, DetectionResult added) {
        return new ModelState(
                model,
                labels,
                actorLabels,
                report,
                previous,
                concat(analyzedVideos, videos),
                new DetectionResult(
                        concat(result.detections(), added.detections()),
                        concat(result.events(), added.events()),
                        result.thresholds()));
    }

    private static <T> List<T> concat(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
