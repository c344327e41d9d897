package org.fewclicks.labeling.selection;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.ExternalName;
import org.fewclicks.base.RandomStreams;
import org.fewclicks.labeling.LabeledFramePool;
import org.fewclicks.nn.FrameId;

/** Selects frames to label from the set of labeled frames and the network's uncertainty, without ground truth. */
public record FrameSelector(
        @ExternalName("selector") AcquisitionFunction acquisitionFunction,
        @ExternalName("scope") SelectionScope scope,
        ApuSettings apu,
        SelectorCommand command) {
    /** Selects the initial labels, before a network exists. */
    public static final FrameSelector RANDOM =
            new FrameSelector(AcquisitionFunction.RANDOM, SelectionScope.GLOBAL, ApuSettings.PUBLISHED);

    public FrameSelector(AcquisitionFunction acquisitionFunction, SelectionScope scope, ApuSettings apu) {
        this(acquisitionFunction, scope, apu, SelectorCommand.NONE);
    }

    /** The user's files that determine the selection. */
    public List<Path> listInputFiles() {
        return acquisitionFunction == AcquisitionFunction.COMMAND ? command.listFiles() : List.of();
    }

    /**
     * Returns exactly {@code count} unlabeled frames.
     *
     * @param sigma the standard deviation of the proximity term, in frames
     * @param frameScorer scores each frame of each video; called only if the acquisition function uses uncertainty
     */
    public List<FrameId> selectFrames(
            LabeledFramePool labels,
            int count,
            double sigma,
            Function<UncertaintyEstimator, List<double[]>> frameScorer,
            SplittableRandom random) {
        Function<GreedyApuSelector, List<FrameId>> selectTop =
                greedySelector -> selectGreedily(greedySelector, labels, count, random);
        return switch (acquisitionFunction) {
            case APU ->
                selectTop.apply(new GreedyApuSelector(
                        labels,
                        apu.getEffectiveLambda() > 0
                                ? frameScorer.apply(apu.createUncertaintyEstimator())
                                : createConstantScores(labels),
                        apu.getEffectiveLambda(),
                        sigma));
            case G_STAR ->
                selectTop.apply(new GreedyApuSelector(
                        labels,
                        frameScorer.apply(new UncertaintyEstimator.PredictiveEntropy(apu.passCount())),
                        1,
                        sigma));
            case A_STAR ->
                selectTop.apply(new GreedyApuSelector(
                        labels, frameScorer.apply(new UncertaintyEstimator.MutualInformation()), 1, sigma));
            case COMMAND ->
                selectTop.apply(
                        new GreedyApuSelector(labels, frameScorer.apply(apu.createUncertaintyEstimator()), 1, sigma));
            case RANDOM -> selectTop.apply(new GreedyApuSelector(labels, createConstantScores(labels), 1, sigma));
            case EQUIDISTANT -> selectEquidistant(labels, BudgetAllocator.allocate(labels, count, random));
            case WHOLE_VIDEOS -> selectWholeVideos(labels, count, random);
            case OURS -> throw new BadInputException("selector=ours requires the study sparse-labeling");
        };
    }

    private List<FrameId> selectGreedily(
            GreedyApuSelector greedySelector, LabeledFramePool labels, int count, SplittableRandom random) {
        IntStream videoIndices = IntStream.range(0, labels.getVideoCount());
        if (scope == SelectionScope.GLOBAL) {
            return greedySelector.selectFrames(videoIndices, count, random);
        }
        int[] allocation = BudgetAllocator.allocate(labels, count, random);
        return videoIndices
                .mapToObj(videoIndex ->
                        greedySelector.selectFrames(IntStream.of(videoIndex), allocation[videoIndex], random))
                .flatMap(List::stream)
                .toList();
    }

    /** Gives all frames the same score, so that random tie-breaking determines the selection. */
    private static List<double[]> createConstantScores(LabeledFramePool labels) {
        return IntStream.range(0, labels.getVideoCount())
                .mapToObj(videoIndex -> new double[labels.getFrameCount(videoIndex)])
                .toList();
    }

    private static List<FrameId> selectEquidistant(LabeledFramePool labels, int[] allocation) {
        return IntStream.range(0, allocation.length)
                .boxed()
                .flatMap(videoIndex -> UniformFrameSampler.selectFrames(
                                labels.getFrameCount(videoIndex),
                                labels.getLabels(videoIndex).keySet(),
                                allocation[videoIndex])
                        .stream()
                        .map(frame -> new FrameId(videoIndex, frame)))
                .toList();
    }

    /** Takes all frames of videos in random order, truncating the last video at {@code count} frames in total. */
    private static List<FrameId> selectWholeVideos(LabeledFramePool labels, int count, SplittableRandom random) {
        return Arrays.stream(
                        RandomStreams.sampleWithoutReplacement(random, labels.getVideoCount(), labels.getVideoCount()))
                .boxed()
                .flatMap(labels::streamUnlabeledFrames)
                .limit(count)
                .toList();
    }
}
