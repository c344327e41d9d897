package org.fewclicks.api.workspace;

import java.util.List;
import org.fewclicks.annotation.Event;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.TubeSimplifier;

/**
 * A detected event, for display.
 *
 * @param boxes keyframes, between which the boxes are interpolated linearly
 */
public record EventView(String video, String label, FrameInterval frames, double score, List<FrameBox> boxes) {
    private static final double MIN_KEYFRAME_IOU = 0.9;

    static EventView of(Event event) {
        return new EventView(
                event.video(),
                event.label(),
                event.frames(),
                event.score(),
                event.tube()
                        .map(tube -> FrameBox.listAll(TubeSimplifier.simplify(tube, MIN_KEYFRAME_IOU)))
                        .orElse(List.of()));
    }
}
