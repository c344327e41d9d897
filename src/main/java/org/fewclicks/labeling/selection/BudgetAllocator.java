package org.fewclicks.labeling.selection;

import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.fewclicks.labeling.LabeledFramePool;

/** Allocates new labels so that each video's total is proportional to its frame count (Sainte-Laguë method). */
final class BudgetAllocator {
    private BudgetAllocator() {}

    /** Returns the number of new labels per video, which sum to {@code count}. Ties are broken randomly. */
    static int[] allocate(LabeledFramePool labels, int count, SplittableRandom random) {
        int[] allocation = new int[labels.getVideoCount()];
        int[] tieBreakers = random.ints(allocation.length).toArray();
        PriorityQueue<Integer> queue = new PriorityQueue<>(Comparator.<Integer>comparingDouble(
                        videoIndex -> (labels.getLabels(videoIndex).size() + allocation[videoIndex] + 0.5)
                                / labels.getFrameCount(videoIndex))
                .thenComparingInt(videoIndex -> tieBreakers[videoIndex]));
        IntStream.range(0, allocation.length).forEach(queue::add);
        for (int allocated = 0; allocated < count; allocated++) {
            int videoIndex = queue.remove();
            allocation[videoIndex]++;
            queue.add(videoIndex);
        }
        return allocation;
    }
}
