package org.fewclicks.nn;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDList;
import ai.djl.ndarray.types.Shape;
import ai.djl.nn.Activation;
import ai.djl.nn.convolutional.Conv2d;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.fewclicks.geometry.Size;

/**
 * A small U-Net (Ronneberger et al. 2015), which replaces Rana and Rawat's capsule network. It outputs two maps at half
 * the input size: the actor's mask and the actor's box. Dropout directly precedes the head, so that dropout passes share
 * all other layers. If the input has a backbone's tokens, they join at a quarter of the input size, and a
 * {@link MaskRefiner} follows the head.
 */
final class UNet {
    static final int MAP_COUNT = 2;
    static final int MASK_MAP_INDEX = 0;
    static final int BOX_MAP_INDEX = 1;

    /** The number of input channels of the head, to which dropout is applied. */
    static final int FEATURE_COUNT = 48;

    private static final double DROPOUT_RATE = 0.5;

    /** The head runs at a quarter of the input size, and predicts a square block of cells with this side. */
    private static final int BLOCK_SIDE = 2;

    /** The initial bias of the head: most of a frame is background. */
    private static final float INITIAL_LOGIT = -1.5f;

    private static final int COORDINATE_CHANNEL_COUNT = 4;
    private static final int NEAREST_INTERPOLATION = 0;

    private static final int TOKEN_LAYER_INDEX = 10;
    private static final int REFINER_LAYER_INDEX = 12;

    private final InputChannels channels;
    private final List<ConvLayer> layers;
    private final int headLayerIndex;

    UNet(InputChannels channels) {
        this.channels = channels;
        layers = new ArrayList<>(List.of(
                new ConvLayer(channels.pixelCount(), 16, 2, 2),
                new ConvLayer(COORDINATE_CHANNEL_COUNT, 32, 1, 1),
                new ConvLayer(16, 32, 3, 2),
                new ConvLayer(32, 32, 3, 1),
                new ConvLayer(32, 48, 3, 2),
                new ConvLayer(48, 48, 3, 1),
                new ConvLayer(48, 48, 3, 2),
                new ConvLayer(48, 48, 3, 1),
                new ConvLayer(48, 32, 3, 1),
                new ConvLayer(32, FEATURE_COUNT, 3, 1)));
        if (channels.hasTokens()) {
            layers.add(new ConvLayer(channels.tokenCount(), 48, 1, 1, 1, true));
            layers.add(new ConvLayer(48, 32, 1, 1, 1, true));
            layers.addAll(MaskRefiner.createLayers(channels.pixelCount()));
        }
        headLayerIndex = layers.size();
        layers.add(new ConvLayer(FEATURE_COUNT, MAP_COUNT * BLOCK_SIDE * BLOCK_SIDE, 1, 1));
    }

    List<ConvLayer> getLayers() {
        return layers;
    }

    static Size getOutputSize(Size input) {
        return new Size(input.width() / 2, input.height() / 2);
    }

    /** The size of the mask that {@link ForwardPass#computeMaskLogits} gives. */
    Size getMaskSize(Size input) {
        return channels.hasTokens() ? input : getOutputSize(input);
    }

    /** He initialization, with the head's weights scaled down so that its output is nearly constant. */
    float[] initializeParameters(SplittableRandom random) {
        float[] parameters = ConvLayer.initializeParameters(layers, random);
        Arrays.fill(
                parameters,
                parameters.length - layers.get(headLayerIndex).outputChannels(),
                parameters.length,
                INITIAL_LOGIT);
        return parameters;
    }

    /** Inverted dropout: for each row and feature, 0 or 1 / (1 - {@link #DROPOUT_RATE}). */
    static float[] sampleDropoutFactors(SplittableRandom random, int rowCount) {
        float[] dropoutFactors = new float[rowCount * FEATURE_COUNT];
        for (int i = 0; i < dropoutFactors.length; i++) {
            dropoutFactors[i] = random.nextDouble() < DROPOUT_RATE ? 0 : (float) (1 / (1 - DROPOUT_RATE));
        }
        return dropoutFactors;
    }

    ForwardPass startPass(TorchSession torch, NDArray parameters, List<InputFrame> frames, Size size) {
        return new ForwardPass(torch, parameters, frames, size);
    }

    /** The network with its parameters, for one pass over a batch of frames. */
    final class ForwardPass {
        private final TorchSession torch;
        private final NDList parameterSlices;
        private final List<InputFrame> frames;
        private final Size size;
        private final NDArray pixels;

        private ForwardPass(TorchSession torch, NDArray parameters, List<InputFrame> frames, Size size) {
            this.torch = torch;
            this.frames = frames;
            this.size = size;
            parameterSlices = ConvLayer.splitParameters(layers, parameters);
            pixels = torch.createBatch(frames.stream().map(InputFrame::pixels).toList(), size);
        }

