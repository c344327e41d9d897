package org.fewclicks.trajectories;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TrajectoryCodecTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 1024, 2049})
    void decodingIsLosslessAcrossBlocks(int count) {
        SplittableRandom random = new SplittableRandom(1);
        List<Trajectory> expected = IntStream.range(0, count)
                .mapToObj(start -> {
                    byte[] descriptors = new byte[20];
                    random.nextBytes(descriptors);
                    float[] path = {random.nextFloat(), random.nextFloat()};
                    return new Trajectory(start, random.nextFloat(), path, descriptors);
                })
                .toList();

        List<Trajectory> decoded = TrajectoryCodec.CODEC.decode(TrajectoryCodec.CODEC.encode(expected));

        assertThat(decoded).usingRecursiveFieldByFieldElementComparator().isEqualTo(expected);
    }
}
