package org.fewclicks.geometry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.BitSet;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class GeometryTest {
    private static final Box BOX = new Box(0, 0, 10, 10);
    private static final Size SIZE = new Size(9, 7);

    @Test
    void aTubeIsUnchangedByLaterAdditionsToItsBuilder() {
        Box box = new Box(1, 2, 3, 4);
        Tube.Builder builder = new Tube.Builder(1).add(0, box);
        Tube first = builder.build();

        assertThat(builder.add(1, box).build()).isEqualTo(Tube.still(0, 1, box));
        assertThat(first).isEqualTo(Tube.still(0, 0, box));
    }

    @Test
    void boxIouIsIntersectionOverUnion() {
        assertThat(BOX.iou(new Box(5, 0, 15, 10))).isEqualTo(50.0 / 150);
        assertThat(BOX.iou(new Box(2, 2, 4, 7))).isEqualTo(0.1);
        assertThat(BOX.iou(new Box(10, 0, 20, 10))).isZero();
        assertThat(BOX.iou(new Box(20, 20, 30, 30))).isZero();
        assertThat(new Box(1, 1, 1, 1).iou(new Box(1, 1, 1, 1))).isZero();
    }

    @Test
    void boxesInterpolateAndScaleByTheirCorners() {
        assertThat(BOX.towards(new Box(4, 8, 30, 50), 0.25)).isEqualTo(new Box(1, 2, 15, 20));
        assertThat(new Box(1, 2, 3, 4).scaled(2, 10)).isEqualTo(new Box(2, 20, 6, 40));
        assertThat(BOX.center().distanceTo(new Point(8, 9))).isEqualTo(5);
        assertThat(BOX.contains(new Point(10, 0))).isTrue();
        assertThat(BOX.contains(new Point(5, 10.1))).isFalse();
    }

    @Test
    void tubeIouWithItsFirstHalfIsOneHalf() {
        assertThat(Tube.still(1, 10, BOX).iou(Tube.still(1, 5, BOX))).isEqualTo(0.5);
        assertThat(Tube.still(1, 10, BOX).volume()).isEqualTo(1000);
    }

    @Property(tries = 200, seed = "1")
    void tubeIouIsTheMeanOverTheUnionOfFrames(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        NavigableMap<Integer, Box> first = createRandomBoxes(random);
        NavigableMap<Integer, Box> second = createRandomBoxes(random);

        double expected = IntStream.range(0, 12)
                .filter(frame -> first.containsKey(frame) || second.containsKey(frame))
                .mapToDouble(frame -> first.containsKey(frame) && second.containsKey(frame)
                        ? first.get(frame).iou(second.get(frame))
                        : 0)
                .average()
                .orElseThrow();

        assertThat(toTube(first).iou(toTube(second))).isCloseTo(expected, within(1e-12));
        for (int frame = -1; frame <= 12; frame++) {
            assertThat(toTube(first).boxOn(frame)).isEqualTo(Optional.ofNullable(first.get(frame)));
        }
    }

    @Test
    void builderRejectsUnorderedFramesAndEmptyTubes() {
        assertThatThrownBy(() -> new Tube.Builder().add(3, BOX).add(3, BOX))
                .hasMessage("frame must be greater than the previous frame 3, got 3");
        assertThatThrownBy(() -> new Tube.Builder().build()).hasMessageContaining("at least one box");
    }

    @Property(tries = 200, seed = "1")
    void maskBoundingBoxIsTight(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int[] pixels = random.ints(random.nextInt(1, 6), 0, SIZE.area()).toArray();
        var xs = IntStream.of(pixels).map(index -> index % SIZE.width()).summaryStatistics();
        var ys = IntStream.of(pixels).map(index -> index / SIZE.width()).summaryStatistics();

        assertThat(createMask(pixels).computeBoundingBox())
                .contains(new Box(xs.getMin(), ys.getMin(), xs.getMax() + 1, ys.getMax() + 1));
    }

    @Test
    void maskIouCountsCommonPixels() {
        assertThat(createMask(0, 1, 11).iou(createMask(1, 11, 12, 13))).isEqualTo(0.4);
        assertThat(createMask(11).contains(2, 1)).isTrue();
        assertThat(createMask().iou(createMask(1))).isZero();
        assertThat(createMask().iou(createMask())).isOne();
        assertThat(createMask().computeBoundingBox()).isEmpty();
    }

    private static Mask createMask(int... pixels) {
        BitSet bits = new BitSet();
        IntStream.of(pixels).forEach(bits::set);
        return new Mask(SIZE, bits);
    }

    private static NavigableMap<Integer, Box> createRandomBoxes(SplittableRandom random) {
        NavigableMap<Integer, Box> boxes = new TreeMap<>();
        random.ints(random.nextInt(1, 12), 0, 12)
                .forEach(frame -> boxes.put(frame, new Box(random.nextDouble(9), 0, 10, random.nextDouble(1, 10))));
        return boxes;
    }

    private static Tube toTube(NavigableMap<Integer, Box> boxes) {
        Tube.Builder tube = new Tube.Builder();
        boxes.forEach(tube::add);
        return tube.build();
    }
}
