package org.fewclicks.annotation.format;

import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.TrackBoxes;
import org.fewclicks.annotation.VideoProperties;
import org.fewclicks.geometry.FrameInterval;

/**
 * A part of the annotation model that a format can hold. Writing an essential part to a format that lacks it is
 * refused. Any other is metadata, whose loss is reported.
 */
public enum Capability {
    BOXES(true, "labeled boxes", set -> countTracks(set, track -> track.boxes().isPresent())),
    POINTS(true, "points", set -> countTracks(set, track -> !track.points().isEmpty())),
    TIME_RANGES(true, "time ranges without a box", set -> countTracks(set, AnnotatedTrack::isTimeRangeOnly)),
    DETECTIONS(true, "detections", set -> set.detections().size()),
    LABELS_WITH_DETECTIONS(
            true,
            "detections together with labels",
            set -> set.tracks().isEmpty() ? 0 : set.detections().size()),
    REJECTIONS(true, "rejected detections", set -> set.rejections().size()),
    REVIEWED_RANGES(
            true, "reviewed or empty ranges", set -> set.reviewedRanges().size()),

    /** Which boxes are drawn, interpolated or model-labeled. A format without it exports all of them for training. */
    BOX_SOURCES(
            false,
            "which boxes of a track were drawn",
            set -> countTracks(
                    set, track -> !track.boxes().map(TrackBoxes::isAllDrawn).orElse(true))),

    /** Whether and where a track starts and ends, apart from the frames that have a box. */
    EXTENTS(false, "start and end of sparsely labeled tracks", set -> countTracks(set, Capability::hasBoxlessExtent)),

    /** The id of each track. A format without it may still link boxes into tracks, under other ids. */
    TRACK_IDS(false, "track ids", _ -> 0),

    /** Which boxes belong to one track. */
    TRACKS(
            false,
            "links between the boxes of a track",
            set -> Stream.concat(
                            set.getBoxes().stream(), set.detections().stream().map(Detection::instance))
                    .filter(instance -> instance.tube().length() > 1)
                    .count()),

    SCORES(false, "scores of detections", set -> set.detections().size()),
    ACTORS(
            false,
            "links from actions to their actor",
            set -> countTracks(set, track -> track.actor().isPresent())),
    UNUSED_CLASSES(false, "unused classes", set -> set.getUnusedClasses().size()),
    SPLITS(false, "splits into training and test videos", set -> set.splits().size()),

    /** The writer accepts {@link VideoProperties.CoordinateUnit#FRACTIONS}; other writers get pixels. */
    FRACTIONAL_COORDINATES(false, "fractional coordinates", _ -> 0),

    /** The writer accepts a {@link VideoProperties#clockRate}; other writers get frame indices. */
    CLOCK_TIME(false, "times in seconds", _ -> 0);

    private final boolean essential;
    private final String description;

    @SuppressWarnings("ImmutableEnumChecker") // The functions are stateless.
    private final ToLongFunction<AnnotationSet> counter;

    Capability(boolean essential, String description, ToLongFunction<AnnotationSet> counter) {
        this.essential = essential;
        this.description = description;
        this.counter = counter;
    }

    public boolean isEssential() {
        return essential;
    }

    public String getDescription() {
        return description;
    }

    /** How many items of {@code annotations} need this capability. */
    public long countUses(AnnotationSet annotations) {
        return counter.applyAsLong(annotations);
    }

    private static long countTracks(AnnotationSet annotations, Predicate<AnnotatedTrack> predicate) {
        return annotations.tracks().stream().filter(predicate).count();
    }

    private static boolean hasBoxlessExtent(AnnotatedTrack track) {
        return !track.extent().isEmpty()
                && !track.isTimeRangeOnly()
                && !track.boxes()
                        .map(boxes -> FrameInterval.findRuns(boxes.getTube()).equals(track.extent()))
                        .orElse(false);
    }
}
