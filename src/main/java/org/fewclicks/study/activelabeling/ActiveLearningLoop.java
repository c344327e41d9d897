package org.fewclicks.study.activelabeling;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.fewclicks.base.RandomStreams;
import org.fewclicks.cache.Cache;
import org.fewclicks.labeling.InterpolatedPseudoLabels;
import org.fewclicks.labeling.LabeledFramePool;
import org.fewclicks.labeling.selection.AcquisitionFunction;
import org.fewclicks.labeling.selection.CommandScorer;
import org.fewclicks.labeling.selection.FrameSelectionStep;
import org.fewclicks.labeling.selection.FrameSelector;
import org.fewclicks.nn.FrameId;
import org.fewclicks.nn.InputTensorCache;
import org.fewclicks.nn.SegmentationModel;
import org.fewclicks.nn.SegmentationTrainer;
import org.fewclicks.nn.TrainingTargets;

/**
 * Active sparse labeling (Rana and Rawat, NeurIPS 2022): each round selects frames, queries the oracle, and trains a
 * new network. For a given seed, all selectors start from the same frames and weights, and get the same numbers of labels
 * and training steps.
 *
 * @param requiredFrames frames that the task requires to be labeled; they count toward the initial budget
 * @param propagation required if {@link ActiveLearningSettings#usesPropagation()}
 * @param commandScorer required for {@link AcquisitionFunction#COMMAND}
 */
public record ActiveLearningLoop(
        InputTensorCache inputs,
        AnnotationOracle oracle,
        List<FrameId> requiredFrames,
        Optional<PropagationAdapter> propagation,
        Optional<CommandScorer> commandScorer,
        Cache cache) {
    /** The labels after a round. Their network is trained on demand, since some selectors do without it. */
    public record Round(LabeledFramePool labels, Supplier<SegmentationModel> networkLoader) {
        /** Returns the network from the cache, or trains it. */
        public SegmentationModel loadNetwork() {
            return networkLoader.get();
        }
    }

    public Round runToLastRound(ActiveLearningSettings settings, int seed) {
        return runRounds(settings, seed).getLast();
    }

    /** Returns all rounds. Round 0 uses randomly selected frames. */
    public List<Round> runRounds(ActiveLearningSettings settings, int seed) {
        BudgetSchedule schedule = settings.schedule();
        SegmentationTrainer trainer = new SegmentationTrainer(inputs, cache);
        SegmentationModel untrained = SegmentationModel.createUntrained(inputs.getChannels(), seed);
        Round current = new Round(oracle.labelFrames(oracle.createEmptyPool(), requiredFrames), () -> untrained);
        List<Round> rounds = new ArrayList<>();
        for (int targetCount :
                schedule.computeCumulativeCounts(current.labels.getTotalFrameCount(), requiredFrames.size())) {
            FrameSelector frameSelector = rounds.isEmpty() ? FrameSelector.RANDOM : settings.frameSelector();
            LabeledFramePool labels = oracle.labelFrames(
                    current.labels, selectFrames(frameSelector, current, targetCount, settings.sigma(), seed));
            current = new Round(
                    labels,
                    () -> trainer.train(untrained, createTargets(labels, settings), schedule.getStepCount(), seed));
            rounds.add(current);
        }
        return rounds;
    }

    private TrainingTargets createTargets(LabeledFramePool labels, ActiveLearningSettings settings) {
        return switch (settings.interpolation()) {
            case LINEAR -> new InterpolatedPseudoLabels(labels, settings.weighting(), settings.sigma());
            case FLOW -> propagation.orElseThrow().createTargets(labels, settings.sigma());
        };
    }

    private List<FrameId> selectFrames(
            FrameSelector frameSelector, Round current, int targetCount, double sigma, int seed) {
        int count = targetCount - current.labels.getLabeledFrameCount();
        UnaryOperator<List<double[]>> rescorer =
                uncertainty -> frameSelector.acquisitionFunction() == AcquisitionFunction.COMMAND
                        ? commandScorer
                                .orElseThrow()
                                .scoreFrames(frameSelector.command(), current.labels, uncertainty, count, seed)
                        : uncertainty;
        return frameSelector.acquisitionFunction() == AcquisitionFunction.OURS
                ? propagation.orElseThrow().selectFrames(current.labels, count)
                : new FrameSelectionStep(frameSelector, sigma, () -> inputs, cache)
                        .selectFrames(
                                current.labels,
                                count,
                                current.networkLoader,
                                rescorer,
                                RandomStreams.createStream(seed, "selection", targetCount));
    }
}
