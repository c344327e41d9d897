package org.fewclicks.dataset;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.ReviewedRange;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.video.Video;

/** One of a user's videos with its annotations, which are validated and in its pixels and frames. */
public record AnnotatedVideo(
        Video video, List<AnnotatedTrack> tracks, List<AnnotatedTrack> rejections, List<ReviewedRange> reviewedRanges) {
    /** A video with the annotations of {@code annotations}, which must all be of this video. */
    public static AnnotatedVideo of(Video video, AnnotationSet annotations) {
        return new AnnotatedVideo(video, annotations.tracks(), annotations.rejections(), annotations.reviewedRanges());
    }

    /** Each of {@code videos} with its part of {@code annotations}, which are valid and in its pixels and frames. */
    public static List<AnnotatedVideo> listAll(List<Video> videos, AnnotationSet annotations) {
        Map<String, AnnotationSet> annotationsByVideo = annotations.groupByVideo();
        return videos.stream()
                .map(video -> of(video, annotationsByVideo.getOrDefault(video.name(), AnnotationSet.EMPTY)))
                .toList();
    }

    /** Whether it has no label, no rejection and no review mark. */
    public boolean isUnlabeled() {
        return tracks.isEmpty() && rejections.isEmpty() && reviewedRanges.isEmpty();
    }

    /** The annotations of all {@code videos}. */
    public static AnnotationSet toAnnotationSet(List<AnnotatedVideo> videos) {
        return AnnotationSet.EMPTY
                .withTracks(
                        videos.stream().flatMap(video -> video.tracks.stream()).toList())
                .withRejections(videos.stream()
                        .flatMap(video -> video.rejections.stream())
                        .toList())
                .withReviewedRanges(videos.stream()
                        .flatMap(video -> video.reviewedRanges.stream())
                        .toList());
    }

    /** The intervals that are marked as containing no instance of {@code label}, or of any class if it is empty. */
    public List<FrameInterval> findEmptyRanges(Optional<String> label) {
        return FrameInterval.mergeOverlapping(reviewedRanges.stream()
                .filter(range -> range.status() == ReviewedRange.Status.EMPTY
                        && (range.label().isEmpty() || range.label().equals(label)))
                .map(range -> range.frames().orElse(new FrameInterval(0, video.frameCount() - 1)))
                .toList());
    }
}
