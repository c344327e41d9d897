package org.fewclicks.detection;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.fewclicks.geometry.FrameInterval;

/** Finds the track of an annotation's actor. */
final class AnnotationMatcher {
    /** The {@link WeakAnnotation#computeMatchScore} that a tube must exceed to be the annotated actor. */
    static final double MIN_MATCH_SCORE = 0.1;

    /** The weight of a track's score, relative to its match score, when matching tracks are ranked. */
    private static final double TRACK_SCORE_WEIGHT = 0.3;

    private AnnotationMatcher() {}

    /**
     * The matching tracks, best first. Each is disjoint in time from the better ones, as after a cut. A time range
     * without a point matches by the track's score and the fraction of the range that it covers.
     */
    static List<ActorTrack> selectMatchingTracks(WeakAnnotation annotation, List<ActorTrack> tracks) {
        FrameInterval frames = annotation.getKnownFrames();
        ToDoubleFunction<ActorTrack> matchScore = track -> annotation.points().isEmpty()
                ? Math.sqrt(track.getScore()) * frames.countCommonFrames(track.getFrames()) / frames.getFrameCount()
                : annotation.computeMatchScore(track.tube());
        List<ActorTrack> selected = new ArrayList<>();
        tracks.stream()
                .filter(track ->
                        track.getFrames().overlaps(frames) && matchScore.applyAsDouble(track) > MIN_MATCH_SCORE)
                .sorted(Comparator.comparingDouble(
                        track -> -matchScore.applyAsDouble(track) - TRACK_SCORE_WEIGHT * track.getScore()))
                .forEachOrdered(track -> {
                    if (selected.stream().noneMatch(other -> other.getFrames().overlaps(track.getFrames()))) {
                        selected.add(track);
                    }
                });
        return selected;
    }
}
