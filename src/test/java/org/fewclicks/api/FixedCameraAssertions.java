package org.fewclicks.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.fewclicks.annotation.Event;
import org.fewclicks.dataset.demo.FixedCameraFootage;
import org.fewclicks.geometry.Tube;

/** What a model of the guide's footage must do within one shot from a fixed camera. */
record FixedCameraAssertions(Fewclicks api, Path model, Path directory) {
    void assertFiveRepetitionsGiveFiveEventsAtAnyFrameRate() {
        FixedCameraFootage footage = FixedCameraFootage.renderRepetitions(1);
        footage.write(directory.resolve("videos/25.mp4"), 25);
        footage.write(directory.resolve("videos/120.mp4"), 120);

        Map<String, List<Event>> events = findEvents().events().stream().collect(Collectors.groupingBy(Event::video));

        assertThat(events.get("25")).zipSatisfy(footage.instances(), (event, truth) -> {
            assertThat(event.label()).isEqualTo("squat");
            assertThat(event.track())
                    .matches(events.get("25").getFirst().track().replaceAll("_.*", "") + "(_\\d+)?");
            assertThat(event.tube().orElseThrow().iou(truth)).isGreaterThan(0.4);
        });
        assertThat(events.get("120")).zipSatisfy(events.get("25"), (fast, slow) -> {
            assertThat(fast.label()).isEqualTo(slow.label());
            assertThat(fast.frames().first() / 120.0).isCloseTo(slow.frames().first() / 25.0, within(0.3));
            assertThat(fast.frames().last() / 120.0).isCloseTo(slow.frames().last() / 25.0, within(0.3));
        });
    }

    void assertTwoActorsWhoCrossKeepTheirIdentity() {
        FixedCameraFootage footage = FixedCameraFootage.renderCrossing(1);
        footage.write(directory.resolve("videos/crossing.mp4"), 25);

        List<Tube> tubes = findEvents().detections().stream()
                .map(detection -> detection.instance().tube())
                .toList();

        assertThat(footage.instances())
                .allSatisfy(truth -> assertThat(tubes)
                        .anyMatch(tube -> IntStream.of(truth.first() + 3, truth.last() - 3)
                                .allMatch(frame -> tube.boxOn(frame)
                                        .filter(box -> box.iou(truth.interpolateBox(frame)) > 0.3)
                                        .isPresent())));
    }

    private DetectionResult findEvents() {
        return api.findEvents(directory.resolve("videos"), model, Optional.empty(), DetectOptions.DEFAULT);
    }
}
