package org.fewclicks.geometry;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TubeSimplifierTest {
    @Test
    void everyBoxStaysCloseAndMostAreInterpolated() {
        SplittableRandom random = new SplittableRandom(1);
        Tube tube = Tube.generate(7, 206, frame -> {
            double x = 100 * Math.sin(frame / 20.0) + random.nextDouble(2);
            return new Box(x, 0, x + 40, 80);
        });

        Tube simplified = TubeSimplifier.simplify(tube, 0.7);

        assertThat(FrameInterval.of(simplified)).isEqualTo(FrameInterval.of(tube));
        assertThat(IntStream.range(0, 200)
                        .mapToDouble(i -> simplified.box(i).iou(tube.box(i)))
                        .min()
                        .orElseThrow())
                .isGreaterThanOrEqualTo(0.7);
        assertThat(IntStream.range(1, 199)
                        .filter(i -> simplified
                                        .box(i - 1)
                                        .towards(simplified.box(i + 1), 0.5)
                                        .iou(simplified.box(i))
                                < 1 - 1e-9))
                .hasSizeBetween(3, 20);
    }

    @Test
    void aSingleBoxIsKept() {
        Tube tube = Tube.still(3, 3, new Box(0, 0, 1, 1));

        assertThat(TubeSimplifier.simplify(tube, 0.7)).isEqualTo(tube);
    }
}
