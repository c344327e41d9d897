package org.fewclicks.nn.pretrained;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;
import static org.fewclicks.nn.pretrained.OnnxGraphBuilder.DYNAMIC;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

/** Each layer goes from a safetensors file through ONNX Runtime, and is compared with a plain loop. */
class LayerBuilderTest {
    private final SplittableRandom random = new SplittableRandom(1);
    private final Map<String, Tensor> parameters = new HashMap<>();

    @TempDir
    private Path directory;

    @Test
    void aFoldedBatchNormEqualsAConvolutionFollowedByABatchNorm() throws IOException {
        float[] kernel = addParameter("conv.weight", 4, 2, 3, 3);
        float[] gamma = addParameter("norm.weight", 4);
        float[] beta = addParameter("norm.bias", 4);
        float[] mean = addParameter("norm.running_mean", 4);
        float[] variance = {0.5f, 2, 1e-4f, 1};
        parameters.put("norm.running_var", new Tensor(variance, 4));
        Tensor image = createTensor(1, 2, 5, 6);

        Tensor output = runLayer(
                image,
                (layers, input) -> layers.addFlatten(layers.addConvolutionWithBatchNorm("conv", "norm", 2, input)));

        assertThat(output.shape()).containsExactly(1, 9, 4);
        for (int cell = 0; cell < 9; cell++) {
            for (int channel = 0; channel < 4; channel++) {
                double sum = 0;
                for (int tap = 0; tap < 18; tap++) {
                    int y = 2 * (cell / 3) + tap % 9 / 3 - 1;
                    int x = 2 * (cell % 3) + tap % 3 - 1;
                    if (y >= 0 && y < 5 && x >= 0) {
                        sum += kernel[18 * channel + tap] * image.values()[30 * (tap / 9) + 6 * y + x];
                    }
                }
                double expected =
                        gamma[channel] * (sum - mean[channel]) / Math.sqrt(variance[channel] + 1e-5) + beta[channel];
                assertThat((double) output.getRow(cell)[channel]).isCloseTo(expected, within(1e-3));
            }
        }
    }

    @Test
    void aLinearLayerUsesPyTorchsWeightLayout() throws IOException {
        parameters.put("linear.weight", new Tensor(new float[] {1, 2, 3, 4, 5, 6}, 2, 3));
        parameters.put("linear.bias", new Tensor(new float[] {10, 20}, 2));

        Tensor output = runLayer(
                new Tensor(new float[] {1, 0, -1, 0, 2, 0}, 1, 2, 3),
                (layers, input) -> layers.addLinear("linear", input));

        assertThat(output.values()).containsExactly(8, 18, 14, 30);
    }

    @Test
    void attentionIsAScaledSoftmaxWithinEachHead() throws IOException {
        Tensor sequence = createTensor(1, 3, 8);

        Tensor output = runLayer(sequence, (layers, input) -> layers.addAttention(2, input, input, input));

        for (int query = 0; query < 3; query++) {
            for (int channel = 0; channel < 8; channel++) {
                double weightedSum = 0;
                double weightSum = 0;
                for (int key = 0; key < 3; key++) {
                    double dotProduct = 0;
                    for (int i = channel / 4 * 4; i < channel / 4 * 4 + 4; i++) {
                        dotProduct += sequence.getRow(query)[i] * sequence.getRow(key)[i];
                    }
                    weightedSum += Math.exp(dotProduct / 2) * sequence.getRow(key)[channel];
                    weightSum += Math.exp(dotProduct / 2);
                }
                assertThat((double) output.getRow(query)[channel]).isCloseTo(weightedSum / weightSum, within(1e-5));
            }
        }
    }

    @Test
    void aMissingTensorIsNamed() throws IOException {
        Safetensors weights = Safetensors.read(writeParameters());

        assertThatIllegalArgumentException()
                .isThrownBy(() -> weights.getTensor("absent"))
                .withMessageEndingWith("named absent");
    }

    private Tensor runLayer(Tensor input, BiFunction<LayerBuilder, String, String> addLayer) throws IOException {
        OnnxGraphBuilder graph = new OnnxGraphBuilder();
        String inputName = graph.addInput(
                "input", IntStream.of(input.shape()).map(_ -> DYNAMIC).toArray());
        graph.addOutput(addLayer.apply(new LayerBuilder(graph, Safetensors.read(writeParameters())), inputName));
        try (OnnxSession session = new OnnxSession(graph.build())) {
            return session.run(Map.of(inputName, input)).getFirst();
        }
    }

    private float[] addParameter(String name, int... shape) {
        parameters.put(name, createTensor(shape));
        return parameters.get(name).values();
    }

    private Tensor createTensor(int... shape) {
        float[] values = new float[IntStream.of(shape).reduce(1, Math::multiplyExact)];
        for (int i = 0; i < values.length; i++) {
            values[i] = random.nextFloat(-1, 1);
        }
        return new Tensor(values, shape);
    }

    private Path writeParameters() throws IOException {
        ByteBuffer data = ByteBuffer.allocate(1024).order(ByteOrder.LITTLE_ENDIAN);
        Map<String, Object> entries = new HashMap<>();
        parameters.forEach((name, tensor) -> {
            int startOffset = data.position();
            for (float value : tensor.values()) {
                data.putFloat(value);
            }
            entries.put(
                    name,
                    Map.of(
                            "dtype",
                            "F32",
                            "shape",
                            tensor.shape(),
                            "data_offsets",
                            List.of(startOffset, data.position())));
        });
        byte[] header = JsonMapper.shared().writeValueAsString(entries).getBytes(UTF_8);
        ByteBuffer file = ByteBuffer.allocate(Long.BYTES + header.length + data.position())
                .order(ByteOrder.LITTLE_ENDIAN);
        file.putLong(header.length).put(header).put(data.flip());
        return Files.write(directory.resolve("model.safetensors"), file.array());
    }
}
