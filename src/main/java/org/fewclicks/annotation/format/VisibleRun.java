package org.fewclicks.annotation.format;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.BoxSource;
import org.fewclicks.annotation.TrackBoxes;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Tube;

/**
 * An interval during which a labeling tool displays a track, as its writer needs it.
 *
 * @param boxes in ascending order of frame, with one on the first and one on the last frame of {@code frames}
 */
record VisibleRun(FrameInterval frames, List<FrameBox> boxes) {
    record FrameBox(int frame, Box box, BoxSource source, double score) {}

    /** Whether linear interpolation between its neighbors reproduces the box at {@code index}, and its score. */
    boolean isInterpolable(int index) {
        if (index == 0 || index == boxes.size() - 1) {
            return false;
        }
        FrameBox previous = boxes.get(index - 1);
        FrameBox current = boxes.get(index);
        FrameBox next = boxes.get(index + 1);
        return next.frame - previous.frame == 2
                && previous.score == current.score
                && next.score == current.score
                && previous.box.towards(next.box, 0.5).iou(current.box) > 1 - 1e-9;
    }

    /** The intervals of the extent that have a box, or the runs of consecutive boxes if the extent is unknown. */
    static List<VisibleRun> split(AnnotatedTrack track) {
        if (track.boxes().isEmpty()) {
            return List.of();
        }
        TrackBoxes trackBoxes = track.boxes().get();
        Tube tube = trackBoxes.getTube();
        List<VisibleRun> runs = new ArrayList<>();
        int index = 0;
        for (FrameInterval frames : track.extent().isEmpty() ? FrameInterval.findRuns(tube) : track.extent()) {
            List<FrameBox> boxes = new ArrayList<>();
            for (; index < tube.length() && tube.frame(index) <= frames.last(); index++) {
                if (frames.contains(tube.frame(index))) {
                    boxes.add(new FrameBox(
                            tube.frame(index),
                            tube.box(index),
                            trackBoxes.getSource(index),
                            trackBoxes.getScore(index)));
                }
            }
            if (!boxes.isEmpty()) {
                if (boxes.getFirst().frame > frames.first()) {
                    boxes.addFirst(new FrameBox(frames.first(), boxes.getFirst().box, BoxSource.INTERPOLATED, 1));
                }
                if (boxes.getLast().frame < frames.last()) {
                    boxes.add(new FrameBox(frames.last(), boxes.getLast().box, BoxSource.INTERPOLATED, 1));
                }
                runs.add(new VisibleRun(frames, boxes));
            }
        }
        return List.copyOf(runs);
    }

    /** The intervals of the extent of {@code track} that none of its {@code runs} covers. */
    static List<FrameInterval> findBoxlessRanges(AnnotatedTrack track, List<VisibleRun> runs) {
        Set<FrameInterval> covered = runs.stream().map(VisibleRun::frames).collect(Collectors.toSet());
        return track.extent().stream().filter(range -> !covered.contains(range)).toList();
    }

    /** The value of a writer's {@code extent} note, if {@link KeyframeInterpolator#statesExtent} would be wrong. */
    static Optional<String> findExtentNote(AnnotatedTrack track, List<FrameInterval> visibleIntervals) {
        boolean isStated = !track.extent().isEmpty();
        return KeyframeInterpolator.statesExtent(visibleIntervals) == isStated
                ? Optional.empty()
                : Optional.of(isStated ? "stated" : "unknown");
    }

    /** Clears the extent of an interpolated {@code track} unless it, or the writer's {@code note}, states one. */
    static AnnotatedTrack applyExtentNote(AnnotatedTrack track, Optional<String> note) {
        return note.map("stated"::equals).orElseGet(() -> KeyframeInterpolator.statesExtent(track.extent()))
                ? track
                : track.withExtent(List.of());
    }
}
