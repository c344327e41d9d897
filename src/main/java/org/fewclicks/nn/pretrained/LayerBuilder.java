package org.fewclicks.nn.pretrained;

import java.util.Map;

/**
 * Adds PyTorch's layers to {@code graph}. A {@code module} is the prefix of the layer's parameter names in {@code
 * weights}. Images have the shape [1, channels, height, width], and sequences [1, length, channels].
 */
record LayerBuilder(OnnxGraphBuilder graph, Safetensors weights) {
    private static final double BATCH_NORM_EPSILON = 1e-5;

    /** Larger weights would saturate the 16-bit sums of AVX2, and results would depend on the CPU. */
    private static final int MAX_QUANTIZED_WEIGHT = 63;

    String addLinear(String module, String sequence) {
        return addLinear(weights.getTensor(module + ".weight"), weights.getTensor(module + ".bias"), sequence);
    }

    /** @param matrix of shape [outputs, inputs] */
    String addLinear(Tensor matrix, Tensor bias, String sequence) {
        // ONNX Runtime evaluates the transposition once, when it creates the session.
        String transposed = graph.addNode("Transpose", graph.addConstant(matrix));
        return graph.addNode("Add", graph.addNode("MatMul", sequence, transposed), graph.addConstant(bias));
    }

    /**
     * As {@link #addLinear(Tensor, Tensor, String)}, in integers: each row of {@code matrix} and, at run time, the whole
     * sequence are scaled to bytes.
     */
    String addQuantizedLinear(Tensor matrix, Tensor bias, String sequence) {
        int outputCount = matrix.shape()[0];
        int inputCount = matrix.shape()[1];
        byte[] transposed = new byte[inputCount * outputCount];
        float[] scales = new float[outputCount];
        for (int output = 0; output < outputCount; output++) {
            float[] row = matrix.getRow(output);
            float maxWeight = Float.MIN_NORMAL;
            for (float weight : row) {
                maxWeight = Math.max(maxWeight, Math.abs(weight));
            }
            scales[output] = maxWeight / MAX_QUANTIZED_WEIGHT;
            for (int input = 0; input < inputCount; input++) {
                transposed[input * outputCount + output] = (byte) Math.round(row[input] / scales[output]);
            }
        }
        return graph.addNode(
                OnnxGraphBuilder.RUNTIME_DOMAIN + ".DynamicQuantizeMatMul",
                sequence,
                graph.addConstant(transposed, inputCount, outputCount),
                graph.addConstant(new Tensor(scales, outputCount)),
                OnnxGraphBuilder.OMITTED_INPUT,
                graph.addConstant(bias));
    }

    String addLayerNorm(String module, float epsilon, String sequence) {
        String scaled = graph.addNode("Mul", addStandardization(epsilon, sequence), addParameter(module + ".weight"));
        return graph.addNode("Add", scaled, addParameter(module + ".bias"));
    }

    /** A layer norm without parameters. Its operators are vectorized, whereas LayerNormalization is a scalar loop. */
    String addStandardization(float epsilon, String sequence) {
        // GlobalAveragePool averages the last axis of a sequence.
        String centered = graph.addNode("Sub", sequence, graph.addNode("GlobalAveragePool", sequence));
        String variance = graph.addNode("GlobalAveragePool", graph.addNode("Mul", centered, centered));
        String stdDev = graph.addNode(
                "Sqrt", graph.addNode("Add", variance, graph.addConstant(new Tensor(new float[] {epsilon}, 1))));
        return graph.addNode("Mul", centered, graph.addNode("Reciprocal", stdDev));
    }

    /** Adds scaled dot-product attention over sequences that are already projected. */
    String addAttention(int headCount, String queries, String keys, String values) {
        return graph.addNode(
                OnnxGraphBuilder.RUNTIME_DOMAIN + ".MultiHeadAttention",
                Map.of("num_heads", headCount),
                queries,
                keys,
                values);
    }

    /** Adds a convolution with a bias and without padding. */
    String addConvolution(String module, int stride, String image) {
        return addConvolution(
                weights.getTensor(module + ".weight"), weights.getTensor(module + ".bias"), stride, 0, image);
    }

    /** Adds a convolution, padded by half its kernel, with the batch norm that follows it folded into its weights. */
    String addConvolutionWithBatchNorm(String module, String batchNormModule, int stride, String image) {
        float[] gamma = weights.getTensor(batchNormModule + ".weight").values();
        float[] beta = weights.getTensor(batchNormModule + ".bias").values();
        float[] mean = weights.getTensor(batchNormModule + ".running_mean").values();
        float[] variance = weights.getTensor(batchNormModule + ".running_var").values();
        float[] scale = new float[gamma.length];
        float[] bias = new float[gamma.length];
        for (int channel = 0; channel < gamma.length; channel++) {
            scale[channel] = (float) (gamma[channel] / Math.sqrt(variance[channel] + BATCH_NORM_EPSILON));
            bias[channel] = beta[channel] - mean[channel] * scale[channel];
        }
        Tensor kernel = weights.getTensor(module + ".weight").scaleSlices(scale);
        return addConvolution(kernel, new Tensor(bias, bias.length), stride, kernel.shape()[3] / 2, image);
    }

    /** Converts an image to the sequence of its pixels, in row-major order. */
    String addFlatten(String image) {
        return graph.addNode("Transpose", Map.of("perm", new long[] {0, 2, 1}), graph.addReshape(image, 0, 0, -1));
    }

    String addParameter(String name) {
        return graph.addConstant(weights.getTensor(name));
    }

    private String addConvolution(Tensor kernel, Tensor bias, int stride, int padding, String image) {
        return graph.addNode(
                "Conv",
                Map.of("strides", new long[] {stride, stride}, "pads", new long[] {padding, padding, padding, padding}),
                image,
                graph.addConstant(kernel),
                graph.addConstant(bias));
    }
}
