package org.fewclicks.nn;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDArrays;
import ai.djl.ndarray.NDList;
import ai.djl.ndarray.types.Shape;
import ai.djl.nn.Activation;
import ai.djl.nn.pooling.Pool;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * The layers that take a coarse mask to the input size. Tokens find an actor, but only the pixels resolve its limbs. Beside
 * the pixels and the coarse mask, the layers see the mask's local linear regression on each channel, as in the guided
 * filter (He et al. 2010), which convolutions would need many steps to learn.
 */
final class MaskRefiner {
    private static final int HIDDEN_CHANNEL_COUNT = 16;
    private static final int BILINEAR_INTERPOLATION = 1;

    /** Added to a channel's local variance, so that the regression ignores a flat channel. */
    private static final double VARIANCE_EPSILON = 0.02;

    /** Scales the regression's predictions to the range of the other channels. */
    private static final int GUIDANCE_GAIN = 4;

    private MaskRefiner() {}

    static List<ConvLayer> createLayers(int pixelChannelCount) {
        return List.of(
                new ConvLayer(2 * pixelChannelCount + 1, HIDDEN_CHANNEL_COUNT, 1, 1),
                new ConvLayer(HIDDEN_CHANNEL_COUNT, HIDDEN_CHANNEL_COUNT, 3, 1),
                new ConvLayer(HIDDEN_CHANNEL_COUNT, 1, 1, 1));
    }

    /**
     * Returns the mask's logits at the size of {@code pixels}. All tensors are frames × channels × height × width.
     *
     * @param convolution applies the layer of {@link #createLayers} with the given index
     */
    static NDArray refineLogits(
            NDArray coarseLogits, NDArray pixels, BiFunction<Integer, NDArray, NDArray> convolution) {
        NDArray logits = upsample(coarseLogits, pixels);
        NDArray mask = Activation.sigmoid(logits);
        // Concatenating along the last axis keeps the channels-last layout.
        NDList parts = new NDList(Stream.of(pixels, mask, computeGuidance(pixels, mask.stopGradient()))
                .map(part -> part.transpose(0, 2, 3, 1))
                .toList());
        NDArray hidden =
                Activation.relu(convolution.apply(0, NDArrays.concat(parts, 3).transpose(0, 3, 1, 2)));
        return convolution
                .apply(2, Activation.relu(convolution.apply(1, hidden)))
                .add(logits);
    }

    /** For each channel, the deviation of {@code mask} from its local mean that this channel alone predicts. */
    static NDArray computeGuidance(NDArray pixels, NDArray mask) {
        NDArray means = computeLocalMeans(pixels);
        NDArray covariances = computeLocalMeans(pixels.mul(mask)).subi(means.mul(computeLocalMeans(mask)));
        NDArray variances =
                computeLocalMeans(pixels.square()).subi(means.square()).addi(VARIANCE_EPSILON);
        NDArray slopes = covariances.divi(variances).muli(GUIDANCE_GAIN);
        return pixels.sub(upsample(means, pixels)).muli(upsample(slopes, pixels));
    }

    /** For each patch, the mean over it and its eight neighbors. */
    private static NDArray computeLocalMeans(NDArray values) {
        Shape patch = new Shape(InputSize.PATCH_SIDE, InputSize.PATCH_SIDE);
        NDArray patchMeans = Pool.avgPool2d(values, patch, patch, new Shape(0, 0), false, false);
        // DJL's pooling counts the padding whatever its argument, so the division corrects the means at the border.
        return poolNeighbors(patchMeans).divi(poolNeighbors(patchMeans.onesLike()));
    }

    private static NDArray poolNeighbors(NDArray values) {
        return Pool.avgPool2d(values, new Shape(3, 3), new Shape(1, 1), new Shape(1, 1), false, true);
    }

    private static NDArray upsample(NDArray values, NDArray reference) {
        return values.getNDArrayInternal()
                .interpolation(reference.getShape().slice(2).getShape(), BILINEAR_INTERPOLATION, false);
    }
}
