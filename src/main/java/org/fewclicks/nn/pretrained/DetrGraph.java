package org.fewclicks.nn.pretrained;

import static org.fewclicks.nn.pretrained.OnnxGraphBuilder.DYNAMIC;

import java.util.Map;
import org.fewclicks.video.Frame;

/**
 * DETR (Carion et al. 2020) as an ONNX graph for frames of any size. Its two outputs have a row for each query: the
 * class probabilities, and the box's center x, center y, width and height as fractions of the frame.
 */
final class DetrGraph {
    static final int QUERY_COUNT = 100;

    private static final String PIXELS_INPUT = "pixels";
    private static final String POSITIONS_INPUT = "positions";
    private static final int CHANNEL_COUNT = 256;
    private static final int HEAD_COUNT = 8;
    private static final int LAYER_COUNT = 6;
    private static final float LAYER_NORM_EPSILON = 1e-5f;
    private static final double POSITION_TEMPERATURE = 10_000;

    private final OnnxGraphBuilder graph = new OnnxGraphBuilder();
    private final LayerBuilder layers;

    private DetrGraph(Safetensors weights) {
        layers = new LayerBuilder(graph, weights);
    }

    static OnnxGraphBuilder createGraph(Safetensors weights) {
        DetrGraph detr = new DetrGraph(weights);
        String pixels = detr.graph.addInput(PIXELS_INPUT, 1, 3, DYNAMIC, DYNAMIC);
        String positions = detr.graph.addInput(POSITIONS_INPUT, 1, DYNAMIC, CHANNEL_COUNT);
        detr.addPredictionHeads(detr.addDecoder(detr.addEncoder(pixels, positions), positions));
        return detr.graph;
    }

    static Map<String, Tensor> createInputs(Frame frame) {
        int columnCount = Math.ceilDiv(frame.size().width(), ResNetGraph.STRIDE);
        int rowCount = Math.ceilDiv(frame.size().height(), ResNetGraph.STRIDE);
        return Map.of(
                PIXELS_INPUT, Tensor.normalizeFrame(frame), POSITIONS_INPUT, encodePositions(columnCount, rowCount));
    }

    /** The sine encoding of each cell: y in the first half of the channels, and x in the second. */
    private static Tensor encodePositions(int columnCount, int rowCount) {
        int axisChannelCount = CHANNEL_COUNT / 2;
        int cellCount = columnCount * rowCount;
        float[] values = new float[cellCount * CHANNEL_COUNT];
        for (int channel = 0; channel < axisChannelCount; channel += 2) {
            double frequency = 2 * Math.PI / Math.pow(POSITION_TEMPERATURE, (double) channel / axisChannelCount);
            for (int row = 0; row < rowCount; row++) {
                for (int column = 0; column < columnCount; column++) {
                    int index = (row * columnCount + column) * CHANNEL_COUNT + channel;
                    double yAngle = frequency * (row + 1) / rowCount;
                    double xAngle = frequency * (column + 1) / columnCount;
                    values[index] = (float) Math.sin(yAngle);
                    values[index + 1] = (float) Math.cos(yAngle);
                    values[index + axisChannelCount] = (float) Math.sin(xAngle);
                    values[index + axisChannelCount + 1] = (float) Math.cos(xAngle);
                }
            }
        }
        return new Tensor(values, 1, cellCount, CHANNEL_COUNT);
    }

    private String addEncoder(String pixels, String positions) {
        String features = ResNetGraph.addBackbone(layers, "model.backbone.conv_encoder.model", pixels);
        String state = layers.addFlatten(layers.addConvolution("model.input_projection", 1, features));
        for (int layer = 0; layer < LAYER_COUNT; layer++) {
            String module = "model.encoder.layers." + layer;
            state = addFeedForward(module, addSelfAttention(module, state, positions));
        }
        return state;
    }

    private String addDecoder(String memory, String memoryPositions) {
        String memoryKeys = graph.addNode("Add", memory, memoryPositions);
        String queryPositions = layers.addParameter("model.query_position_embeddings.weight");
        String state =
                graph.addConstant(new Tensor(new float[QUERY_COUNT * CHANNEL_COUNT], 1, QUERY_COUNT, CHANNEL_COUNT));
        for (int layer = 0; layer < LAYER_COUNT; layer++) {
            String module = "model.decoder.layers." + layer;
            state = addSelfAttention(module, state, queryPositions);
            String queries = graph.addNode("Add", state, queryPositions);
            state = addFeedForward(module, addAttention(module + ".encoder_attn", state, queries, memoryKeys, memory));
        }
        return layers.addLayerNorm("model.decoder.layernorm", LAYER_NORM_EPSILON, state);
    }

    private void addPredictionHeads(String state) {
        graph.addOutput(graph.addNode("Softmax", layers.addLinear("class_labels_classifier", state)));
        String hidden = graph.addNode("Relu", layers.addLinear("bbox_predictor.layers.0", state));
        hidden = graph.addNode("Relu", layers.addLinear("bbox_predictor.layers.1", hidden));
        graph.addOutput(graph.addNode("Sigmoid", layers.addLinear("bbox_predictor.layers.2", hidden)));
    }

    /** Positions are added to the queries and keys, but not to the values. */
    private String addSelfAttention(String module, String state, String positions) {
        String queries = graph.addNode("Add", state, positions);
        return addAttention(module + ".self_attn", state, queries, queries, state);
    }

    private String addAttention(String module, String state, String queries, String keys, String values) {
        String attention = layers.addAttention(
                HEAD_COUNT,
                layers.addLinear(module + ".q_proj", queries),
                layers.addLinear(module + ".k_proj", keys),
                layers.addLinear(module + ".v_proj", values));
        return addResidual(module + "_layer_norm", state, layers.addLinear(module + ".out_proj", attention));
    }

    private String addFeedForward(String module, String state) {
        String hidden = graph.addNode("Relu", layers.addLinear(module + ".fc1", state));
        return addResidual(module + ".final_layer_norm", state, layers.addLinear(module + ".fc2", hidden));
    }

    private String addResidual(String layerNormModule, String state, String update) {
        return layers.addLayerNorm(layerNormModule, LAYER_NORM_EPSILON, graph.addNode("Add", state, update));
    }
}
