package org.fewclicks.proposals;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.fewclicks.geometry.Tube;

/**
 * Non-maximum suppression and greedy selection of a diverse subset of tubes. Clusters have no score, so the number of
 * duplicates, that is of clusterings that agree on a tube, serves as its confidence.
 */
final class ProposalNms {
    private ProposalNms() {}

    /**
     * At most {@code maxCount} tubes, without duplicates. The tubes must have no gaps.
     *
     * @param iouThreshold a tube with at least this IoU with an earlier one is its duplicate
     */
    static List<Tube> select(List<Tube> tubes, double iouThreshold, int maxCount) {
        List<DuplicateCluster> clusters = groupDuplicates(tubes, iouThreshold);
        if (clusters.size() <= maxCount) {
            return clusters.stream().map(cluster -> cluster.tube).toList();
        }
        // Lazy greedy selection (Minoux 1978): a priority only falls, so only the queue's head needs updating.
        PriorityQueue<DuplicateCluster> queue =
                new PriorityQueue<>(Comparator.comparingDouble(DuplicateCluster::computePriority)
                        .reversed()
                        .thenComparingInt(cluster -> cluster.index));
        queue.addAll(clusters);
        List<DuplicateCluster> selected = new ArrayList<>();
        while (selected.size() < maxCount) {
            DuplicateCluster head = queue.remove();
            if (head.comparedCount == selected.size()) {
                selected.add(head);
            } else {
                head.compareUntilPriorityFalls(selected);
                queue.add(head);
            }
        }
        return selected.stream().map(cluster -> cluster.tube).toList();
    }

    private static List<DuplicateCluster> groupDuplicates(List<Tube> tubes, double iouThreshold) {
        List<DuplicateCluster> clusters = new ArrayList<>();
        for (Tube tube : tubes) {
            DuplicateCluster candidate = new DuplicateCluster(tube, clusters.size());
            DuplicateCluster match = candidate;
            for (DuplicateCluster cluster : clusters) {
                if (cluster.computeVolumeRatio(candidate) >= iouThreshold
                        && computeIouAtLeast(cluster.tube, tube, iouThreshold) >= iouThreshold) {
                    match = cluster;
                    break;
                }
            }
            if (match.votes++ == 0) {
                clusters.add(candidate);
            }
        }
        return clusters;
    }

    /** The IoU of two tubes without gaps, or 0 as soon as it is known to be below {@code minIou}. */
    static double computeIouAtLeast(Tube a, Tube b, double minIou) {
        int first = Math.max(a.first(), b.first());
        int last = Math.min(a.last(), b.last());
        int unionLength = a.length() + b.length() - Math.max(0, last - first + 1);
        // The tolerance keeps rounding from rejecting a pair that is exactly at minIou.
        double minSum = minIou * unionLength - 1e-6;
        double sum = 0;
        for (int frame = first; frame <= last; frame++) {
            if (sum + (last - frame + 1) < minSum) {
                return 0;
            }
            sum += a.box(frame - a.first()).iou(b.box(frame - b.first()));
        }
        return sum / unionLength;
    }

    private static final class DuplicateCluster {
        final Tube tube;
        final int index;
        final double volume;
        int votes;
        /** The highest IoU with the first {@link #comparedCount} selected tubes. */
        double maxIou;

        int comparedCount;

        DuplicateCluster(Tube tube, int index) {
            this.tube = tube;
            this.index = index;
            volume = tube.volume();
        }

        double computePriority() {
            return volume * Math.sqrt(votes) * (1 - maxIou);
        }

        void compareUntilPriorityFalls(List<DuplicateCluster> selected) {
            double previousIou = maxIou;
            while (comparedCount < selected.size() && maxIou == previousIou) {
                DuplicateCluster other = selected.get(comparedCount++);
                if (computeVolumeRatio(other) > maxIou) {
                    maxIou = Math.max(maxIou, computeIouAtLeast(tube, other.tube, maxIou));
                }
            }
        }

        /** An upper bound on the IoU of tubes whose boxes have a constant size, used as a cheap filter. */
        double computeVolumeRatio(DuplicateCluster other) {
            return Math.min(volume, other.volume) / Math.max(volume, other.volume);
        }
    }
}