        /** All layers before the dropout. */
        NDArray computeFeatures() {
            NDArray stem = convolve(2, convolveRelu(0, pixels));
            if (channels.hasTokens()) {
                NDArray tokens = torch.createBatch(
                        frames.stream().map(InputFrame::tokens).toList(), InputSize.toPatchGrid(size));
                stem.addi(convolve(TOKEN_LAYER_INDEX + 1, convolveRelu(TOKEN_LAYER_INDEX, tokens)));
            }
            NDArray withCoordinates =
                    Activation.relu(stem.addi(convolve(1, createCoordinateChannels(stem.getShape()))));
            NDArray fine = convolveRelu(3, withCoordinates);
            NDArray middle = convolveRelu(5, convolveRelu(4, fine));
            NDArray coarse = convolveRelu(7, convolveRelu(6, middle));
            return convolveRelu(9, upsampleAndAdd(convolveRelu(8, upsampleAndAdd(coarse, middle)), fine));
        }

        /** Frames × maps × cells. */
        NDArray computeLogits(NDArray features) {
            return unfoldBlocks(convolve(headLayerIndex, features));
        }

        /** The final mask of the first frames, from their {@code logits} of {@link #computeLogits}: frames × 1 × cells. */
        NDArray computeMaskLogits(NDArray logits) {
            NDArray coarse = logits.split(MAP_COUNT, 1).get(MASK_MAP_INDEX);
            if (!channels.hasTokens()) {
                return coarse;
            }
            long frameCount = logits.size(0);
            Size coarseSize = getOutputSize(size);
            return MaskRefiner.refineLogits(
                            coarse.reshape(frameCount, 1, coarseSize.height(), coarseSize.width()),
                            pixels.split(new long[] {frameCount}).head(),
                            (layer, input) -> convolve(REFINER_LAYER_INDEX + layer, input))
                    .reshape(frameCount, 1, size.area());
        }

        /**
         * The mask's logits under each row of dropout factors: frames × passes × cells. Dropping a feature is dropping
         * its weights, so all passes are one convolution.
         */
        NDArray computeDropoutLogits(NDArray features, float[] dropoutFactors) {
            int passCount = dropoutFactors.length / FEATURE_COUNT;
            int cells = BLOCK_SIDE * BLOCK_SIDE;
            NDArray weights = parameterSlices
                    .get(2 * headLayerIndex)
                    .reshape(MAP_COUNT, cells, FEATURE_COUNT)
                    .split(MAP_COUNT)
                    .head()
                    .mul(torch.createTensor(dropoutFactors, passCount, 1, FEATURE_COUNT))
                    .reshape((long) passCount * cells, FEATURE_COUNT, 1, 1);
            NDArray bias = parameterSlices
                    .get(2 * headLayerIndex + 1)
                    .split(MAP_COUNT)
                    .head()
                    .tile(passCount);
            return unfoldBlocks(Conv2d.conv2d(features, weights, bias).head());
        }

        private NDArray unfoldBlocks(NDArray blocks) {
            long[] shape = blocks.getShape().getShape();
            long maps = shape[1] / (BLOCK_SIDE * BLOCK_SIDE);
            return blocks.reshape(shape[0], maps, BLOCK_SIDE, BLOCK_SIDE, shape[2], shape[3])
                    .transpose(0, 1, 4, 2, 5, 3)
                    .reshape(shape[0], maps, shape[2] * shape[3] * BLOCK_SIDE * BLOCK_SIDE);
        }

        /** Each cell's x and y, and their absolute distances from the center. */
        private NDArray createCoordinateChannels(Shape shape) {
            int height = (int) shape.get(2);
            int width = (int) shape.get(3);
            float[] values = new float[height * width * COORDINATE_CHANNEL_COUNT];
            for (int row = 0, offset = 0; row < height; row++) {
                for (int column = 0; column < width; column++) {
                    float x = (2 * column + 1f) / width - 1;
                    float y = (2 * row + 1f) / height - 1;
                    values[offset++] = x;
                    values[offset++] = y;
                    values[offset++] = Math.abs(x) - 0.5f;
                    values[offset++] = Math.abs(y) - 0.5f;
                }
            }
            return torch.createTensor(values, 1, height, width, COORDINATE_CHANNEL_COUNT)
                    .transpose(0, 3, 1, 2);
        }

        private NDArray upsampleAndAdd(NDArray coarse, NDArray fine) {
            long[] fineSize = fine.getShape().slice(2).getShape();
            return coarse.getNDArrayInternal()
                    .interpolation(fineSize, NEAREST_INTERPOLATION, false)
                    .addi(fine);
        }

        private NDArray convolve(int layer, NDArray input) {
            return ConvLayer.convolve(layers, parameterSlices, layer, input);
        }

        private NDArray convolveRelu(int layer, NDArray input) {
            return Activation.relu(convolve(layer, input));
        }
    }
}
