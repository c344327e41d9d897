package org.fewclicks.learn;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.fewclicks.base.Parallel;
import org.fewclicks.base.RandomStreams;
import org.fewclicks.cache.Codec;
import org.fewclicks.cache.Codecs;
import org.fewclicks.kernel.PackedMatrix;
import org.fewclicks.kernel.Softmax;
import org.fewclicks.kernel.VectorOps;

/**
 * A mixture of Gaussians with diagonal covariances. A log-likelihood is linear in a point's moments (x, x², 1), so all
 * posteriors come from one matrix product.
 */
public final class Gmm {
    public static final Codec<Gmm> CODEC = new Codec<>(
            (out, gmm) -> out.putFloats(gmm.weights).put(Codecs.ROWS, gmm.means).put(Codecs.ROWS, gmm.precisions),
            in -> new Gmm(in.getFloats(), in.get(Codecs.ROWS), in.get(Codecs.ROWS)));

    /** Posteriors below this are set to zero, which leaves a few components per point. */
    public static final float MIN_POSTERIOR = 1e-2f;

    private static final int BATCH_SIZE = 768;

    /** Pseudo-count of a prior with the sample's mean and variance, which prevents empty or singular components. */
    private static final double PRIOR_POINTS = 1;

    private static final double MIN_VARIANCE = 1e-8;

    public final float[] weights;
    public final float[][] means;

    /** The reciprocal standard deviations, by component and dimension. */
    public final float[][] precisions;

    private final PackedMatrix coefficients;

    Gmm(float[] weights, float[][] means, float[][] precisions) {
        this.weights = weights;
        this.means = means;
        this.precisions = precisions;
        int dimensions = means[0].length;
        float[][] columns = new float[weights.length][2 * dimensions + 1];
        for (int k = 0; k < weights.length; k++) {
            double constant = Math.log(weights[k]) - dimensions * Math.log(2 * Math.PI) / 2;
            for (int i = 0; i < dimensions; i++) {
                float square = precisions[k][i] * precisions[k][i];
                columns[k][i] = means[k][i] * square;
                columns[k][dimensions + i] = -square / 2;
                constant += Math.log(precisions[k][i]) - means[k][i] * means[k][i] * square / 2.0;
            }
            columns[k][2 * dimensions] = (float) constant;
        }
        coefficients = PackedMatrix.fromColumns(columns);
    }

    /** Expectation maximization, initialized with random points as means and the sample's variance. */
    public static Gmm fit(float[][] points, int gaussians, int iterations, SplittableRandom random) {
        int dimensions = points[0].length;
        List<float[][]> chunks = new ArrayList<>();
        double[] total = new double[2 * dimensions + 1];
        for (int from = 0; from < points.length; from += BATCH_SIZE) {
            float[][] chunk =
                    computeMoments(Arrays.copyOfRange(points, from, Math.min(points.length, from + BATCH_SIZE)));
            chunks.add(chunk);
            Arrays.stream(chunk).forEach(moments -> add(total, moments));
        }
        double[] prior = Arrays.stream(total)
                .map(sum -> PRIOR_POINTS * sum / points.length)
                .toArray();
        Gmm sampleGaussian = runMaximizationStep(new double[][] {total});
        int[] initialIndices = RandomStreams.sampleWithoutReplacement(random, points.length, gaussians);
        float[] weights = new float[gaussians];
        float[][] means = new float[gaussians][];
        float[][] precisions = new float[gaussians][];
        Arrays.fill(weights, 1f / gaussians);
        Arrays.fill(precisions, sampleGaussian.precisions[0]);
        Arrays.setAll(means, k -> points[initialIndices[k % initialIndices.length]]);
        Gmm gmm = new Gmm(weights, means, precisions);
        for (int iteration = 0; iteration < iterations; iteration++) {
            double[][] sums = new double[gaussians][];
            Arrays.setAll(sums, k -> prior.clone());
            for (float[][] part : Parallel.map(chunks, gmm::runExpectationStep)) {
                for (int k = 0; k < gaussians; k++) {
                    add(sums[k], part[k]);
                }
            }
            gmm = runMaximizationStep(sums);
        }
        return gmm;
    }

    /** For each point, the probability of each Gaussian, or zero where that is negligible. */
    public float[][] computePosteriors(float[][] points) {
        return computePosteriorsFromMoments(computeMoments(points), MIN_POSTERIOR);
    }

    private float[][] computePosteriorsFromMoments(float[][] moments, float minPosterior) {
        float[][] posteriors = coefficients.multiplyLeft(moments);
        for (float[] row : posteriors) {
            Softmax.apply(row, minPosterior);
        }
        return posteriors;
    }

    /** For each Gaussian, the sum of the points' moments, weighted by their posteriors, of which most are zero. */
    private float[][] runExpectationStep(float[][] moments) {
        float[][] posteriors = computePosteriorsFromMoments(moments, MIN_POSTERIOR / 10);
        float[][] sums = new float[weights.length][moments[0].length];
        for (int n = 0; n < moments.length; n++) {
            for (int k = 0; k < sums.length; k++) {
                if (posteriors[n][k] > 0) {
                    VectorOps.addScaled(sums[k], posteriors[n][k], moments[n]);
                }
            }
        }
        return sums;
    }

    private static Gmm runMaximizationStep(double[][] sums) {
        int dimensions = sums[0].length / 2;
        double totalCount =
                Arrays.stream(sums).mapToDouble(sum -> sum[2 * dimensions]).sum();
        float[] weights = new float[sums.length];
        float[][] means = new float[sums.length][dimensions];
        float[][] precisions = new float[sums.length][dimensions];
        for (int k = 0; k < sums.length; k++) {
            double count = sums[k][2 * dimensions];
            weights[k] = (float) (count / totalCount);
            for (int i = 0; i < dimensions; i++) {
                double mean = sums[k][i] / count;
                double variance = sums[k][dimensions + i] / count - mean * mean;
                means[k][i] = (float) mean;
                precisions[k][i] = (float) (1 / Math.sqrt(Math.max(variance, MIN_VARIANCE)));
            }
        }
        return new Gmm(weights, means, precisions);
    }

    private static float[][] computeMoments(float[][] points) {
        float[][] moments = new float[points.length][];
        for (int n = 0; n < points.length; n++) {
            float[] point = points[n];
            float[] row = Arrays.copyOf(point, 2 * point.length + 1);
            for (int i = 0; i < point.length; i++) {
                row[point.length + i] = point[i] * point[i];
            }
            row[2 * point.length] = 1;
            moments[n] = row;
        }
        return moments;
    }

    private static void add(double[] sums, float[] values) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] += values[i];
        }
    }
}
