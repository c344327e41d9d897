package org.fewclicks.study.activelabeling;

import java.util.List;
import java.util.stream.DoubleStream;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.ExternalName;
import org.fewclicks.base.Preconditions;

/**
 * The number of labeled frames in each round, and the length of each round's training. Percentages are of all training
 * frames.
 *
 * @param budgetPercent the final percentage of labeled frames; at 100 there is one round and no selection
 * @param startPercent the percentage that round 0 labels at random
 * @param incrementPercent each later round labels up to the next multiple of this percentage
 * @param maxGrowth a round ends earlier if it would multiply the number of labels by more than this
 * @param trainingSteps the number of training steps, whatever the number of labels
 * @param stepMultiplier scales {@code trainingSteps}
 */
public record BudgetSchedule(
        @ExternalName("budget") double budgetPercent,
        @ExternalName("start") double startPercent,
        @ExternalName("increment") double incrementPercent,
        @ExternalName("growth") double maxGrowth,
        @ExternalName("training-steps") int trainingSteps,
        @ExternalName("effort") double stepMultiplier) {
    private static final double MAX_PERCENT = 100;
    private static final int MAX_STEPS = 100_000;

    /** Prevents an extra round where a multiple of the increment equals the start or the budget up to rounding. */
    private static final double EPSILON = 1e-9;

    public BudgetSchedule {
        if (!(budgetPercent > 0 && budgetPercent <= MAX_PERCENT)) {
            throw new BadInputException(
                    "budget, a percentage of the training frames, must be above 0 and at most 100, got "
                            + budgetPercent);
        }
        Preconditions.checkRange("start", startPercent, 0.001, MAX_PERCENT);
        Preconditions.checkRange("increment", incrementPercent, 0.1, MAX_PERCENT);
        Preconditions.checkRange("growth", maxGrowth, 1.1, 100_000);
        Preconditions.checkRange("training-steps", trainingSteps, 1, MAX_STEPS);
        Preconditions.checkRange("effort", stepMultiplier, 0.001, 100);
        if (budgetPercent < startPercent) {
            throw new BadInputException("budget must be at least start (" + startPercent + "%), got " + budgetPercent
                    + "%; increase budget or decrease start");
        }
    }

    /** Returns a schedule that ends after round 0. */
    public BudgetSchedule toInitialRound() {
        return budgetPercent == MAX_PERCENT
                ? this
                : new BudgetSchedule(
                        startPercent, startPercent, incrementPercent, maxGrowth, trainingSteps, stepMultiplier);
    }

    int getStepCount() {
        return (int) Math.ceil(stepMultiplier * trainingSteps);
    }

    /**
     * Returns the number of labeled frames after each round. Rounds that would add no frame are omitted.
     *
     * @param requiredFrameCount the minimum number of labeled frames in round 0
     */
    public List<Integer> computeCumulativeCounts(int totalFrameCount, int requiredFrameCount) {
        if (budgetPercent == MAX_PERCENT) {
            return List.of(totalFrameCount);
        }
        int initialCount = toFrameCount(startPercent, totalFrameCount);
        if (initialCount < Math.max(1, requiredFrameCount)) {
            throw new BadInputException(
                    "start=" + startPercent + "% labels " + initialCount + " of the " + totalFrameCount
                            + " training frames, but at least " + Math.max(1, requiredFrameCount)
                            + " must be labeled; increase start, and budget if necessary");
        }
        return DoubleStream.concat(
                        DoubleStream.iterate(
                                startPercent, percent -> percent < budgetPercent - EPSILON, this::computeNextPercent),
                        DoubleStream.of(budgetPercent))
                .mapToObj(percent -> toFrameCount(percent, totalFrameCount))
                .distinct()
                .toList();
    }

    private double computeNextPercent(double percent) {
        return Math.min(percent * maxGrowth, (Math.floor(percent / incrementPercent + EPSILON) + 1) * incrementPercent);
    }

    private static int toFrameCount(double percent, int totalFrameCount) {
        return (int) Math.round(percent / MAX_PERCENT * totalFrameCount);
    }
}
