package org.fewclicks.flow;

import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.factory.LinearSolverFactory_DDRM;
import org.ejml.interfaces.linsol.LinearSolverDense;

/**
 * Fits a homography to point matches by RANSAC (Fischler and Bolles 1981). Between two video frames its last element can be
 * fixed at 1, so each hypothesis is one small linear system. Not thread-safe.
 */
final class HomographyEstimator {
    private static final int SAMPLE_SIZE = 4;
    private static final int UNKNOWN_COUNT = 8;
    static final int MAX_ITERATION_COUNT = 200;
    static final double CONFIDENCE = 0.995;

    /** A point of the earlier frame, and its position in the later one. */
    record Match(double x, double y, double nextX, double nextY) {}

    private final Match[] matches;
    private final double tolerance;
    private final LinearSolverDense<DMatrixRMaj> solver = LinearSolverFactory_DDRM.qr(2 * SAMPLE_SIZE, UNKNOWN_COUNT);

    /** @param tolerance the maximum reprojection error of an inlier, in pixels */
    HomographyEstimator(Match[] matches, double tolerance) {
        this.matches = matches;
        this.tolerance = tolerance;
    }

    /** The row-major matrix that fits the largest set of inliers; empty if that has fewer than {@code minInlierCount}. */
    Optional<double[]> estimateHomography(int minInlierCount) {
        SplittableRandom random = new SplittableRandom(0);
        int[] bestInliers = {};
        for (int iteration = 0; iteration < countRequiredIterations(bestInliers.length); iteration++) {
            int[] sample =
                    random.ints(0, matches.length).distinct().limit(SAMPLE_SIZE).toArray();
            int[] inliers = fitMatches(sample).map(this::findInliers).orElse(bestInliers);
            bestInliers = inliers.length > bestInliers.length ? inliers : bestInliers;
        }
        return bestInliers.length < minInlierCount ? Optional.empty() : fitMatches(bestInliers);
    }

    /** The number of samples among which one has only inliers, with the probability {@link #CONFIDENCE}. */
    private double countRequiredIterations(int inlierCount) {
        double successProbability = Math.pow((double) inlierCount / matches.length, SAMPLE_SIZE);
        return inlierCount == 0
                ? MAX_ITERATION_COUNT
                : Math.min(MAX_ITERATION_COUNT, Math.log(1 - CONFIDENCE) / Math.log(1 - successProbability));
    }

    /** Least squares on the algebraic error; empty if the matches are degenerate. */
    private Optional<double[]> fitMatches(int[] indices) {
        DMatrixRMaj coefficients = new DMatrixRMaj(2 * indices.length, UNKNOWN_COUNT);
        DMatrixRMaj targets = new DMatrixRMaj(2 * indices.length, 1);
        for (int i = 0; i < indices.length; i++) {
            Match match = matches[indices[i]];
            for (int axis = 0; axis < 2; axis++) {
                int row = 2 * i + axis;
                double target = axis == 0 ? match.nextX : match.nextY;
                coefficients.set(row, 3 * axis, match.x);
                coefficients.set(row, 3 * axis + 1, match.y);
                coefficients.set(row, 3 * axis + 2, 1);
                coefficients.set(row, 6, -match.x * target);
                coefficients.set(row, 7, -match.y * target);
                targets.set(row, target);
            }
        }
        if (!solver.setA(coefficients)) {
            return Optional.empty();
        }
        DMatrixRMaj solution = new DMatrixRMaj(UNKNOWN_COUNT, 1);
        solver.solve(targets, solution);
        double[] homography = Arrays.copyOf(solution.data, UNKNOWN_COUNT + 1);
        homography[UNKNOWN_COUNT] = 1;
        return Optional.of(homography).filter(values -> Arrays.stream(values).allMatch(Double::isFinite));
    }

    private int[] findInliers(double[] h) {
        int[] inliers = new int[matches.length];
        int count = 0;
        for (int i = 0; i < matches.length; i++) {
            Match match = matches[i];
            double depth = h[6] * match.x + h[7] * match.y + h[8];
            double errorX = h[0] * match.x + h[1] * match.y + h[2] - depth * match.nextX;
            double errorY = h[3] * match.x + h[4] * match.y + h[5] - depth * match.nextY;
            inliers[count] = i;
            count += errorX * errorX + errorY * errorY <= tolerance * tolerance * depth * depth ? 1 : 0;
        }
        return Arrays.copyOf(inliers, count);
    }
}
