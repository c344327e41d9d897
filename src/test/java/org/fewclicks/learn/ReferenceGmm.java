package org.fewclicks.learn;

import java.util.Arrays;
import java.util.List;

/** A mixture's likelihood and Fisher vector, straight from the equations of Sánchez et al. 2013. */
public record ReferenceGmm(Gmm gmm) {
    /** For each Gaussian, its weight times its density at the point. */
    double[] computeJointDensities(float[] point) {
        double[] joint = new double[gmm.weights.length];
        for (int k = 0; k < joint.length; k++) {
            joint[k] = gmm.weights[k];
            double squares = 0;
            for (int i = 0; i < point.length; i++) {
                squares += standardize(point, k, i) * standardize(point, k, i);
                joint[k] *= gmm.precisions[k][i] / Math.sqrt(2 * Math.PI);
            }
            joint[k] *= Math.exp(-squares / 2);
        }
        return joint;
    }

    double[] computePosteriors(float[] point) {
        double[] joint = computeJointDensities(point);
        double sum = Arrays.stream(joint).sum();
        return Arrays.stream(joint).map(value -> value / sum).toArray();
    }

    public double computeMeanLogLikelihood(float[][] points) {
        return Arrays.stream(points)
                .mapToDouble(point ->
                        Math.log(Arrays.stream(computeJointDensities(point)).sum()))
                .average()
                .orElseThrow();
    }

    /** Equations 16 to 18, where posteriors below {@code minPosterior} count as zero. */
    public float[] computeGradients(List<float[]> points, double minPosterior) {
        int length = gmm.means[0].length;
        float[] vector = new float[gmm.weights.length * (2 * length + 1)];
        for (float[] point : points) {
            double[] posteriors = computePosteriors(point);
            for (int k = 0, offset = 0; k < posteriors.length; k++, offset += 2 * length + 1) {
                double gamma = posteriors[k] < minPosterior ? 0 : posteriors[k];
                double root = Math.sqrt(gmm.weights[k]);
                for (int i = 0; i < length; i++) {
                    double u = standardize(point, k, i);
                    vector[offset + i] += (float) (gamma * u / root);
                    vector[offset + length + i] += (float) (gamma * (u * u - 1) / Math.sqrt(2) / root);
                }
                vector[offset + 2 * length] += (float) ((gamma - gmm.weights[k]) / root);
            }
        }
        return vector;
    }

    private double standardize(float[] point, int k, int i) {
        return ((double) point[i] - gmm.means[k][i]) * gmm.precisions[k][i];
    }
}
