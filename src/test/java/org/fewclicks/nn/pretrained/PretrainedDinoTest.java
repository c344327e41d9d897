package org.fewclicks.nn.pretrained;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.fewclicks.experiment.ExperimentFixture;
import org.fewclicks.geometry.Size;
import org.fewclicks.video.Frame;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * The real weights, against the output of transformers on a rendered frame. With {@code -Dfewclicks.golden=rewrite},
 * the expected values are first recomputed by {@link TransformersRun}.
 */
@Tag("pretrained")
class PretrainedDinoTest {
    /** One row per token, the class token first, with every {@link #CHANNEL_STRIDE}th channel. */
    private static final Path GOLDEN_FILE = Path.of("src/test/resources/pretrained/dinov2-small.csv");

    private static final int CHANNEL_STRIDE = 64;
    private static final Frame FRAME = FigureRenderer.renderFrame(new Size(224, 168));
    private static final ModelStore STORE = ModelStore.openCache(ExperimentFixture.CACHE, System.getenv(), _ -> {});

    @BeforeAll
    static void rewriteGoldenFile() throws IOException {
        if ("rewrite".equals(System.getProperty("fewclicks.golden"))) {
            Files.write(
                    GOLDEN_FILE,
                    TransformersRun.computeTokens(STORE, List.of(FRAME)).rows().stream()
                            .map(token -> IntStream.range(0, token.length / CHANNEL_STRIDE)
                                    .mapToObj(i -> String.format(Locale.ROOT, "%.4f", token[i * CHANNEL_STRIDE]))
                                    .collect(Collectors.joining(",")))
                            .toList());
        }
    }

    @Test
    void everyTokenAgreesWithTransformersBeforeAndAfterQuantization() throws IOException {
        double[] expected = Files.readAllLines(GOLDEN_FILE).stream()
                .flatMap(line -> Stream.of(line.split(",")))
                .mapToDouble(Double::parseDouble)
                .toArray();
        DinoBackbone backbone = DinoBackbone.load(STORE, Precision.FLOAT);

        float[] tokens = backbone.computeFloatTokens(FRAME);
        TokenGrid grid = backbone.computeTokens(FRAME);

        assertThat(grid.size()).isEqualTo(new Size(16, 12));
        assertThat(tokens).hasSize(expected.length * CHANNEL_STRIDE);
        byte[] quantized = ArrayUtils.addAll(grid.classToken(), grid.patchTokens());
        for (int i = 0; i < expected.length; i++) {
            assertThat((double) tokens[i * CHANNEL_STRIDE]).isCloseTo(expected[i], within(0.005));
            assertThat((double) quantized[i * CHANNEL_STRIDE] / TokenGrid.QUANTIZATION_SCALE)
                    .isCloseTo(expected[i], within(0.13));
        }
    }

    @Test
    void integerProductsKeepTheTokensDirection() {
        float[] expected = DinoBackbone.load(STORE, Precision.FLOAT).computeFloatTokens(FRAME);

        assertThat(TokenSimilarity.computeCosine(
                        DinoBackbone.load(STORE).computeFloatTokens(FRAME),
                        IntStream.range(0, expected.length)
                                .mapToDouble(i -> expected[i])
                                .toArray()))
                .isGreaterThan(TokenSimilarity.MIN_INT8_COSINE);
    }

    @Test
    void anyAspectRatioIsKeptAndRuns() {
        DinoBackbone backbone = DinoBackbone.load(STORE);

        assertThat(backbone.computeInputSize(new Size(1920, 1080))).isEqualTo(new Size(252, 140));
        assertThat(backbone.computeInputSize(new Size(1080, 1920))).isEqualTo(new Size(140, 252));
        for (Size videoSize : List.of(new Size(1080, 1920), new Size(4096, 16), new Size(1, 1))) {
            Size size = backbone.computeInputSize(videoSize);
            TokenGrid grid = backbone.computeTokens(new Frame(size, new byte[3 * size.area()]));
            assertThat(grid.patchTokens()).hasSize(grid.size().area() * TokenGrid.CHANNEL_COUNT);
        }
    }
}
