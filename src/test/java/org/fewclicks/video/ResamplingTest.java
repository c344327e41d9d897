package org.fewclicks.video;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.fewclicks.cache.Cache;
import org.fewclicks.geometry.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResamplingTest {
    @Property(tries = 50, seed = "1")
    void halvingEqualsTheRoundedMeanOfFourPixels(
            @ForAll @IntRange(min = 1, max = 21) int width,
            @ForAll @IntRange(min = 1, max = 4) int height,
            @ForAll long seed) {
        int stride = 2 * width + 3;
        byte[] source = new byte[2 * height * stride];
        new Random(seed).nextBytes(source);
        byte[] expected = new byte[width * height];
        for (int i = 0; i < expected.length; i++) {
            int corner = 2 * (i / width) * stride + 2 * (i % width);
            expected[i] = (byte) ((IntStream.of(0, 1, stride, stride + 1)
                                    .map(offset -> source[corner + offset] & 0xff)
                                    .sum()
                            + 2)
                    / 4);
        }
        byte[] target = new byte[expected.length];

        FrameHalver.halvePlane(
                MemorySegment.ofArray(source), stride, MemorySegment.ofArray(target), width, new Size(width, height));

        assertThat(target).isEqualTo(expected);
    }

    @Property(tries = 50, seed = "1")
    void resizingEqualsTheMeanOverSubpixels(
            @ForAll @IntRange(min = 1, max = 9) int width,
            @ForAll @IntRange(min = 1, max = 9) int height,
            @ForAll @IntRange(min = 1, max = 9) int targetWidth,
            @ForAll @IntRange(min = 1, max = 9) int targetHeight) {
        byte[] bgr = new byte[3 * width * height];
        new Random(1).nextBytes(bgr);
        double[] expected = new double[3 * targetWidth * targetHeight];
        for (int y = 0; y < height * targetHeight; y++) {
            for (int x = 0; x < width * targetWidth; x++) {
                for (int channel = 0; channel < 3; channel++) {
                    expected[3 * (y / height * targetWidth + x / width) + channel] +=
                            (bgr[3 * (y / targetHeight * width + x / targetWidth) + channel] & 0xff)
                                    / (double) (width * height);
                }
            }
        }

        byte[] resized = AreaResampler.resize(
                        new Frame(new Size(width, height), bgr), new Size(targetWidth, targetHeight))
                .bgr();

        assertThat(IntStream.range(0, resized.length)
                        .mapToDouble(i -> resized[i] & 0xff)
                        .toArray())
                .containsExactly(expected, within(0.5001));
    }

    @Test
    void aLargeFrameKeepsItsColorsAndGeometryWhenItIsHalved(@TempDir Path directory) {
        Size size = new Size(1280, 720);
        Size targetSize = new Size(128, 72);
        byte[] bgr = new byte[3 * size.area()];
        for (int pixel = 0; pixel < size.area(); pixel++) {
            bgr[3 * pixel] = (byte) (60 + pixel % size.width() / 10);
            bgr[3 * pixel + 1] = (byte) (60 + pixel / size.width() / 5);
            bgr[3 * pixel + 2] = 90;
        }
        Frame frame = new Frame(size, bgr);
        Path file = directory.resolve("large.mp4");
        VideoWriter.write(file, size, 25, sink -> sink.accept(frame));

        byte[] actual = Video.open("large", file, new Cache(directory))
                .readFrames(targetSize, List.of(0))
                .firstEntry()
                .getValue()
                .bgr();

        byte[] expected = AreaResampler.resize(frame, targetSize).bgr();
        assertThat(IntStream.range(0, actual.length)
                        .map(i -> Math.abs((actual[i] & 0xff) - (expected[i] & 0xff)))
                        .max()
                        .orElseThrow())
                .isLessThanOrEqualTo(4);
    }
}
