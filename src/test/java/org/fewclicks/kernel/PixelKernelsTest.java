package org.fewclicks.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class PixelKernelsTest {
    @Property(tries = 50, seed = "1")
    void weightedRowEqualsThatOfAPlainLoop(@ForAll @IntRange(min = 1, max = 40) int length, @ForAll long seed) {
        Random random = new Random(seed);
        byte[] pixels = new byte[3 + length];
        random.nextBytes(pixels);
        int[] sums = random.ints(length, 0, 1000).toArray();
        int[] expected = IntStream.range(0, length)
                .map(i -> sums[i] + 48 * (pixels[3 + i] & 0xff))
                .toArray();

        PixelOps.addWeightedRow(pixels, 3, 48, sums);

        assertThat(sums).isEqualTo(expected);
    }

    @Property(tries = 50, seed = "1")
    void halvedRowsEqualTheRoundedMeansOfFourPixels(@ForAll @IntRange(min = 1, max = 70) int width, @ForAll long seed) {
        int stride = 2 * width + 3;
        byte[] source = new byte[1 + 2 * stride];
        new Random(seed).nextBytes(source);
        byte[] expected = new byte[2 + width];
        for (int x = 0; x < width; x++) {
            int corner = 1 + 2 * x;
            int sum = IntStream.of(0, 1, stride, stride + 1)
                    .map(offset -> source[corner + offset] & 0xff)
                    .sum();
            expected[1 + x] = (byte) Math.round(sum / 4.0);
        }
        byte[] target = new byte[expected.length];

        PixelOps.halveRows(MemorySegment.ofArray(source), 1, 1 + stride, MemorySegment.ofArray(target), 1, width);

        assertThat(target).isEqualTo(expected);
    }

    @Property(tries = 50, seed = "1")
    void absoluteDifferencesEqualThoseOfAPlainLoop(
            @ForAll @IntRange(min = 1, max = 3) int blockCount,
            @ForAll @IntRange(min = 1, max = 8) int height,
            @ForAll long seed) {
        int width = blockCount * PixelOps.BLOCK_ALIGNMENT;
        int stride = width + 5;
        Random random = new Random(seed);
        int[] first = random.ints((long) height * stride, -5000, 5000).toArray();
        int[] second = random.ints(first.length, -5000, 5000).toArray();
        int expected = 0;
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                expected += Math.abs(first[y * stride + x + 1] - second[y * stride + x + 4]);
            }
        }

        assertThat(PixelOps.sumAbsoluteDifferences(first, 1, second, 4, stride, width, height))
                .isEqualTo(expected);
    }
}
