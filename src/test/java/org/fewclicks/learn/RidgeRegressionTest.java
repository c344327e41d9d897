package org.fewclicks.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import org.fewclicks.kernel.BFloat16Vector;
import org.junit.jupiter.api.Test;

class RidgeRegressionTest {
    /** The normal equations are [[3, 1], [1, 6]] w = [4, 7]. */
    @Test
    void itSolvesTheNormalEquations() {
        List<RidgeRegression.Example> examples =
                List.of(createExample(1, 0, 1), createExample(0, 2, 2), createExample(1, 1, 3));

        float[] weights =
                RidgeRegression.solve(examples, examples.getFirst().vector().size(), 1);

        assertThat(Arrays.copyOf(weights, 3)).containsExactly(new float[] {1, 1, 0}, within(1e-4f));
        assertThat(RidgeRegression.solve(List.of(), 4, 1)).containsOnly(0);
    }

    private static RidgeRegression.Example createExample(float x, float y, double target) {
        return new RidgeRegression.Example(BFloat16Vector.of(new float[] {x, y}), target);
    }
}
