package org.fewclicks.annotation.format;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.ReviewedRange;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.geometry.FrameInterval;

/** Encodes reviewed ranges and rejections as tracks with reserved labels, for tools that only have labeled shapes. */
final class ReservedLabels {
    private static final String REJECTED_PREFIX = "fewclicks-rejected:";
    private static final Pattern RANGE_LABEL = Pattern.compile("fewclicks-(reviewed|empty)(?::(.+))?", Pattern.DOTALL);
    private static final String WHOLE_VIDEO_ID = "whole-video";

    private ReservedLabels() {}

    static AnnotationSet encode(AnnotationSet annotations, VideoMetadataProvider provider) {
        List<AnnotatedTrack> tracks = new ArrayList<>(annotations.tracks());
        annotations
                .rejections()
                .forEach(track ->
                        tracks.add(track.withNames(track.video(), REJECTED_PREFIX + track.label(), track.id())));
        for (ReviewedRange range : annotations.reviewedRanges()) {
            String label = (range.status() == ReviewedRange.Status.EMPTY ? "fewclicks-empty" : "fewclicks-reviewed")
                    + range.label().map(name -> ":" + name).orElse("");
            String id = range.frames().isPresent() ? Integer.toString(tracks.size()) : WHOLE_VIDEO_ID;
            FrameInterval frames = range.frames()
                    .orElseGet(() -> new FrameInterval(
                            0,
                            Math.max(0, provider.findFrameCount(range.video()).orElse(1) - 1)));
            tracks.add(AnnotatedTrack.of(range.video(), label, id).withExtent(List.of(frames)));
        }
        return annotations
                .withClasses(annotations.getAllClasses())
                .withTracks(tracks)
                .withRejections(List.of())
                .withReviewedRanges(List.of());
    }

    static AnnotationSet decode(AnnotationSet annotations) {
        List<AnnotatedTrack> tracks = new ArrayList<>();
        List<AnnotatedTrack> rejections = new ArrayList<>();
        List<ReviewedRange> ranges = new ArrayList<>(annotations.reviewedRanges());
        for (AnnotatedTrack track : annotations.tracks()) {
            Matcher rangeLabel = RANGE_LABEL.matcher(track.label());
            if (rangeLabel.matches()) {
                listFrames(track)
                        .forEach(frames -> ranges.add(new ReviewedRange(
                                track.video(),
                                Optional.of(frames).filter(_ -> !track.id().equals(WHOLE_VIDEO_ID)),
                                Optional.ofNullable(rangeLabel.group(2)),
                                rangeLabel.group(1).equals("empty")
                                        ? ReviewedRange.Status.EMPTY
                                        : ReviewedRange.Status.REVIEWED)));
            } else if (track.label().startsWith(REJECTED_PREFIX)) {
                rejections.add(
                        track.withNames(track.video(), track.label().substring(REJECTED_PREFIX.length()), track.id()));
            } else {
                tracks.add(track);
            }
        }
        return annotations
                .withTracks(tracks)
                .withRejections(rejections)
                .withReviewedRanges(ranges)
                .withClasses(annotations.classes().stream()
                        .filter(label -> !label.startsWith(REJECTED_PREFIX)
                                && !RANGE_LABEL.matcher(label).matches())
                        .toList());
    }

    /** A range may also be marked by any box track, since CVAT's video export omits tags. */
    private static List<FrameInterval> listFrames(AnnotatedTrack track) {
        return track.extent().isEmpty()
                ? track.boxes()
                        .map(boxes -> FrameInterval.findRuns(boxes.getTube()))
                        .orElse(List.of())
                : track.extent();
    }
}
