package org.fewclicks.detection;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.TubeMatcher;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.IntervalIndex;
import org.fewclicks.geometry.Tube;

/** Labels the windows of a training video as an action or as background, and omits the ambiguous ones. */
final class LabelAssigner {
    /** From this IoU with an annotated actor, a window may show the action and is not used as background. */
    private static final double MAX_BACKGROUND_IOU = 0.3;

    /** A positive window shares this fraction of its frames with an extent, or of the extent's if that is shorter. */
    private static final double MIN_COMMON_FRACTION = 0.5;

    /**
     * The frames on which the actor of {@code track} performs the action {@code label}.
     *
     * @param knownFrames those that are labeled; the others of {@code frames} are mined, and yield to a rejection
     */
    record LabeledExtent(String label, ActorTrack track, FrameInterval frames, FrameInterval knownFrames) {}

    /**
     * @param label empty for background
     * @param isPresumed whether it is background only for lack of a label, and may show an unlabeled instance
     * @param rejectedLabels if not empty, it is background only because these classes were rejected, and may show another
     */
    record LabeledWindow(TrackWindow window, Optional<String> label, boolean isPresumed, Set<String> rejectedLabels) {}

    private final TrainingVideo video;
    private final IntervalIndex<LabeledExtent> extents;
    private final IntervalIndex<AnnotatedTrack> rejections = new IntervalIndex<>();

    LabelAssigner(TrainingVideo video, List<LabeledExtent> extents) {
        this.video = video;
        this.extents = IntervalIndex.of(extents, LabeledExtent::frames);
        video.background()
                .rejections()
                .forEach(rejection ->
                        TubeMatcher.listIntervals(rejection).forEach(frames -> rejections.add(frames, rejection)));
    }

    List<LabeledWindow> assignLabels(List<ActorTrack> tracks) {
        return tracks.stream()
                .flatMap(track -> track.listWindows().stream()
                        .filter(window -> !video.isHeldOut(window.frames()))
                        .flatMap(window -> labelWindow(track, window)))
                .toList();
    }

    private Stream<LabeledWindow> labelWindow(ActorTrack track, TrackWindow window) {
        FrameInterval frames = window.frames();
        Tube tube = track.tube().slice(frames.first(), frames.last());
        Set<String> rejectedLabels = rejections.findOverlapping(frames).stream()
                .filter(rejection -> TubeMatcher.matchesTrack(tube, rejection))
                .map(AnnotatedTrack::label)
                .collect(Collectors.toSet());
        List<LabeledExtent> overlapping = extents.findOverlapping(frames).stream()
                .filter(extent -> !rejectedLabels.contains(extent.label) || extent.knownFrames.overlaps(frames))
                .toList();
        List<String> labels = overlapping.stream()
                .filter(extent -> extent.track.parts().equals(track.parts())
                        && extent.frames.countCommonFrames(frames)
                                >= MIN_COMMON_FRACTION
                                        * Math.min(frames.getFrameCount(), extent.frames.getFrameCount()))
                .map(LabeledExtent::label)
                .distinct()
                .toList();
        if (!labels.isEmpty()) {
            return labels.stream().map(label -> new LabeledWindow(window, Optional.of(label), false, Set.of()));
        }

        if (overlapping.stream()
                .anyMatch(extent -> extent.track.tube().computeSpatialIou(tube) >= MAX_BACKGROUND_IOU)) {
            return Stream.empty();
        }
        int middle = frames.getMiddleFrame();
        if (FrameInterval.findContaining(video.background().reviewedFrames(), middle)
                .isPresent()) {
            return Stream.of(new LabeledWindow(window, Optional.empty(), false, Set.of()));
        }
        if (!rejectedLabels.isEmpty()) {
            return Stream.of(new LabeledWindow(window, Optional.empty(), false, rejectedLabels));
        }
        return FrameInterval.findContaining(video.background().presumedFrames(), middle).stream()
                .map(_ -> new LabeledWindow(window, Optional.empty(), true, Set.of()));
    }
}
