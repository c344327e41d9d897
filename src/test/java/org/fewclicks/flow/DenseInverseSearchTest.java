package org.fewclicks.flow;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;
import org.fewclicks.geometry.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DenseInverseSearchTest {
    private static final Size SIZE = new Size(160, 120);

    @ParameterizedTest
    @CsvSource({"160,120,0.3,-0.6", "160,120,7.5,4", "213,121,-3.2,1.7", "32,32,1,-1", "400,33,2,0.5"})
    void aTranslationIsRecovered(int width, int height, double shiftX, double shiftY) {
        Size size = new Size(width, height);
        DoubleBinaryOperator texture = createTexture(1);

        FlowField flow = new DenseInverseSearch()
                .computeFlow(
                        renderImage(size, texture),
                        renderImage(size, (x, y) -> texture.applyAsDouble(x - shiftX, y - shiftY)));

        double[] errors = IntStream.range(0, size.area())
                .mapToDouble(i -> Math.hypot(flow.u()[i] - shiftX, flow.v()[i] - shiftY))
                .sorted()
                .toArray();
        assertThat(errors[errors.length / 2]).isLessThan(0.1);
    }

    @Test
    void aMovingObjectIsFoundAsAccuratelyAsByOpenCv() {
        GrayImage from = renderObject(0);
        GrayImage to = renderObject(1);

        assertThat(computeObjectError(new DenseInverseSearch().computeFlow(from, to)))
                .isLessThan(1.1
                        * computeObjectError(OpenCvMotion.createDisEstimator().apply(from, to)));
    }

    @Test
    void theResultDoesNotDependOnEarlierFrames() {
        DenseInverseSearch reused = new DenseInverseSearch();
        reused.computeFlow(renderImage(SIZE, createTexture(5)), renderImage(SIZE, createTexture(6)));

        assertThat(reused.computeFlow(renderObject(0), renderObject(1)))
                .usingRecursiveComparison()
                .isEqualTo(new DenseInverseSearch().computeFlow(renderObject(0), renderObject(1)));
    }

    @Test
    void aBlankImageHasNoFlow() {
        FlowField flow =
                new DenseInverseSearch().computeFlow(renderImage(SIZE, (_, _) -> 0), renderImage(SIZE, (_, _) -> 200));

        assertThat(flow.u()).containsOnly(0);
        assertThat(flow.v()).containsOnly(0);
    }

    /** The object moves by (3, -2) pixels per frame over a still background. */
    private static GrayImage renderObject(int frame) {
        DoubleBinaryOperator background = createTexture(1);
        DoubleBinaryOperator object = createTexture(2);
        return renderImage(
                SIZE,
                (x, y) -> isInObject(x - 3 * frame, y + 2 * frame)
                        ? object.applyAsDouble(x - 3 * frame, y + 2 * frame)
                        : background.applyAsDouble(x, y));
    }

    private static boolean isInObject(double x, double y) {
        return Math.abs(x - 80) < 15 && Math.abs(y - 60) < 30;
    }

    private static double computeObjectError(FlowField flow) {
        return IntStream.range(0, SIZE.area())
                .mapToDouble(i -> isInObject(i % SIZE.width(), Math.floorDiv(i, SIZE.width()))
                        ? Math.hypot(flow.u()[i] - 3, flow.v()[i] + 2)
                        : Math.hypot(flow.u()[i], flow.v()[i]))
                .average()
                .orElseThrow();
    }

    /** A sum of plane waves, with larger amplitudes at lower frequencies. */
    private static DoubleBinaryOperator createTexture(int seed) {
        double[] random = new SplittableRandom(seed).doubles(48, 0, 2 * Math.PI).toArray();
        return (x, y) -> {
            double level = 128;
            for (int wave = 0; wave < 24; wave++) {
                double frequency = 0.05 + 0.035 * wave;
                level += 3.5
                        / Math.sqrt(frequency)
                        * Math.sin(frequency * (x * Math.cos(random[wave]) + y * Math.sin(random[wave]))
                                + random[24 + wave]);
            }
            return level;
        };
    }

    private static GrayImage renderImage(Size size, DoubleBinaryOperator scene) {
        byte[] pixels = new byte[size.area()];
        for (int i = 0; i < pixels.length; i++) {
            pixels[i] = (byte) Math.clamp(
                    Math.round(scene.applyAsDouble(i % size.width(), Math.floorDiv(i, size.width()))), 0, 255);
        }
        return new GrayImage(size, pixels);
    }
}
