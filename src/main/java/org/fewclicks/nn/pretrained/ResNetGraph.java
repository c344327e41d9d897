package org.fewclicks.nn.pretrained;

import java.util.Map;

/** The convolutional stages of ResNet-50 (He et al. 2016), with torchvision's strides and parameter names. */
final class ResNetGraph {
    /** The output has {@code ceil(size / STRIDE)} cells on each axis. */
    static final int STRIDE = 32;

    private static final int[] BLOCK_COUNTS = {3, 4, 6, 3};

    private ResNetGraph() {}

    /** Returns the last stage's feature map, of 2048 channels. */
    static String addBackbone(LayerBuilder layers, String module, String image) {
        OnnxGraphBuilder graph = layers.graph();
        String stem = layers.addConvolutionWithBatchNorm(module + ".conv1", module + ".bn1", 2, image);
        String features = graph.addNode(
                "MaxPool",
                Map.of("kernel_shape", new long[] {3, 3}, "strides", new long[] {2, 2}, "pads", new long[] {1, 1, 1, 1
                }),
                graph.addNode("Relu", stem));
        for (int stage = 0; stage < BLOCK_COUNTS.length; stage++) {
            for (int block = 0; block < BLOCK_COUNTS[stage]; block++) {
                String blockModule = module + ".layer" + (stage + 1) + "." + block;
                int stride = stage > 0 && block == 0 ? 2 : 1;
                String shortcut = block == 0
                        ? layers.addConvolutionWithBatchNorm(
                                blockModule + ".downsample.0", blockModule + ".downsample.1", stride, features)
                        : features;
                String residual = addBottleneck(layers, blockModule, stride, features);
                features = graph.addNode("Relu", graph.addNode("Add", residual, shortcut));
            }
        }
        return features;
    }

    private static String addBottleneck(LayerBuilder layers, String module, int stride, String input) {
        String reduced = layers.addConvolutionWithBatchNorm(module + ".conv1", module + ".bn1", 1, input);
        String filtered = layers.addConvolutionWithBatchNorm(
                module + ".conv2", module + ".bn2", stride, layers.graph().addNode("Relu", reduced));
        return layers.addConvolutionWithBatchNorm(
                module + ".conv3", module + ".bn3", 1, layers.graph().addNode("Relu", filtered));
    }
}
