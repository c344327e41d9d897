package org.fewclicks.annotation;

import java.util.Optional;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Tube;

/**
 * One detected occurrence of an action.
 *
 * @param tube empty if the event was read from a file that has only its times
 */
public record Event(String video, String label, String track, FrameInterval frames, double score, Optional<Tube> tube) {
    public static Event of(Detection detection) {
        Instance instance = detection.instance();
        return new Event(
                instance.video(),
                instance.label(),
                instance.track(),
                FrameInterval.of(instance.tube()),
                detection.score(),
                Optional.of(instance.tube()));
    }
}
