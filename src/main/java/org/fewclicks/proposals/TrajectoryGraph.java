package org.fewclicks.proposals;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import org.fewclicks.kernel.VectorOps;
import org.fewclicks.trajectories.Descriptor;
import org.fewclicks.trajectories.Trajectory;

/** The k-nearest-neighbor graph of trajectories in space and time, with one edge length per descriptor. */
final class TrajectoryGraph {
    /** The non-empty subsets of descriptors are the bit masks from 1 to this value. */
    static final int SUBSET_COUNT = (1 << Descriptor.values().length) - 1;

    private static final int NEIGHBOR_COUNT = 10;

    final int[] from;
    final int[] to;
    private final float[][] distances;

    /** @param pixelScale the distance in video pixels that corresponds to one frame on the time axis */
    TrajectoryGraph(List<Trajectory> trajectories, float pixelScale) {
        int count = trajectories.size();
        float[] x = new float[count];
        float[] y = new float[count];
        float[] time = new float[count];
        for (int i = 0; i < count; i++) {
            Trajectory trajectory = trajectories.get(i);
            x[i] = trajectory.x(trajectory.getMiddleStep());
            y[i] = trajectory.y(trajectory.getMiddleStep());
            time[i] = trajectory.start() * pixelScale;
        }
        int[][] nearest = KdTree.findNeighbors(x, y, time, NEIGHBOR_COUNT);
        IntArrayList starts = new IntArrayList();
        IntArrayList ends = new IntArrayList();
        for (int i = 0; i < count; i++) {
            for (int other : nearest[i]) {
                if (i < other || !IntArrayList.wrap(nearest[other]).contains(i)) {
                    starts.add(i);
                    ends.add(other);
                }
            }
        }
        from = starts.toIntArray();
        to = ends.toIntArray();
        distances = Arrays.stream(Descriptor.values())
                .map(descriptor -> computeDistances(trajectories, descriptor))
                .toArray(float[][]::new);
    }

    /** Edge indices in ascending order of the summed distances of the descriptors in the bit mask {@code subset}. */
    int[] sortEdges(int subset) {
        float[] lengths = new float[from.length];
        for (int descriptor = 0; descriptor < distances.length; descriptor++) {
            if ((subset >> descriptor & 1) == 1) {
                VectorOps.addScaled(lengths, 1, distances[descriptor]);
            }
        }
        return argsort(lengths);
    }

    /** A stable radix argsort. The values must be non-negative, as only those sort like their bits. */
    static int[] argsort(float[] values) {
        int digitBits = 11;
        int[] order = new int[values.length];
        int[] sorted = new int[values.length];
        Arrays.setAll(order, i -> i);
        for (int shift = 0; shift < Integer.SIZE; shift += digitBits) {
            int[] starts = new int[(1 << digitBits) + 1];
            int mask = (1 << digitBits) - 1;
            for (float value : values) {
                starts[(Float.floatToRawIntBits(value) >>> shift & mask) + 1]++;
            }
            for (int digit = 1; digit < starts.length; digit++) {
                starts[digit] += starts[digit - 1];
            }
            for (int index : order) {
                sorted[starts[Float.floatToRawIntBits(values[index]) >>> shift & mask]++] = index;
            }
            int[] swapped = order;
            order = sorted;
            sorted = swapped;
        }
        return order;
    }

    /** Edge lengths for one descriptor, divided by their mean so that all descriptors have equal weight. */
    private float[] computeDistances(List<Trajectory> trajectories, Descriptor descriptor) {
        float[] lengths = new float[from.length];
        double sum = 0;
        for (int edge = 0; edge < lengths.length; edge++) {
            lengths[edge] = trajectories.get(from[edge]).computeDistance(trajectories.get(to[edge]), descriptor);
            sum += lengths[edge];
        }
        float[] relative = new float[lengths.length];
        VectorOps.addScaled(relative, sum > 0 ? (float) (lengths.length / sum) : 0, lengths);
        return relative;
    }
}
