package org.fewclicks.learn;

import java.util.List;
import org.fewclicks.kernel.BFloat16Vector;
import org.fewclicks.kernel.VectorOps;

/** Least squares with an L2 penalty and no bias, solved by conjugate gradients. */
public final class RidgeRegression {
    private static final int MAX_ITERATION_COUNT = 100;

    /** Of the residual's squared norm, relative to its initial value. */
    private static final double TOLERANCE = 1e-6;

    /** One input and its target. */
    public record Example(BFloat16Vector vector, double target) {}

    private RidgeRegression() {}

    /**
     * Returns the weights that minimize the sum of squared errors plus {@code penalty} times their squared norm.
     *
     * @param size the {@link BFloat16Vector#size()} of the examples
     */
    public static float[] solve(List<Example> examples, int size, float penalty) {
        float[] weights = new float[size];
        float[] residual = new float[size];
        examples.forEach(example -> example.vector.addTo(residual, (float) example.target));
        float[] direction = residual.clone();
        double squaredNorm = computeDot(residual, residual);
        double minSquaredNorm = TOLERANCE * squaredNorm;
        for (int iteration = 0; iteration < MAX_ITERATION_COUNT && squaredNorm > minSquaredNorm; iteration++) {
            float[] product = new float[size];
            VectorOps.addScaled(product, penalty, direction);
            for (Example example : examples) {
                example.vector.addTo(product, example.vector.dot(direction));
            }
            float step = (float) (squaredNorm / computeDot(direction, product));
            VectorOps.addScaled(weights, step, direction);
            VectorOps.addScaled(residual, -step, product);
            double nextSquaredNorm = computeDot(residual, residual);
            float[] nextDirection = residual.clone();
            VectorOps.addScaled(nextDirection, (float) (nextSquaredNorm / squaredNorm), direction);
            direction = nextDirection;
            squaredNorm = nextSquaredNorm;
        }
        return weights;
    }

    private static double computeDot(float[] first, float[] second) {
        double sum = 0;
        for (int i = 0; i < first.length; i++) {
            sum += first[i] * second[i];
        }
        return sum;
    }
}
