package org.fewclicks.labeling.propagation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.fewclicks.cache.Cache;
import org.fewclicks.flow.FlowCache;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Tube;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BoxPropagatorTest {
    /** Longer than two chunks of flow. */
    private static final SpriteVideo SPRITE = SpriteVideo.createOscillating(129);

    @TempDir
    static Path directory;

    private static FlowCache flow;

    @BeforeAll
    static void renderVideo() {
        flow = SPRITE.createFlowCache(directory, "oscillating");
    }

    @Test
    void boxesFollowAnOscillationThatLinearInterpolationMisses() {
        Tube sparse = SPRITE.getKeyframes(16, 48, 80, 112);
        Tube dense = BoxPropagator.propagate(flow, sparse).tube();
        assertThat(Tube.still(0, 128, sparse.box(0)).iou(SPRITE.getGroundTruth()))
                .isLessThan(0.5);
        assertThat(dense.length()).isEqualTo(129);
        assertThat(dense.iou(SPRITE.getGroundTruth())).isGreaterThan(0.9);
    }

    @Test
    void keyframesAreUnchangedAndOnlyTheyHaveConfidenceOne() {
        Box fractionalBox = new Box(60.1234567, 30.7, 100.3, 90.000001);
        Tube sparse = new Tube.Builder()
                .add(32, fractionalBox)
                .add(33, fractionalBox)
                .add(64, fractionalBox)
                .build();
        PropagatedTube propagated = BoxPropagator.propagate(flow, sparse, 30, 70);
        assertThat(propagated.tube().first()).isEqualTo(30);
        assertThat(propagated.tube().last()).isEqualTo(70);
        for (int i = 0; i < propagated.tube().length(); i++) {
            if (sparse.indexOf(30 + i) >= 0) {
                assertThat(propagated.tube().box(i)).isEqualTo(fractionalBox);
                assertThat(propagated.confidence()[i]).isEqualTo(1);
            } else {
                assertThat(propagated.confidence()[i]).isStrictlyBetween(0.0, 1.0);
            }
        }
    }

    @Test
    void confidenceDecreasesWithDistanceAndWhereTheDirectionsDisagree() {
        double[] singleKeyframe =
                BoxPropagator.propagate(flow, SPRITE.getKeyframes(0)).confidence();
        assertThat(singleKeyframe[40]).isLessThan(singleKeyframe[10]);
        Tube inconsistent = new Tube.Builder()
                .add(0, SPRITE.trajectory().apply(0))
                .add(10, SpriteVideo.createBoxAt(0, 0))
                .build();
        assertThat(BoxPropagator.propagate(flow, inconsistent, 0, 10).confidence()[5])
                .isLessThan(BoxPropagator.propagate(flow, SPRITE.getKeyframes(0, 10), 0, 10)
                                .confidence()[5]
                        - 0.05);
    }

    @Test
    void randomKeyframesGiveNonEmptyBoxesInsideTheFrame() {
        SplittableRandom random = new SplittableRandom(1);
        for (int trial = 0; trial < 30; trial++) {
            Tube.Builder sparse = new Tube.Builder();
            for (int frame = random.nextInt(20); frame < 40; frame += random.nextInt(1, 20)) {
                int x = random.nextInt(3) * random.nextInt(80);
                int y = random.nextInt(3) * random.nextInt(60);
                sparse.add(frame, new Box(x, y, random.nextInt(x + 1, 161), random.nextInt(y + 1, 121)));
            }
            Tube dense = BoxPropagator.propagate(flow, sparse.build(), 0, 40).tube();
            for (int i = 0; i < dense.length(); i++) {
                Box box = dense.box(i);
                assertThat(Math.min(box.width(), box.height())).isPositive();
                assertThat(box.intersection(SpriteVideo.SIZE.toBox())).isCloseTo(box.area(), within(1e-6));
            }
        }
    }

    @Test
    void aCorruptChunkIsRecomputed() throws IOException {
        PropagatedTube before = BoxPropagator.propagate(flow, SPRITE.getKeyframes(64));
        try (Stream<Path> chunks = Files.list(directory.resolve("cache/flow"))) {
            Files.writeString(chunks.findFirst().orElseThrow(), "damaged");
        }
        FlowCache reopened = new FlowCache(flow.getVideo(), new Cache(directory.resolve("cache")));
        assertThat(BoxPropagator.propagate(reopened, SPRITE.getKeyframes(64)).tube())
                .isEqualTo(before.tube());
    }

    @Test
    void driftRateIsHighWhereTheActorMoves(@TempDir Path otherDirectory) {
        SpriteVideo lateMotion =
                new SpriteVideo(40, frame -> SpriteVideo.createBoxAt(20 + 4 * Math.max(0, frame - 20), 30));
        double[] driftRates = DriftRate.estimate(lateMotion.createFlowCache(otherDirectory, "late"), List.of());
        assertThat(driftRates).hasSize(39);
        assertThat(driftRates[30]).isGreaterThan(3 * driftRates[10]);
    }
}
