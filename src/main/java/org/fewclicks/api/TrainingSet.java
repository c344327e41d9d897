package org.fewclicks.api;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.base.BadInputException;
import org.fewclicks.dataset.AnnotatedVideo;
import org.fewclicks.detection.TrainingVideo;

/**
 * The labels of one training.
 *
 * @param labels all classes
 * @param isLimitedToReviewed whether unlabeled instances may remain outside the reviewed frames
 */
record TrainingSet(List<TrainingVideo> videos, Set<String> labels, boolean isLimitedToReviewed) {
    /** @param videos converted from {@code annotatedVideos} */
    static TrainingSet of(List<AnnotatedVideo> annotatedVideos, List<TrainingVideo> videos) {
        return new TrainingSet(
                videos,
                listLabels(annotatedVideos),
                annotatedVideos.stream()
                        .anyMatch(video -> !video.tracks().isEmpty() && TrainingAnnotations.hasReviewMarks(video)));
    }

    /** The classes that have an instance, of which there must be one. */
    static Set<String> listLabels(List<AnnotatedVideo> videos) {
        Set<String> labels = videos.stream()
                .flatMap(video -> video.tracks().stream())
                .map(AnnotatedTrack::label)
                .collect(Collectors.toCollection(TreeSet::new));
        if (labels.isEmpty()) {
            throw new BadInputException("the labels contain no point, box or time range, only review marks");
        }
        return labels;
    }
}
