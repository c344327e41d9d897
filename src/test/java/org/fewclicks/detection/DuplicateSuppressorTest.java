package org.fewclicks.detection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.Event;
import org.fewclicks.geometry.Tube;
import org.fewclicks.tracking.TrackFixtures;
import org.junit.jupiter.api.Test;

class DuplicateSuppressorTest {
    @Test
    void aSecondTrackOnOneActorLosesScoreInItsOwnClassOnly() {
        List<Detection> detections = List.of(
                createDetection("jump", 10, 39, 10, 0.9),
                createDetection("jump", 10, 39, 12, 0.8),
                createDetection("wave", 10, 39, 12, 0.7),
                createDetection("jump", 10, 39, 29, 0.6),
                createDetection("jump", 38, 60, 10, 0.5));

        assertThat(DuplicateSuppressor.decayDuplicates(detections).stream()
                        .mapToDouble(Detection::score)
                        .toArray())
                .containsExactly(new double[] {0.9, 0.24, 0.7, 0.6, 0.5}, within(1e-9));
    }

    @Test
    void anActorHasOneEventAtATimeAndANeighborHasItsOwn() {
        Event best = createEvent("jump", 10, 39, 10, 0.9);
        Event neighbor = createEvent("jump", 12, 39, 25, 0.5);
        Event next = createEvent("wave", 35, 60, 10, 0.4);

        assertThat(DuplicateSuppressor.selectEvents(List.of(
                        next,
                        createEvent("wave", 0, 29, 10, 0.8),
                        neighbor,
                        createEvent("jump", 15, 25, 12, 0.7),
                        best)))
                .containsExactly(best, neighbor, next);
    }

    private static Event createEvent(String label, int first, int last, double left, double score) {
        return Event.of(createDetection(label, first, last, left, score));
    }

    private static Detection createDetection(String label, int first, int last, double left, double score) {
        return Detection.of("clip", label, "0", Tube.still(first, last, TrackFixtures.createBox(left)), score);
    }
}
