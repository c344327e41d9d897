package org.fewclicks.labeling.selection;

import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.fewclicks.labeling.LabeledFramePool;
import org.fewclicks.labeling.TemporalProximity;
import org.fewclicks.nn.FrameId;

/**
 * Selects frames greedily by the utility λU + (1 − λ)D. Each selection lowers the proximity term D of the neighboring
 * frames; the uncertainty U is constant. With λ = 1, frames are ranked by U alone.
 */
public final class GreedyApuSelector {
    private final LabeledFramePool labels;
    private final List<double[]> uncertainty;
    private final double lambda;
    private final List<TemporalProximity> proximities;

    /** @param uncertainty U for each frame of each video */
    public GreedyApuSelector(LabeledFramePool labels, List<double[]> uncertainty, double lambda, double sigma) {
        this.labels = labels;
        this.uncertainty = uncertainty;
        this.lambda = lambda;
        proximities = IntStream.range(0, labels.getVideoCount())
                .mapToObj(videoIndex -> new TemporalProximity(
                        labels.getFrameCount(videoIndex),
                        labels.getLabels(videoIndex).keySet(),
                        sigma))
                .toList();
    }

    /** Returns D: 0 on a labeled or selected frame, approaching 1 with the distance from the nearest one. */
    public double getProximityTerm(FrameId frame) {
        return 1 - proximities.get(frame.videoIndex()).get(frame.frame());
    }

    public double computeUtility(FrameId frame) {
        return lambda * uncertainty.get(frame.videoIndex())[frame.frame()] + (1 - lambda) * getProximityTerm(frame);
    }

    /**
     * Selects {@code count} frames in order of decreasing utility, breaking ties randomly. Pass each video index to at
     * most one call, because earlier selections are not excluded from the candidates.
     */
    public List<FrameId> selectFrames(IntStream videoIndices, int count, SplittableRandom random) {
        List<FrameId> candidates =
                videoIndices.boxed().flatMap(labels::streamUnlabeledFrames).toList();
        double[] cachedUtilities =
                candidates.stream().mapToDouble(this::computeUtility).toArray();
        int[] tieBreakers = random.ints(candidates.size()).toArray();
        IntHeapPriorityQueue queue = new IntHeapPriorityQueue(
                IntStream.range(0, candidates.size()).toArray(),
                (a, b) -> cachedUtilities[a] == cachedUtilities[b]
                        ? Integer.compare(tieBreakers[a], tieBreakers[b])
                        : Double.compare(cachedUtilities[b], cachedUtilities[a]));
        List<FrameId> selected = new ArrayList<>();
        while (selected.size() < count) {
            // Lazy greedy: utilities only decrease, so only the head of the queue needs rescoring.
            int top = queue.firstInt();
            FrameId frame = candidates.get(top);
            double utility = computeUtility(frame);
            if (utility < cachedUtilities[top]) {
                cachedUtilities[top] = utility;
                queue.changed();
            } else {
                queue.dequeueInt();
                selected.add(frame);
                proximities.get(frame.videoIndex()).add(frame.frame());
            }
        }
        return selected;
    }
}
