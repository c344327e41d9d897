package org.fewclicks.video;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.fewclicks.geometry.FrameInterval;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShotDetectorTest {
    private static final int FRAME_COUNT = 100;

    @Test
    void aCutStartsAShotOnItsExactFrame() {
        assertThat(findStartFrames(frame -> renderScene(frame < 40 ? 1 : frame < 46 ? 2 : 3, 0.3 * frame)))
                .containsExactly(40, 46);
    }

    @Test
    void cutsAtTheEndsOfTheVideoAreFound() {
        assertThat(findStartFrames(frame -> renderScene(frame < 1 ? 1 : frame < 99 ? 2 : 3, 0)))
                .containsExactly(1, 99);
    }

    @ParameterizedTest
    @ValueSource(ints = {6, 12, 25, 40})
    void aDissolveStartsOneShotNearItsMiddle(int length) {
        assertThat(findStartFrames(frame -> blend(
                        renderScene(1, 0.05 * frame), renderScene(2, 0.05 * frame), 0.5 + (frame - 50.0) / length)))
                .singleElement()
                .satisfies(frame -> assertThat(frame).isBetween(47, 53));
    }

    @Test
    void aFadeThroughBlackSeparatesTwoShots() {
        assertThat(findStartFrames(frame ->
                        blend(createUniformImage(0), renderScene(frame < 50 ? 1 : 2, 0), Math.abs(frame - 50) / 12.0)))
                .isNotEmpty()
                .allSatisfy(frame -> assertThat(frame).isBetween(38, 62));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5})
    void aFlashIsNoCut(int length) {
        assertThat(findStartFrames(frame -> blend(
                        renderScene(1, 0.2 * frame),
                        createUniformImage(255),
                        frame >= 50 && frame < 50 + length ? 1 : 0)))
                .isEmpty();
    }

    @Test
    void aFlashThatDecaysIsNoCut() {
        assertThat(findStartFrames(frame ->
                        blend(renderScene(1, 0), createUniformImage(255), frame < 50 ? 0 : 1 - (frame - 50) / 6.0)))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 8, 20})
    void aFastPanIsNoCut(int pixelsPerFrame) {
        assertThat(findStartFrames(frame -> renderScene(1, pixelsPerFrame * Math.clamp(frame - 40, 0, 15))))
                .isEmpty();
    }

    @Test
    void aPanWithRepeatedFramesIsNoCut() {
        assertThat(findStartFrames(frame -> renderScene(1, 3 * (frame - frame % 4))))
                .isEmpty();
    }

    @Test
    void aChangeOfExposureIsNoCut() {
        assertThat(findStartFrames(frame -> blend(renderScene(1, 0), createUniformImage(0), frame < 50 ? 0 : 0.5)))
                .isEmpty();
    }

    @Test
    void anIntervalIsSplitAtEachShotBoundary() {
        Shots shots = Shots.of(30, List.of(10, 20));

        assertThat(shots.split(new FrameInterval(5, 20)))
                .containsExactly(new FrameInterval(5, 9), new FrameInterval(10, 19), new FrameInterval(20, 20));
    }

    private static List<Integer> findStartFrames(IntFunction<double[]> images) {
        ShotDetector detector = new ShotDetector(25);
        for (int frame = 0; frame < FRAME_COUNT; frame++) {
            double[] image = images.apply(frame);
            byte[] bgr = new byte[image.length];
            for (int i = 0; i < bgr.length; i++) {
                bgr[i] = (byte) Math.clamp(Math.round(image[i]), 0, 255);
            }
            detector.addFrame(new Frame(Thumbnail.SIZE, bgr));
        }
        detector.finish();
        return List.copyOf(detector.getStartFrames());
    }

    /** A sum of random plane waves for each color channel, seen from {@code cameraX}. */
    private static double[] renderScene(int seed, double cameraX) {
        double[] image = createUniformImage(128);
        SplittableRandom random = new SplittableRandom(seed);
        for (int wave = 0; wave < 18; wave++) {
            double[] parameters = random.doubles(3, -0.4, 0.4).toArray();
            for (int pixel = 0; pixel < Thumbnail.SIZE.area(); pixel++) {
                int row = pixel / Thumbnail.SIZE.width();
                image[3 * pixel + wave % 3] += 22
                        * Math.sin(parameters[0] * (pixel % Thumbnail.SIZE.width() + cameraX)
                                + parameters[1] * row
                                + 20 * parameters[2]);
            }
        }
        return image;
    }

    private static double[] createUniformImage(double level) {
        double[] image = new double[3 * Thumbnail.SIZE.area()];
        Arrays.fill(image, level);
        return image;
    }

    private static double[] blend(double[] from, double[] to, double fraction) {
        return IntStream.range(0, from.length)
                .mapToDouble(i -> from[i] + Math.clamp(fraction, 0, 1) * (to[i] - from[i]))
                .toArray();
    }
}
