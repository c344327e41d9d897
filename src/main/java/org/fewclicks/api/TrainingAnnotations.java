package org.fewclicks.api;

import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.BoxSource;
import org.fewclicks.annotation.PointInstance;
import org.fewclicks.annotation.ReviewedRange;
import org.fewclicks.annotation.TrackBoxes;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.AnnotatedVideo;
import org.fewclicks.detection.TrainingVideo;
import org.fewclicks.detection.WeakAnnotation;
import org.fewclicks.flow.FlowCache;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Tube;
import org.fewclicks.labeling.propagation.AnnotationPropagator;
import org.fewclicks.video.ShotDetector;

/** Converts a user's labels to what the trainer takes. It propagates the boxes of each track once. Thread-safe. */
final class TrainingAnnotations {
    private final Cache cache;

    /** Each key has a single track. */
    private final Map<AnnotatedVideo, List<WeakAnnotation>> convertedTracks = new ConcurrentHashMap<>();

    TrainingAnnotations(Cache cache) {
        this.cache = cache;
    }

    /**
     * Background comes from all of a video that has labels, unless the user has marked which of its parts are reviewed.
     * Without labels it comes from the marked parts, or from the whole video if that has no marks either.
     *
     * @param labels all classes
     */
    TrainingVideo toTrainingVideo(AnnotatedVideo video, Collection<String> labels) {
        int frameCount = video.video().frameCount();
        List<FrameInterval> reviewedFrames =
                ReviewedRange.findReviewedFrames(video.reviewedRanges(), labels, frameCount);
        boolean isLimitedToMarks = video.tracks().isEmpty()
                ? !video.reviewedRanges().isEmpty() || !video.rejections().isEmpty()
                : !reviewedFrames.isEmpty() && hasReviewMarks(video);
        return new TrainingVideo(
                video.video(),
                convertTracks(video),
                new TrainingVideo.Background(
                        isLimitedToMarks ? reviewedFrames : List.of(new FrameInterval(0, frameCount - 1)),
                        reviewedFrames,
                        video.rejections()),
                Optional.empty());
    }

    /** Whether some range is marked as reviewed, which implies that other footage may hold unlabeled instances. */
    static boolean hasReviewMarks(AnnotatedVideo video) {
        return video.reviewedRanges().stream().anyMatch(range -> range.status() == ReviewedRange.Status.REVIEWED);
    }

    /** Instances with boxes come first. */
    private List<WeakAnnotation> convertTracks(AnnotatedVideo video) {
        return video.tracks().stream()
                .sorted(Comparator.comparing(track -> track.getDrawnBoxes().isEmpty()))
                .map(track -> new AnnotatedVideo(video.video(), List.of(track), List.of(), video.reviewedRanges()))
                .flatMap(key -> convertedTracks.computeIfAbsent(key, this::convertTrack).stream())
                .toList();
    }

    private List<WeakAnnotation> convertTrack(AnnotatedVideo video) {
        AnnotatedTrack track = video.tracks().getFirst();
        return track.extent().isEmpty()
                ? convertOpenTrack(video, track)
                : track.extent().stream()
                        .map(range -> convertRange(video, track.slice(range), range))
                        .toList();
    }

    /** A time range is one instance. */
    private WeakAnnotation convertRange(AnnotatedVideo video, AnnotatedTrack track, FrameInterval range) {
        if (track.getDrawnBoxes().isEmpty()) {
            return new WeakAnnotation(track.label(), track.points(), Optional.empty(), Optional.of(range));
        }
        Tube boxes = findLabeledBoxes(video, track);
        return WeakAnnotation.of(
                        track.label(), WeakAnnotation.fillGaps(boxes, new FlowCache(video.video(), cache)), false)
                .withExtent(range);
    }

    /** Without a stated extent, an instance spans the frames that are labeled, or that the labeling tool displays. */
    private List<WeakAnnotation> convertOpenTrack(AnnotatedVideo video, AnnotatedTrack track) {
        if (track.getDrawnBoxes().isPresent()) {
            return WeakAnnotation.of(
                    track.label(),
                    findLabeledBoxes(video, track),
                    new FlowCache(video.video(), cache),
                    ShotDetector.detectShots(video.video(), cache));
        }
        PointInstance clicks = track.toPointInstance().orElseThrow();
        return clicks.points().size() == 1
                ? List.of(WeakAnnotation.of(clicks))
                : WeakAnnotation.of(
                        clicks, video.video().readFrameRate(), ShotDetector.detectShots(video.video(), cache));
    }

    /** The boxes on the frames that have a drawn box, a click, or a box that the labeling tool has interpolated. */
    private Tube findLabeledBoxes(AnnotatedVideo video, AnnotatedTrack track) {
        TrackBoxes given = track.boxes().orElseThrow();
        BitSet frames = new BitSet();
        IntStream.range(0, given.getTube().length())
                .filter(i -> given.getSource(i) != BoxSource.FILLED)
                .forEach(i -> frames.set(given.getTube().frame(i)));
        track.points().forEach(click -> frames.set(click.frame()));
        TrackBoxes boxes = track.points().isEmpty() && !given.hasSource(BoxSource.INTERPOLATED)
                ? given
                : new AnnotationPropagator(cache, OptionalInt.of(0))
                        .fillTracks(
                                new AnnotatedVideo(video.video(), List.of(track), List.of(), video.reviewedRanges()))
                        .getFirst()
                        .boxes()
                        .orElseThrow();
        return boxes.filter(i -> frames.get(boxes.getTube().frame(i)))
                .orElseThrow()
                .getTube();
    }
}
