package org.fewclicks.geometry;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TubeInterpolationTest {
    private static final Tube SPARSE = new Tube.Builder()
            .add(2, createBox(0))
            .add(6, createBox(40))
            .add(7, createBox(10))
            .build();

    @Test
    void gapsAreLinearAndBothEndsAreConstant() {
        Tube dense = SPARSE.interpolate(0, 9);
        assertThat(IntStream.range(0, dense.length()).mapToObj(dense::box))
                .containsExactlyElementsOf(IntStream.of(0, 0, 0, 10, 20, 30, 40, 10, 10, 10)
                        .mapToObj(TubeInterpolationTest::createBox)
                        .toList());
    }

    @Test
    void aSliceStaysWithinTheFrameRange() {
        assertThat(SPARSE.slice(5, 100)).isEqualTo(SPARSE.interpolate(5, 7));
        assertThat(SPARSE.slice(-100, 2)).isEqualTo(Tube.still(2, 2, createBox(0)));
    }

    @Test
    void spatialIouIgnoresFramesOutsideEitherRange() {
        assertThat(SPARSE.computeSpatialIou(Tube.still(6, 50, createBox(40)))).isEqualTo(0.5);
        assertThat(SPARSE.computeSpatialIou(Tube.still(8, 50, createBox(10)))).isZero();
    }

    private static Box createBox(int left) {
        return new Box(left, 0, left + 20, 20);
    }
}
