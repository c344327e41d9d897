package org.fewclicks.proposals;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.fewclicks.trajectories.Trajectory;

/** Single-linkage clustering by union-find over the graph's sorted edges. Reports merges of two large clusters. */
final class SingleLinkage {
    private final List<Trajectory> trajectories;
    private final int minClusterSize;
    private final int[] parent;
    private final int[] size;

    /** Each cluster's members, as a circular linked list. */
    private final int[] next;

    /** The bounds of each cluster of at least the minimum size, by root index. */
    private final Map<Integer, ClusterBounds> boundsByRoot = new HashMap<>();

    private final Consumer<ClusterBounds> mergeConsumer;

    private SingleLinkage(List<Trajectory> trajectories, int minClusterSize, Consumer<ClusterBounds> mergeConsumer) {
        this.mergeConsumer = mergeConsumer;
        this.trajectories = trajectories;
        this.minClusterSize = minClusterSize;
        parent = new int[trajectories.size()];
        size = new int[parent.length];
        Arrays.setAll(parent, i -> i);
        Arrays.fill(size, 1);
        next = parent.clone();
    }

    /** Passes the bounds of each merge of two clusters of at least the minimum size to the consumer. */
    static void run(
            List<Trajectory> trajectories,
            TrajectoryGraph graph,
            int subset,
            int minClusterSize,
            Consumer<ClusterBounds> mergeConsumer) {
        SingleLinkage linkage = new SingleLinkage(trajectories, minClusterSize, mergeConsumer);
        for (int edge : graph.sortEdges(subset)) {
            int firstRoot = linkage.findRoot(graph.from[edge]);
            int secondRoot = linkage.findRoot(graph.to[edge]);
            if (firstRoot != secondRoot) {
                boolean isFirstLarger = linkage.size[firstRoot] >= linkage.size[secondRoot];
                linkage.merge(isFirstLarger ? firstRoot : secondRoot, isFirstLarger ? secondRoot : firstRoot);
            }
        }
    }

    private void merge(int large, int small) {
        if (size[large] + size[small] >= minClusterSize) {
            ClusterBounds bounds = boundsByRoot.computeIfAbsent(large, root -> addMembers(new ClusterBounds(), root));
            ClusterBounds other = boundsByRoot.remove(small);
            if (other == null) {
                addMembers(bounds, small);
            } else {
                bounds.add(other);
            }
            if (size[small] >= minClusterSize) {
                mergeConsumer.accept(bounds);
            }
        }
        parent[small] = large;
        size[large] += size[small];
        int after = next[large];
        next[large] = next[small];
        next[small] = after;
    }

    private ClusterBounds addMembers(ClusterBounds bounds, int root) {
        for (int remaining = size[root], member = root; remaining > 0; remaining--, member = next[member]) {
            bounds.add(trajectories.get(member));
        }
        return bounds;
    }

    private int findRoot(int member) {
        int root = member;
        while (parent[root] != root) {
            parent[root] = parent[parent[root]];
            root = parent[root];
        }
        return root;
    }
}
