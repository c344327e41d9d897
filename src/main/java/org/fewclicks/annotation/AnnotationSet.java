package org.fewclicks.annotation;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.fewclicks.base.ExternalName;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;

/**
 * The content of an annotation file, in any format.
 *
 * @param tracks the labels; at most one track for each video, label and id
 * @param detections a model's predictions, which nobody has reviewed
 * @param rejections detections that a person marked as wrong
 * @param classes the declared class names in the file's order, which may include unused ones and omit used ones
 * @param videos the properties and units of each video for which the file states any
 * @param warnings what the reader skipped or simplified, worded for the user
 */
public record AnnotationSet(
        List<AnnotatedTrack> tracks,
        List<Detection> detections,
        List<AnnotatedTrack> rejections,
        List<ReviewedRange> reviewedRanges,
        List<String> classes,
        Map<String, VideoProperties> videos,
        List<Split> splits,
        List<String> warnings) {
    public static final AnnotationSet EMPTY =
            new AnnotationSet(List.of(), List.of(), List.of(), List.of(), List.of(), Map.of(), List.of(), List.of());

    /** The names of the training videos and the test videos. */
    public record Split(List<String> train, List<String> test) {}

    /** The parts that {@link #select} can extract. */
    public enum Kind {
        @ExternalName("boxes")
        BOXES,
        @ExternalName("points")
        POINTS,
        @ExternalName("ranges")
        RANGES,
        @ExternalName("detections")
        DETECTIONS
    }

    /** Drawn boxes and points of unknown extent, and detections. */
    public static AnnotationSet of(List<Instance> boxes, List<PointInstance> points, List<Detection> detections) {
        return EMPTY.withTracks(TrackMerger.merge(Stream.concat(
                                boxes.stream().map(AnnotatedTrack::fromSparseBoxes),
                                points.stream().map(AnnotatedTrack::fromPoints))
                        .toList()))
                .withDetections(detections);
    }

    public AnnotationSet withTracks(List<AnnotatedTrack> tracks) {
        return new AnnotationSet(tracks, detections, rejections, reviewedRanges, classes, videos, splits, warnings);
    }

    public AnnotationSet withDetections(List<Detection> detections) {
        return new AnnotationSet(tracks, detections, rejections, reviewedRanges, classes, videos, splits, warnings);
    }

    public AnnotationSet withRejections(List<AnnotatedTrack> rejections) {
        return new AnnotationSet(tracks, detections, rejections, reviewedRanges, classes, videos, splits, warnings);
    }

    public AnnotationSet withReviewedRanges(List<ReviewedRange> reviewedRanges) {
        return new AnnotationSet(tracks, detections, rejections, reviewedRanges, classes, videos, splits, warnings);
    }

    public AnnotationSet withClasses(List<String> classes) {
        return new AnnotationSet(tracks, detections, rejections, reviewedRanges, classes, videos, splits, warnings);
    }

    public AnnotationSet withVideos(Map<String, VideoProperties> videos) {
        return new AnnotationSet(tracks, detections, rejections, reviewedRanges, classes, videos, splits, warnings);
    }

    public AnnotationSet withSplits(List<Split> splits) {
        return new AnnotationSet(tracks, detections, rejections, reviewedRanges, classes, videos, splits, warnings);
    }

    public AnnotationSet withWarnings(List<String> warnings) {
        return new AnnotationSet(tracks, detections, rejections, reviewedRanges, classes, videos, splits, warnings);
    }

    /** Each track's boxes, including interpolated and model-labeled ones. */
    public List<Instance> getBoxes() {
        return tracks.stream().flatMap(track -> track.toInstance().stream()).toList();
    }

    public List<PointInstance> getPoints() {
        return tracks.stream()
                .flatMap(track -> track.toPointInstance().stream())
                .toList();
    }

    /** The frame size of each video for which the file states one. */
    public Map<String, Size> getSizes() {
        return collectProperty(VideoProperties::size);
    }

    /** The frame count of each video for which the file states one. */
    public Map<String, Integer> getFrameCounts() {
        return collectProperty(VideoProperties::frameCount);
    }

    public VideoProperties getProperties(String video) {
        return videos.getOrDefault(video, VideoProperties.UNKNOWN);
    }

    /** Every video that has properties or annotations, in order of first appearance. */
    public Set<String> getVideoNames() {
        Set<String> names = new LinkedHashSet<>(videos.keySet());
        tracks.forEach(track -> names.add(track.video()));
        detections.forEach(detection -> names.add(detection.instance().video()));
        rejections.forEach(track -> names.add(track.video()));
        reviewedRanges.forEach(range -> names.add(range.video()));
        return names;
    }

    /** The labels that annotations use, in order of first appearance. */
    public Set<String> getUsedClasses() {
        Set<String> labels = new LinkedHashSet<>();
        tracks.forEach(track -> labels.add(track.label()));
        detections.forEach(detection -> labels.add(detection.instance().label()));
        rejections.forEach(track -> labels.add(track.label()));
        reviewedRanges.forEach(range -> range.label().ifPresent(labels::add));
        return labels;
    }

    /** The declared classes, followed by those that are used but not declared. */
    public List<String> getAllClasses() {
        return Stream.concat(classes.stream(), getUsedClasses().stream())
                .distinct()
                .toList();
    }

    public List<String> getUnusedClasses() {
        Set<String> usedClasses = getUsedClasses();
        return classes.stream().filter(label -> !usedClasses.contains(label)).toList();
    }

    /** One set for each of {@link #getVideoNames}, with all classes and no splits or warnings. */
    public Map<String, AnnotationSet> groupByVideo() {
        var tracksByVideo = tracks.stream().collect(Collectors.groupingBy(AnnotatedTrack::video));
        var detectionsByVideo = detections.stream()
                .collect(Collectors.groupingBy(detection -> detection.instance().video()));
        var rejectionsByVideo = rejections.stream().collect(Collectors.groupingBy(AnnotatedTrack::video));
        var rangesByVideo = reviewedRanges.stream().collect(Collectors.groupingBy(ReviewedRange::video));
        List<String> allClasses = getAllClasses();
        Map<String, AnnotationSet> groups = new LinkedHashMap<>();
        for (String video : getVideoNames()) {
            groups.put(
                    video,
                    new AnnotationSet(
                            tracksByVideo.getOrDefault(video, List.of()),
                            detectionsByVideo.getOrDefault(video, List.of()),
                            rejectionsByVideo.getOrDefault(video, List.of()),
                            rangesByVideo.getOrDefault(video, List.of()),
                            allClasses,
                            Map.of(video, getProperties(video)),
                            List.of(),
                            List.of()));
        }
        return groups;
    }

    /** Appends {@code other} without joining tracks. Where both state a video's properties, these ones are kept. */
    public AnnotationSet concat(AnnotationSet other) {
        return concatAll(List.of(this, other));
    }

    /** {@link #concat} for any number of {@code sets}, in linear time. */
    public static AnnotationSet concatAll(List<AnnotationSet> sets) {
        Map<String, VideoProperties> allVideos = new LinkedHashMap<>();
        sets.forEach(set -> set.videos.forEach(allVideos::putIfAbsent));
        return new AnnotationSet(
                flatten(sets, AnnotationSet::tracks).toList(),
                flatten(sets, AnnotationSet::detections).toList(),
                flatten(sets, AnnotationSet::rejections).toList(),
                flatten(sets, AnnotationSet::reviewedRanges).distinct().toList(),
                flatten(sets, AnnotationSet::classes).distinct().toList(),
                allVideos,
                flatten(sets, AnnotationSet::splits).toList(),
                flatten(sets, AnnotationSet::warnings).distinct().toList());
    }

    static <T> Stream<T> flatten(List<AnnotationSet> sets, Function<AnnotationSet, List<T>> part) {
        return sets.stream().map(part).flatMap(List::stream);
    }

    /** Removes the annotations and properties of each video whose name fails {@code videoFilter}. */
    public AnnotationSet retainVideos(Predicate<String> videoFilter) {
        Map<String, VideoProperties> retainedVideos = new LinkedHashMap<>(videos);
        retainedVideos.keySet().removeIf(videoFilter.negate());
        return new AnnotationSet(
                tracks.stream().filter(track -> videoFilter.test(track.video())).toList(),
                detections.stream()
                        .filter(detection ->
                                videoFilter.test(detection.instance().video()))
                        .toList(),
                rejections.stream()
                        .filter(track -> videoFilter.test(track.video()))
                        .toList(),
                reviewedRanges.stream()
                        .filter(range -> videoFilter.test(range.video()))
                        .toList(),
                classes,
                retainedVideos,
                splits,
                warnings);
    }

    /** The annotations of one {@code kind}, without rejections, reviewed ranges and unused classes. */
    public AnnotationSet select(Kind kind) {
        List<AnnotatedTrack> selectedTracks = tracks.stream()
                .flatMap(track -> switch (kind) {
                    case BOXES -> track.boxes().stream().map(_ -> selectBoxes(track));
                    case POINTS -> track.toPointInstance().stream().map(AnnotatedTrack::fromPoints);
                    case RANGES ->
                        Stream.of(AnnotatedTrack.of(track.video(), track.label(), track.id())
                                .withExtent(track.getKnownExtent()));
                    case DETECTIONS -> Stream.<AnnotatedTrack>empty();
                })
                .filter(track -> !track.isEmpty())
                .toList();
        AnnotationSet selected = withTracks(selectedTracks)
                .withDetections(kind == Kind.DETECTIONS ? detections : List.of())
                .withRejections(List.of())
                .withReviewedRanges(List.of());
        Set<String> usedClasses = selected.getUsedClasses();
        return selected.withClasses(
                classes.stream().filter(usedClasses::contains).toList());
    }

    public boolean isEmpty() {
        return tracks.isEmpty() && detections.isEmpty() && rejections.isEmpty() && reviewedRanges.isEmpty();
    }

    private static AnnotatedTrack selectBoxes(AnnotatedTrack track) {
        Tube tube = track.boxes().orElseThrow().getTube();
        return track.withPoints(List.of())
                .withExtent(IntStream.range(0, tube.length())
                        .mapToObj(i -> FrameInterval.findContaining(track.extent(), tube.frame(i)))
                        .flatMap(Optional::stream)
                        .distinct()
                        .toList());
    }

    private <T> Map<String, T> collectProperty(Function<VideoProperties, Optional<T>> property) {
        Map<String, T> values = new LinkedHashMap<>();
        videos.forEach((video, properties) -> property.apply(properties).ifPresent(value -> values.put(video, value)));
        return values;
    }
}
