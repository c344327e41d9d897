package org.fewclicks.nn.pretrained;

import java.util.Map;
import java.util.function.UnaryOperator;
import org.fewclicks.flow.OpenCv;
import org.fewclicks.geometry.Size;
import org.fewclicks.video.Frame;

/**
 * DINOv2-small (Oquab et al. 2024), a ViT-S/14, as an ONNX graph for frames whose sides are multiples of {@link
 * #PATCH_SIDE}. Its output is the class token followed by the patch tokens, after the final layer norm.
 */
final class DinoGraph {
    static final int PATCH_SIDE = 14;

    private static final String PIXELS_INPUT = "pixels";
    private static final String POSITIONS_INPUT = "positions";
    private static final int CHANNEL_COUNT = TokenGrid.CHANNEL_COUNT;
    private static final int HEAD_COUNT = 6;
    private static final int LAYER_COUNT = 12;
    private static final float LAYER_NORM_EPSILON = 1e-6f;

    /** The grid of the checkpoint's position embeddings. */
    private static final Size TRAINED_GRID = new Size(37, 37);

    private final Safetensors weights;
    private final OnnxGraphBuilder graph = new OnnxGraphBuilder();
    private final LayerBuilder layers;

    private DinoGraph(Safetensors weights) {
        this.weights = weights;
        layers = new LayerBuilder(graph, weights);
    }

    static OnnxGraphBuilder createGraph(Safetensors weights, Precision precision) {
        DinoGraph dino = new DinoGraph(weights);
        String state = dino.addEmbeddings();
        for (int layer = 0; layer < LAYER_COUNT; layer++) {
            String module = "encoder.layer." + layer;
            state = dino.addAttention(module, precision, state);
            state = dino.addFeedForward(module, layer == 0 ? Precision.FLOAT : precision, state);
        }
        dino.graph.addOutput(dino.layers.addLayerNorm("layernorm", LAYER_NORM_EPSILON, state));
        return dino.graph;
    }

    /** @param positions from {@link #resizePositionEmbeddings}, for the grid of {@code frame} */
    static Map<String, Tensor> createInputs(Frame frame, Tensor positions) {
        return Map.of(PIXELS_INPUT, Tensor.normalizeFrame(frame), POSITIONS_INPUT, positions);
    }

    static Tensor readPositionEmbeddings(Safetensors weights) {
        return weights.getTensor("embeddings.position_embeddings");
    }

    /** Resizes the patches' embeddings bicubically to {@code grid}. The class token's embedding stays first. */
    static Tensor resizePositionEmbeddings(Tensor embeddings, Size grid) {
        float[] resized = new float[(1 + grid.area()) * CHANNEL_COUNT];
        System.arraycopy(embeddings.values(), 0, resized, 0, CHANNEL_COUNT);
        float[] plane = new float[TRAINED_GRID.area()];
        for (int channel = 0; channel < CHANNEL_COUNT; channel++) {
            for (int cell = 0; cell < plane.length; cell++) {
                plane[cell] = embeddings.values()[(1 + cell) * CHANNEL_COUNT + channel];
            }
            float[] resizedPlane = OpenCv.resizeBicubic(TRAINED_GRID, plane, grid);
            for (int cell = 0; cell < resizedPlane.length; cell++) {
                resized[(1 + cell) * CHANNEL_COUNT + channel] = resizedPlane[cell];
            }
        }
        return new Tensor(resized, 1, 1 + grid.area(), CHANNEL_COUNT);
    }

    private String addEmbeddings() {
        String pixels = graph.addInput(PIXELS_INPUT, 1, 3, OnnxGraphBuilder.DYNAMIC, OnnxGraphBuilder.DYNAMIC);
        String positions = graph.addInput(POSITIONS_INPUT, 1, OnnxGraphBuilder.DYNAMIC, CHANNEL_COUNT);
        String patches =
                layers.addFlatten(layers.addConvolution("embeddings.patch_embeddings.projection", PATCH_SIDE, pixels));
        String tokens =
                graph.addNode("Concat", Map.of("axis", 1), layers.addParameter("embeddings.cls_token"), patches);
        return graph.addNode("Add", tokens, positions);
    }

    private String addAttention(String module, Precision precision, String state) {
        String input = layers.addStandardization(LAYER_NORM_EPSILON, state);
        UnaryOperator<String> addProjection = name ->
                addNormalizedLinear(module + ".norm1", module + ".attention.attention." + name, precision, input);
        String attention = layers.addAttention(
                HEAD_COUNT, addProjection.apply("query"), addProjection.apply("key"), addProjection.apply("value"));
        return graph.addNode(
                "Add",
                state,
                addScaledLinear(module + ".attention.output.dense", module + ".layer_scale1", precision, attention));
    }

    private String addFeedForward(String module, Precision precision, String state) {
        String input = layers.addStandardization(LAYER_NORM_EPSILON, state);
        String hidden =
                graph.addNode("Gelu", addNormalizedLinear(module + ".norm2", module + ".mlp.fc1", precision, input));
        return graph.addNode(
                "Add", state, addScaledLinear(module + ".mlp.fc2", module + ".layer_scale2", precision, hidden));
    }

    /** Adds a linear layer, with the gain and the bias of the layer norm before it folded into its weights. */
    private String addNormalizedLinear(String normModule, String linearModule, Precision precision, String input) {
        float[] gains = weights.getTensor(normModule + ".weight").values();
        float[] shifts = weights.getTensor(normModule + ".bias").values();
        Tensor matrix = weights.getTensor(linearModule + ".weight");
        float[] folded = matrix.values().clone();
        float[] bias = weights.getTensor(linearModule + ".bias").values().clone();
        for (int output = 0, i = 0; output < bias.length; output++) {
            for (int channel = 0; channel < CHANNEL_COUNT; channel++, i++) {
                bias[output] += folded[i] * shifts[channel];
                folded[i] *= gains[channel];
            }
        }
        return addLinear(new Tensor(folded, matrix.shape()), new Tensor(bias, bias.length), precision, input);
    }

    /** Adds a linear layer, with the layer scale after it folded into its weights. */
    private String addScaledLinear(String linearModule, String scaleModule, Precision precision, String input) {
        float[] scale = weights.getTensor(scaleModule + ".lambda1").values();
        return addLinear(
                weights.getTensor(linearModule + ".weight").scaleSlices(scale),
                weights.getTensor(linearModule + ".bias").scaleSlices(scale),
                precision,
                input);
    }

    private String addLinear(Tensor matrix, Tensor bias, Precision precision, String input) {
        return switch (precision) {
            case FLOAT -> layers.addLinear(matrix, bias, input);
            case INT8 -> layers.addQuantizedLinear(matrix, bias, input);
        };
    }
}
