package org.fewclicks.nn;

import static java.util.stream.Collectors.groupingBy;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.types.Shape;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.fewclicks.base.Progress;
import org.fewclicks.base.RandomStreams;
import org.fewclicks.cache.BinaryReader;
import org.fewclicks.cache.BinaryWriter;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.cache.Codec;
import org.fewclicks.geometry.Size;
import org.fewclicks.nn.BatchSampler.WeightedFrame;

/**
 * Trains the segmentation network. Each result is cached under all of its inputs, so experiments share it, and an
 * interrupted run resumes after the last completed training.
 */
public record SegmentationTrainer(InputTensorCache inputs, Cache cache) {
    private static final int BATCH_SIZE = 16;

    /** With a backbone's tokens, smaller batches converge in less time. */
    private static final int TOKEN_BATCH_SIZE = 8;

    /** This many frames of such a batch have a label. They alone train the refinement, which pseudo-labels would blur. */
    private static final int REFINED_FRAME_COUNT = 4;

    /** @param input already transformed by {@code augmentation}, unlike {@code regions} */
    private record Example(InputFrame input, Augmentation augmentation, List<InstanceRegion> regions, float weight) {}

    /** Trains {@code initialModel} for {@code stepCount} more steps. */
    public SegmentationModel train(
            SegmentationModel initialModel, TrainingTargets trainingTargets, int stepCount, int seed) {
        CacheKey key = CacheKey.of(
                SegmentationTrainer.class,
                initialModel.key(),
                inputs.getCacheKey(),
                trainingTargets.getCacheKey(),
                stepCount,
                seed);
        float[] parameters = cache.get(
                "networks",
                key,
                new Codec<>(BinaryWriter::putFloats, BinaryReader::getFloats),
                () -> optimizeParameters(
                        initialModel,
                        trainingTargets,
                        stepCount,
                        RandomStreams.createStream(seed, "training", trainingTargets.getLabeledFrameCount())));
        return new SegmentationModel(key, initialModel.channels(), parameters);
    }

    private float[] optimizeParameters(
            SegmentationModel initialModel, TrainingTargets trainingTargets, int stepCount, SplittableRandom random) {
        boolean hasTokens = inputs.getChannels().hasTokens();
        int batchSize = hasTokens ? TOKEN_BATCH_SIZE : BATCH_SIZE;
        BatchSampler sampler = new BatchSampler(trainingTargets, hasTokens ? REFINED_FRAME_COUNT : 0);
        List<List<WeightedFrame>> batches = Stream.generate(() -> sampler.sampleBatch(batchSize, random))
                .limit(stepCount)
                .toList();
        Map<FrameId, InputFrame> inputFrames =
                loadFrames(batches.stream().flatMap(List::stream).toList());
        UNet network = new UNet(initialModel.channels());
        float[] parameters = initialModel.parameters().clone();
        MuonAdamOptimizer optimizer = new MuonAdamOptimizer(network.getLayers(), parameters, stepCount);
        try (Progress progress = new Progress("Training", stepCount)) {
            for (List<WeightedFrame> samples : batches) {
                List<Example> batch = new ArrayList<>();
                for (WeightedFrame sample : samples) {
                    Augmentation augmentation = sampleAugmentation(random);
                    batch.add(new Example(
                            augmentation.transformFrame(
                                    Objects.requireNonNull(inputFrames.get(sample.frame())), inputs.getSize()),
                            augmentation,
                            trainingTargets.getRegions(sample.frame()),
                            sample.weight()));
                }
                optimizer.step(
                        computeGradient(network, parameters, batch, UNet.sampleDropoutFactors(random, batchSize)));
                progress.step();
            }
        }
        return parameters;
    }

    private Augmentation sampleAugmentation(SplittableRandom random) {
        return inputs.getChannels().hasTokens()
                ? Augmentation.sampleAligned(random, InputSize.toPatchGrid(inputs.getSize()))
                : Augmentation.sampleRandom(random);
    }

    private float[] computeGradient(UNet network, float[] parameters, List<Example> batch, float[] dropoutFactors) {
        try (TorchSession torch = new TorchSession(true)) {
            NDArray variable = torch.createTensor(parameters, parameters.length);
            variable.setRequiresGradient(true);
            Size size = inputs.getSize();
            UNet.ForwardPass forwardPass = network.startPass(
                    torch, variable, batch.stream().map(Example::input).toList(), size);
            NDArray logits = forwardPass.computeLogits(forwardPass
                    .computeFeatures()
                    .mul(torch.createTensor(dropoutFactors, batch.size(), UNet.FEATURE_COUNT, 1, 1)));
            NDArray weights = torch.createTensor(
                    new FloatArrayList(batch.stream().map(Example::weight).toList()).toFloatArray(), batch.size(), 1);
            NDArray loss =
                    BceDiceLoss.computeLoss(logits, renderTargets(torch, batch, UNet.getOutputSize(size)), weights);
            if (inputs.getChannels().hasTokens()) {
                NDArray maskLoss =
                        computeRefinementLoss(torch, forwardPass, logits, batch.subList(0, REFINED_FRAME_COUNT));
                // The refined mask counts as much as the two coarse maps.
                loss = loss.add(maskLoss).add(maskLoss);
            }
            return torch.computeGradient(loss, variable);
        }
    }

    /** @param examples the first frames of the batch that gave {@code logits} */
    private NDArray computeRefinementLoss(
            TorchSession torch, UNet.ForwardPass forwardPass, NDArray logits, List<Example> examples) {
        NDArray masks = renderTargets(torch, examples, inputs.getSize())
                .split(UNet.MAP_COUNT, 1)
                .get(UNet.MASK_MAP_INDEX);
        return BceDiceLoss.computeLoss(
                forwardPass.computeMaskLogits(
                        logits.split(new long[] {examples.size()}).head()),
                masks,
                masks.getManager().ones(new Shape(examples.size(), 1)));
    }

    /** Frames × maps × cells. */
    private static NDArray renderTargets(TorchSession torch, List<Example> batch, Size size) {
        float[] maps = new float[batch.size() * UNet.MAP_COUNT * size.area()];
        for (int i = 0; i < batch.size(); i++) {
            batch.get(i).augmentation.renderTargets(batch.get(i).regions, size, maps, i * UNet.MAP_COUNT * size.area());
        }
        return torch.createTensor(maps, batch.size(), UNet.MAP_COUNT, size.area());
    }

    /**
     * Loads each video's input once and keeps only the sampled frames, so that not all inputs need to fit in memory.
     */
    private Map<FrameId, InputFrame> loadFrames(List<WeightedFrame> sampledFrames) {
        Map<FrameId, InputFrame> inputFrames = new HashMap<>();
        sampledFrames.stream()
                .map(WeightedFrame::frame)
                .collect(groupingBy(FrameId::videoIndex))
                .forEach((index, frames) -> {
                    InputTensor input = inputs.get(index);
                    frames.forEach(frame -> inputFrames.put(frame, input.getFrame(frame.frame())));
                });
        return inputFrames;
    }
}
