package org.fewclicks.evaluation;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.Event;
import org.fewclicks.annotation.ReviewedRange;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.geometry.FrameInterval;

/** Evaluates events against a file of labels of any kind: clicks, time ranges or boxes. */
public record EventScorer(AnnotationSet truth, VideoMetadataProvider provider, Consumer<String> warnings) {
    /**
     * Scores {@code selectedVideos}, or else all videos of the provider, or else those of the truth and the events. If the truth marks
     * anything as reviewed, false alarms are counted only in reviewed and empty ranges.
     */
    public EventEvaluation evaluate(List<Event> events, Optional<Set<String>> selectedVideos) {
        Set<String> eventVideos = events.stream().map(Event::video).collect(Collectors.toCollection(TreeSet::new));
        Set<String> knownVideos = new TreeSet<>(truth.getVideoNames());
        knownVideos.addAll(provider.getNames());
        Set<String> eventLabels = events.stream().map(Event::label).collect(Collectors.toCollection(TreeSet::new));
        for (NameConsistencyCheck check : List.of(
                new NameConsistencyCheck("video", knownVideos, eventVideos),
                new NameConsistencyCheck("label", new TreeSet<>(truth.getAllClasses()), eventLabels))) {
            check.validate();
            check.describeUnknown(check.kind() + "s that only the events have").ifPresent(warnings);
        }
        knownVideos.addAll(eventVideos);
        Set<String> videos =
                selectedVideos.orElse(provider.getNames().isEmpty() ? knownVideos : Set.copyOf(provider.getNames()));
        NameConsistencyCheck.formatWarning(
                        "videos that are not scored", NameConsistencyCheck.subtract(knownVideos, videos))
                .ifPresent(warnings);
        return EventEvaluation.of(
                events.stream().filter(event -> videos.contains(event.video())).toList(),
                truth.tracks().stream()
                        .filter(track -> videos.contains(track.video()))
                        .flatMap(track -> EventTruth.of(track).stream())
                        .toList(),
                findFootage(videos));
    }

    /** Empty unless the length and the frame rate of every video are known. */
    private Map<String, EventEvaluation.ScoredFootage> findFootage(Set<String> videos) {
        VideoMetadataProvider metadata = provider.withFallback(truth);
        metadata.preload(videos);
        boolean hasReviews =
                truth.reviewedRanges().stream().anyMatch(range -> range.status() == ReviewedRange.Status.REVIEWED);
        Set<String> usedClasses = truth.getUsedClasses();
        Map<String, AnnotationSet> groups = truth.groupByVideo();
        Map<String, EventEvaluation.ScoredFootage> footageByVideo = new HashMap<>();
        for (String video : videos) {
            Optional<Integer> frameCount = metadata.findFrameCount(video);
            if (frameCount.isEmpty()) {
                warnings.accept(
                        "the length of video '" + video + "' is unknown, so false alarms per minute are not computed"
                                + (hasReviews ? " and review marks are ignored" : "") + "; give --videos");
                return Map.of();
            }
            footageByVideo.put(
                    video,
                    new EventEvaluation.ScoredFootage(
                            hasReviews
                                    ? ReviewedRange.findReviewedFrames(
                                            groups.getOrDefault(video, AnnotationSet.EMPTY)
                                                    .reviewedRanges(),
                                            usedClasses,
                                            frameCount.get())
                                    : List.of(new FrameInterval(0, frameCount.get() - 1)),
                            metadata.getTimeline(video).getFrameRate()));
        }
        return Map.copyOf(footageByVideo);
    }
}
