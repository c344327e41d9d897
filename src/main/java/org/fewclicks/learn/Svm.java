package org.fewclicks.learn;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import org.fewclicks.kernel.BFloat16Vector;

/**
 * A linear SVM with the hinge loss, solved by dual coordinate descent with shrinking (Hsieh et al. 2008). The bias is a
 * constant feature, as in LIBLINEAR. Examples can be swapped between solutions, and each solution starts from the last,
 * which is what makes proposal mining cheap.
 */
public final class Svm {
    /** Stopping tolerance on the range of the projected gradients, equal to LIBLINEAR's default. */
    private static final double TOLERANCE = 0.1;

    private static final int MAX_PASSES = 1000;

    /** One training vector, with its dual variable. */
    public static final class DualExample {
        private BFloat16Vector vector;
        private final int sign;
        private double alpha;

        private DualExample(BFloat16Vector vector, int sign) {
            this.vector = vector;
            this.sign = sign;
        }
    }

    private final double cost;
    private final SplittableRandom random;
    private final List<DualExample> examples = new ArrayList<>();
    private final float[] weights;
    private double bias;

    /**
     * @param size the {@link BFloat16Vector#size()} of the examples
     * @param cost the weight of the slacks: λ in Equation 4 of Mettes and Snoek, and C elsewhere
     */
    public Svm(int size, double cost, SplittableRandom random) {
        this.cost = cost;
        this.random = random;
        weights = new float[size];
    }

    public DualExample add(BFloat16Vector vector, boolean positive) {
        DualExample example = new DualExample(vector, positive ? 1 : -1);
        examples.add(example);
        return example;
    }

    /** Replaces an example's vector and keeps its dual variable, as a warm start. */
    public void replace(DualExample example, BFloat16Vector vector) {
        if (!vector.equals(example.vector)) {
            double alpha = example.alpha;
            setAlpha(example, 0);
            example.vector = vector;
            setAlpha(example, alpha);
        }
    }

    public LinearModel solve() {
        return solve(TOLERANCE);
    }

    /** The dual objective that the solver minimizes. At the optimum it is the negated primal objective. */
    public double computeDualObjective() {
        double squares = bias * bias;
        for (float weight : weights) {
            squares += weight * weight;
        }
        return squares / 2
                - examples.stream().mapToDouble(example -> example.alpha).sum();
    }

    LinearModel solve(double tolerance) {
        int active = examples.size();
        double upperShrinkBound = Double.POSITIVE_INFINITY;
        double lowerShrinkBound = Double.NEGATIVE_INFINITY;
        for (int pass = 0; pass < MAX_PASSES; pass++) {
            boolean isFullPass = active == examples.size();
            double maxGradient = 0;
            double minGradient = 0;
            for (int i = 0; i < active; i++) {
                Collections.swap(examples, i, random.nextInt(i, active));
                DualExample example = examples.get(i);
                double gradient = example.sign * (example.vector.dot(weights) + bias) - 1;
                boolean atZero = example.alpha == 0;
                boolean atCost = example.alpha == cost;
                if ((atZero && gradient > upperShrinkBound) || (atCost && gradient < lowerShrinkBound)) {
                    Collections.swap(examples, i--, --active);
                } else if (!(atZero && gradient >= 0) && !(atCost && gradient <= 0)) {
                    maxGradient = Math.max(maxGradient, gradient);
                    minGradient = Math.min(minGradient, gradient);
                    double unbounded = example.alpha - gradient / (example.vector.getSquaredNorm() + 1);
                    setAlpha(example, Math.clamp(unbounded, 0, cost));
                }
            }
            boolean converged = maxGradient - minGradient <= tolerance;
            if (converged && isFullPass) {
                break;
            }
            active = converged ? examples.size() : active;
            upperShrinkBound = converged || maxGradient == 0 ? Double.POSITIVE_INFINITY : maxGradient;
            lowerShrinkBound = converged || minGradient == 0 ? Double.NEGATIVE_INFINITY : minGradient;
        }
        return new LinearModel(weights.clone(), bias);
    }

    private void setAlpha(DualExample example, double alpha) {
        double change = (alpha - example.alpha) * example.sign;
        example.vector.addTo(weights, (float) change);
        bias += change;
        example.alpha = alpha;
    }
}
