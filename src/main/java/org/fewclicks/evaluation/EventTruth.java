package org.fewclicks.evaluation;

import java.util.List;
import java.util.Optional;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.Event;
import org.fewclicks.annotation.Instance;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Tube;

/**
 * A labeled instance that an {@link Event} may match.
 *
 * @param frames its extent, or else from its first click to its last
 * @param clicks empty if {@code frames} is its extent
 */
public record EventTruth(String video, String label, FrameInterval frames, List<FramePoint> clicks) {
    /** One instance per time range; else one for all boxes; else one for all clicks. A single box counts as a click. */
    public static List<EventTruth> of(AnnotatedTrack track) {
        if (!track.extent().isEmpty()) {
            return track.extent().stream()
                    .map(range -> new EventTruth(track.video(), track.label(), range, List.of()))
                    .toList();
        }
        Optional<Tube> boxes = track.toInstance().map(Instance::tube);
        if (boxes.filter(tube -> tube.length() > 1).isPresent()) {
            return List.of(new EventTruth(track.video(), track.label(), FrameInterval.of(boxes.get()), List.of()));
        }
        List<FramePoint> clicks = track.points().isEmpty()
                ? boxes.map(tube -> new FramePoint(tube.first(), tube.box(0).center())).stream()
                        .toList()
                : track.points();
        return clicks.isEmpty()
                ? List.of()
                : List.of(new EventTruth(
                        track.video(),
                        track.label(),
                        new FrameInterval(
                                clicks.getFirst().frame(), clicks.getLast().frame()),
                        clicks));
    }
}
