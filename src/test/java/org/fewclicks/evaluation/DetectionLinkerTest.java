package org.fewclicks.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.fewclicks.annotation.Detection;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Tube;
import org.junit.jupiter.api.Test;

class DetectionLinkerTest {
    @Test
    void eachActorBecomesOneTubeInAnyOrderOfRows() {
        List<Detection> boxes = new ArrayList<>();
        for (int frame = 0; frame < 20; frame++) {
            boxes.add(createBox("run", frame, frame, 0.9));
            boxes.add(createBox("run", frame, 100 - frame, 0.5));
            boxes.add(createBox("sit", frame, frame, 0.1));
        }
        Collections.shuffle(boxes, new Random(1));
        assertThat(DetectionLinker.linkDetections(boxes))
                .extracting(
                        tube -> tube.instance().label(),
                        Detection::score,
                        tube -> tube.instance().tube().box(19).x1())
                .containsExactlyInAnyOrder(tuple("run", 0.9, 19.0), tuple("run", 0.5, 81.0), tuple("sit", 0.1, 19.0));
    }

    @Test
    void upToFiveMissedFramesAreInterpolated() {
        List<Detection> tubes = DetectionLinker.linkDetections(List.of(
                createBox("run", 0, 0, 1),
                createBox("run", 1, 0, 1),
                createBox("run", 7, 3, 1),
                createBox("run", 14, 3, 1)));
        assertThat(tubes).extracting(tube -> tube.instance().tube().length()).containsExactly(8, 1);
        assertThat(tubes.getFirst().instance().tube().box(4).x1()).isEqualTo(1.5);
    }

    @Test
    void theHigherScoringTubeTakesTheHigherScoringBox() {
        List<Detection> tubes = DetectionLinker.linkDetections(List.of(
                createBox("run", 0, 0, 0.2),
                createBox("run", 0, 2, 0.8),
                createBox("run", 1, 2, 0.3),
                createBox("run", 1, 0, 0.9)));
        assertThat(tubes)
                .extracting(
                        tube -> tube.instance().tube().box(0).x1(),
                        tube -> tube.instance().tube().box(1).x1())
                .containsExactly(tuple(2.0, 0.0), tuple(0.0, 2.0));
    }

    @Test
    void shortTubesRankBelowAllLongOnes() {
        List<Detection> boxes = new ArrayList<>();
        IntStream.range(0, 15).forEach(frame -> boxes.add(createBox("run", frame, 0, 0.1)));
        IntStream.range(1, 15).forEach(frame -> boxes.add(createBox("run", frame, 50, 0.9)));
        List<Detection> tubes = DetectionLinker.linkDetections(boxes);
        assertThat(tubes).extracting(tube -> tube.scores().length).containsExactly(15, 14);
        assertThat(tubes.getFirst().score())
                .isEqualTo(0.1)
                .isGreaterThan(tubes.getLast().score());
    }

    private static Detection createBox(String label, int frame, double x, double score) {
        return Detection.of("a", label, frame + "-" + x, Tube.still(frame, frame, new Box(x, 0, x + 10, 10)), score);
    }
}
