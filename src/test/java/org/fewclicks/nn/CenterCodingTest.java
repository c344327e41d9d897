package org.fewclicks.nn;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Size;
import org.junit.jupiter.api.Test;

class CenterCodingTest {
    private static final Size GRID = new Size(16, 12);

    @Test
    void decodingTheTargetsReturnsTheBoxesAtEverySize() {
        SplittableRandom random = new SplittableRandom(1);
        for (int trial = 0; trial < 200; trial++) {
            List<Box> boxes = List.of(sampleBox(0, random), sampleBox(0.55, random));
            float[] planes = CenterCoding.encodeBoxes(
                    boxes.stream().map(box -> new ScoredBox(box, 1)).toList(), GRID);
            for (int patch = 0; patch < GRID.area(); patch++) {
                planes[patch] = (float) Math.log(0.9 * planes[patch] / (1 - 0.9 * planes[patch]));
            }

            List<ScoredBox> decoded = CenterCoding.decodeBoxes(planes, GRID);

            assertThat(decoded).hasSize(2);
            assertThat(boxes)
                    .allSatisfy(box ->
                            assertThat(decoded).anyMatch(actor -> actor.box().iou(box) > 0.99));
        }
    }

    /** A box of 0.02 to 0.3 of the frame's width, within 0.45 of {@code minX}. */
    private static Box sampleBox(double minX, SplittableRandom random) {
        double x = minX + random.nextDouble(0.15);
        double y = random.nextDouble(0.2);
        return new Box(x, y, x + random.nextDouble(0.02, 0.3), y + random.nextDouble(0.03, 0.8));
    }
}
