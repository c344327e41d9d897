package org.fewclicks.nn;

import ai.djl.ndarray.NDArray;
import ai.djl.nn.Activation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.fewclicks.base.RandomStreams;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.geometry.Size;

/**
 * The parameters of the actor segmentation network, and inference with them.
 *
 * @param key covers everything that the parameters depend on
 */
@SuppressWarnings("ArrayRecordComponent")
public record SegmentationModel(CacheKey key, InputChannels channels, float[] parameters) {
    /** The approximate number of pixels in a batch, which keeps its activations in the CPU cache. */
    private static final int BATCH_PIXEL_COUNT = 1 << 16;

    private static final int[] PASS_AXIS = {1};

    /** For each frame, the probability that a cell is in an actor's mask, and that it is in an actor's box. */
    public record Prediction(List<Heatmap> masks, List<Heatmap> boxes) {}

    private interface Head {
        NDArray apply(UNet.ForwardPass forwardPass, NDArray features);
    }

    public static SegmentationModel createUntrained(InputChannels channels, int seed) {
        return new SegmentationModel(
                CacheKey.of(SegmentationModel.class, channels, seed),
                channels,
                new UNet(channels).initializeParameters(RandomStreams.createStream(seed, "weights")));
    }

    public Prediction predict(InputTensor input) {
        Size outputSize = UNet.getOutputSize(input.size());
        Prediction prediction = new Prediction(new ArrayList<>(), new ArrayList<>());
        Size maskSize = new UNet(channels).getMaskSize(input.size());
        Head head = (forwardPass, features) -> {
            NDArray logits = forwardPass.computeLogits(features);
            NDArray boxLogits = logits.split(UNet.MAP_COUNT, 1).get(UNet.BOX_MAP_INDEX);
            return Activation.sigmoid(forwardPass.computeMaskLogits(logits).concat(boxLogits, 2));
        };
        runBatches(input, head, maps -> {
            prediction.masks.add(new Heatmap(maskSize, Arrays.copyOf(maps, maskSize.area())));
            prediction.boxes.add(new Heatmap(outputSize, Arrays.copyOfRange(maps, maskSize.area(), maps.length)));
        });
        return prediction;
    }

    /** Returns each frame's mask probabilities at half the input size, without refinement. */
    public List<Heatmap> predictCoarseMasks(InputTensor input) {
        return predictCoarseMap(input, UNet.MASK_MAP_INDEX);
    }

    /** Returns the boxes of {@link #predict}, without the time that its masks take. */
    public List<Heatmap> predictBoxes(InputTensor input) {
        return predictCoarseMap(input, UNet.BOX_MAP_INDEX);
    }

    /**
     * Monte Carlo dropout: returns each frame's coarse mask probabilities, averaged over {@code passCount} passes. All frames use
     * the same dropout masks, so that their differences contain no sampling noise.
     */
    public List<Heatmap> predictWithDropout(InputTensor input, int passCount) {
        float[] dropoutFactors =
                UNet.sampleDropoutFactors(RandomStreams.createStream(Arrays.hashCode(parameters), "passes"), passCount);
        return collectCoarseMaps(
                input,
                (forwardPass, features) -> Activation.sigmoid(
                                forwardPass.computeDropoutLogits(features, dropoutFactors))
                        .mean(PASS_AXIS));
    }

    private List<Heatmap> predictCoarseMap(InputTensor input, int mapIndex) {
        return collectCoarseMaps(
                input,
                (forwardPass, features) -> Activation.sigmoid(forwardPass
                        .computeLogits(features)
                        .split(UNet.MAP_COUNT, 1)
                        .get(mapIndex)));
    }

    private List<Heatmap> collectCoarseMaps(InputTensor input, Head head) {
        List<Heatmap> maps = new ArrayList<>();
        runBatches(
                input, head, probabilities -> maps.add(new Heatmap(UNet.getOutputSize(input.size()), probabilities)));
        return maps;
    }

    private void runBatches(InputTensor input, Head head, Consumer<float[]> frameConsumer) {
        int batchSize = Math.max(1, BATCH_PIXEL_COUNT / input.size().area());
        for (int firstFrame = 0; firstFrame < input.frames().size(); firstFrame += batchSize) {
            List<InputFrame> frames = IntStream.range(
                            firstFrame,
                            Math.min(firstFrame + batchSize, input.frames().size()))
                    .mapToObj(input::getFrame)
                    .toList();
            try (TorchSession torch = new TorchSession(false)) {
                UNet.ForwardPass forwardPass = new UNet(channels)
                        .startPass(torch, torch.createTensor(parameters, parameters.length), frames, input.size());
                float[] values =
                        head.apply(forwardPass, forwardPass.computeFeatures()).toFloatArray();
                int valuesPerFrame = values.length / frames.size();
                for (int offset = 0; offset < values.length; offset += valuesPerFrame) {
                    frameConsumer.accept(Arrays.copyOfRange(values, offset, offset + valuesPerFrame));
                }
            }
        }
    }
}
