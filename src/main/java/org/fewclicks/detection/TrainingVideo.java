package org.fewclicks.detection;

import java.util.List;
import java.util.Optional;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.base.ExternalName;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Tube;
import org.fewclicks.video.Video;

/**
 * The trainer's only view of a video.
 *
 * @param heldOutFrames frames that are reserved for validation, and give no training example
 */
public record TrainingVideo(
        Video video, List<WeakAnnotation> annotations, Background background, Optional<FrameInterval> heldOutFrames) {
    /**
     * Where an actor without an annotation performs no action. The intervals are sorted and disjoint.
     *
     * @param presumedFrames where that is presumed, unless the actor looks like an unlabeled instance
     * @param reviewedFrames where a person has confirmed it; a subset of {@code presumedFrames}
     * @param rejections detections that a person has marked as wrong
     */
    public record Background(
            List<FrameInterval> presumedFrames, List<FrameInterval> reviewedFrames, List<AnnotatedTrack> rejections) {}

    /** The annotation of the first release, by which a model's provenance identifies its labels. */
    @ExternalName("Mark")
    private record FingerprintedAnnotation(
            @ExternalName("label") String label,
            @ExternalName("points") List<FramePoint> points,
            @ExternalName("boxes") Optional<Tube> boxes,
            @ExternalName("complete") Object extent) {}

    /** A video whose unannotated actors are all presumed to be background. */
    public TrainingVideo(Video video, List<WeakAnnotation> annotations) {
        this(
                video,
                annotations,
                new Background(List.of(new FrameInterval(0, video.frameCount() - 1)), List.of(), List.of()),
                Optional.empty());
    }

    /** The distinct labels, sorted. */
    public List<String> getLabels() {
        return annotations.stream()
                .map(WeakAnnotation::label)
                .distinct()
                .sorted()
                .toList();
    }

    /** A copy that has no annotation and no background within {@code frames}. */
    public TrainingVideo holdOut(FrameInterval frames) {
        return new TrainingVideo(
                video,
                annotations.stream()
                        .filter(annotation ->
                                !frames.contains(annotation.getKnownFrames().getMiddleFrame()))
                        .toList(),
                background,
                Optional.of(frames));
    }

    boolean isHeldOut(FrameInterval frames) {
        return heldOutFrames.filter(frames::overlaps).isPresent();
    }

    /** The hash of the video's content and annotations. */
    public CacheKey computeFingerprint() {
        return CacheKey.ofCanonical(
                video.key(),
                annotations.stream()
                        .map(annotation -> new FingerprintedAnnotation(
                                annotation.label(),
                                annotation.points(),
                                annotation.boxes(),
                                annotation.extent().isEmpty() || annotation.hasCompleteBoxes()
                                        ? annotation.hasCompleteBoxes()
                                        : annotation.getKnownFrames().toString()))
                        .toList());
    }
}
