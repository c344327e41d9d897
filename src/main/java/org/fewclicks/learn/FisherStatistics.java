package org.fewclicks.learn;

import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.floats.FloatList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import org.fewclicks.kernel.PackedMatrix;
import org.fewclicks.kernel.VectorOps;

/**
 * Fisher vectors before normalization: for each Gaussian, the gradients of a set's log-likelihood by its mean, its
 * deviation and its weight (Sánchez et al. 2013, Equations 16 to 18).
 */
public final class FisherStatistics {
    /** Points per batch, chosen so that their posteriors fit the CPU cache. */
    private static final int BATCH_SIZE = 384;

    private FisherStatistics() {}

    public static int getDimension(Gmm gmm) {
        return gmm.weights.length * getDimensionPerComponent(gmm);
    }

    /**
     * Adds these points' gradients to the vectors of many sets at once. A point's statistics are computed once; for
     * each Gaussian, one matrix product then sums them into every set that holds it.
     *
     * @param members for each set, 1 for each point in it and 0 for the others
     * @param vectors one for each set, in which this mixture's part starts {@code offset}
     */
    public static void add(Gmm gmm, float[][] points, float[][] members, float[][] vectors, int offset) {
        SparsePosteriors[] posteriorsByComponent = computeSparsePosteriors(gmm, points);
        float[] sizes = new float[members.length];
        for (int set = 0; set < members.length; set++) {
            sizes[set] = VectorOps.computeL1Norm(members[set], 0, points.length);
        }
        int width = getDimensionPerComponent(gmm);
        float[] row = new float[width];
        int maxPointCount = Arrays.stream(posteriorsByComponent)
                .mapToInt(component -> component.points.size())
                .max()
                .orElse(0);
        float[][] gatheredMembers = new float[members.length][maxPointCount];
        for (int k = 0; k < posteriorsByComponent.length; k++) {
            int[] pointIndices = posteriorsByComponent[k].points.toIntArray();
            float sqrtWeight = (float) Math.sqrt(gmm.weights[k]);
            PackedMatrix statistics = new PackedMatrix(pointIndices.length, width);
            for (int i = 0; i < pointIndices.length; i++) {
                float gamma = posteriorsByComponent[k].posteriors.getFloat(i) / sqrtWeight;
                VectorOps.computeFisherStatistics(points[pointIndices[i]], gmm.means[k], gmm.precisions[k], gamma, row);
                row[width - 1] = gamma;
                statistics.setRow(i, row);
            }
            for (int set = 0; set < members.length; set++) {
                gather(members[set], pointIndices, gatheredMembers[set]);
            }
            float[][] sums = statistics.multiplyLeft(gatheredMembers);
            for (int set = 0; set < members.length; set++) {
                sums[set][width - 1] -= sizes[set] * sqrtWeight;
                VectorOps.add(vectors[set], offset + k * width, sums[set], 0, width);
            }
        }
    }

    /** The indices and posteriors of the points whose posterior for one component is not zero. */
    private record SparsePosteriors(IntList points, FloatList posteriors) {}

    private static SparsePosteriors[] computeSparsePosteriors(Gmm gmm, float[][] points) {
        SparsePosteriors[] posteriorsByComponent = new SparsePosteriors[gmm.weights.length];
        Arrays.setAll(posteriorsByComponent, k -> new SparsePosteriors(new IntArrayList(), new FloatArrayList()));
        for (int from = 0; from < points.length; from += BATCH_SIZE) {
            int point = from;
            for (float[] posteriors : gmm.computePosteriors(
                    Arrays.copyOfRange(points, from, Math.min(points.length, from + BATCH_SIZE)))) {
                appendPosteriors(point++, posteriors, posteriorsByComponent);
            }
        }
        return posteriorsByComponent;
    }

    private static void appendPosteriors(int point, float[] posteriors, SparsePosteriors[] posteriorsByComponent) {
        for (int k = 0; k < posteriors.length; k++) {
            if (posteriors[k] > 0) {
                posteriorsByComponent[k].points.add(point);
                posteriorsByComponent[k].posteriors.add(posteriors[k]);
            }
        }
    }

    private static int getDimensionPerComponent(Gmm gmm) {
        return 2 * gmm.means[0].length + 1;
    }

    private static void gather(float[] values, int[] indices, float[] out) {
        for (int i = 0; i < indices.length; i++) {
            out[i] = values[indices[i]];
        }
    }
}
