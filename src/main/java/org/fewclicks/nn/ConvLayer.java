package org.fewclicks.nn;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDList;
import ai.djl.ndarray.types.Shape;
import ai.djl.nn.convolutional.Conv2d;
import java.util.List;
import java.util.SplittableRandom;

/**
 * The shape of a convolution with a bias. A network's parameters are one flat array: each layer's weights, then its
 * biases.
 *
 * @param usesMuon whether {@link MuonAdamOptimizer} updates the weights by Muon rather than by Adam
 */
record ConvLayer(int inputChannels, int outputChannels, int kernelSize, int stride, int dilation, boolean usesMuon) {
    ConvLayer(int inputChannels, int outputChannels, int kernelSize, int stride, int dilation) {
        this(inputChannels, outputChannels, kernelSize, stride, dilation, kernelSize > 1);
    }

    ConvLayer(int inputChannels, int outputChannels, int kernelSize, int stride) {
        this(inputChannels, outputChannels, kernelSize, stride, 1);
    }

    int getFanIn() {
        return kernelSize * kernelSize * inputChannels;
    }

    int getWeightCount() {
        return outputChannels * getFanIn();
    }

    int getParameterCount() {
        return getWeightCount() + outputChannels;
    }

    /** He initialization with zero biases. The weights of the last layer are scaled by 0.1. */
    static float[] initializeParameters(List<ConvLayer> layers, SplittableRandom random) {
        float[] parameters =
                new float[layers.stream().mapToInt(ConvLayer::getParameterCount).sum()];
        int offset = 0;
        for (int index = 0; index < layers.size(); index++) {
            ConvLayer layer = layers.get(index);
            double stdDev = Math.sqrt(2.0 / layer.getFanIn()) * (index == layers.size() - 1 ? 0.1 : 1);
            for (int i = 0; i < layer.getWeightCount(); i++) {
                parameters[offset + i] = (float) (stdDev * random.nextGaussian());
            }
            offset += layer.getParameterCount();
        }
        return parameters;
    }

    /** Splits {@code parameters} into the weights and the biases of each layer in turn. */
    static NDList splitParameters(List<ConvLayer> layers, NDArray parameters) {
        long[] ends = new long[2 * layers.size()];
        long start = 0;
        for (int i = 0; i < layers.size(); i++) {
            ends[2 * i] = start + layers.get(i).getWeightCount();
            start += layers.get(i).getParameterCount();
            ends[2 * i + 1] = start;
        }
        return parameters.split(ends);
    }

    /** Applies layer {@code index}; {@code slices} come from {@link #splitParameters}. */
    static NDArray convolve(List<ConvLayer> layers, NDList slices, int index, NDArray input) {
        return layers.get(index).convolve(input, slices.get(2 * index), slices.get(2 * index + 1));
    }

    private NDArray convolve(NDArray input, NDArray weights, NDArray biases) {
        int padding = dilation * ((kernelSize - 1) / 2);
        return Conv2d.conv2d(
                        input,
                        weights.reshape(outputChannels, kernelSize, kernelSize, inputChannels)
                                .transpose(0, 3, 1, 2),
                        biases,
                        new Shape(stride, stride),
                        new Shape(padding, padding),
                        new Shape(dilation, dilation))
                .head();
    }
}
