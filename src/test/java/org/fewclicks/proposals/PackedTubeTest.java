package org.fewclicks.proposals;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Tube;
import org.junit.jupiter.api.Test;

class PackedTubeTest {
    @Test
    void integerCoordinatesAndGapsSurviveTheCache() {
        Tube tube = new Tube.Builder()
                .add(3, new Box(-7, 0, 16_383, 9))
                .add(4, new Box(1, 2, 3, 4))
                .add(9, new Box(5, 6, 7, 8))
                .add(70_000, new Box(1, 1, 2, 2))
                .build();

        PackedTube packed = PackedTube.CODEC.decode(PackedTube.CODEC.encode(PackedTube.of(tube)));

        assertThat(packed.unpack()).isEqualTo(tube);
        assertThat(packed.getFrameCount()).isEqualTo(4);
    }

    @Property(tries = 200)
    void theErrorIsRelativeToTheLargestCoordinate(@ForAll @DoubleRange(min = 1, max = 100_000) double size) {
        Tube unpacked = PackedTube.of(Tube.still(0, 0, new Box(-size / 3, 0, size, size)))
                .unpack();

        assertThat(Math.abs(unpacked.box(0).x1() + size / 3)).isLessThanOrEqualTo(size / 16_384);
        assertThat(Math.abs(unpacked.box(0).x2() - size)).isLessThanOrEqualTo(size / 16_384);
    }
}
