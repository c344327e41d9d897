package org.fewclicks.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.fewclicks.kernel.PatchMatcher.SIDE;

import java.util.Arrays;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.fewclicks.kernel.FlowEquations.Constraint;

/** The kernels of optical flow, against plain loops. */
class FlowKernelsTest {
    private static final int STRIDE = 23;
    private static final int LENGTH = 24 * STRIDE;
    private static final int FROM = 6 * STRIDE + 6;

    /** The range is a whole number of vectors of any width. */
    private static final int TO = FROM + 5 * SimdSpecies.MAX_LANE_COUNT;

    @Property(tries = 20, seed = "1")
    void patchSumsAndVotesEqualPlainLoops(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        float[] template = createPlane(random);
        float[] gradientX = createPlane(random);
        float[] gradientY = createPlane(random);
        float[] target = createPlane(random);
        float u = random.nextFloat(-4, 4);
        float v = random.nextFloat(-4, 4);
        float[] expectedGradientSums = new float[PatchMatcher.SUM_COUNT];
        float[] expectedResidualSums = new float[PatchMatcher.SUM_COUNT];
        float[][] expectedVotes = new float[3][LENGTH];
        for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
            int i = FROM + pixel / SIDE * STRIDE + pixel % SIDE;
            float x = gradientX[i];
            float y = gradientY[i];
            float residual = sampleBilinearly(target, i, u, v) - template[i];
            addTerms(expectedGradientSums, x, y, x * x, x * y, y * y);
            addTerms(expectedResidualSums, residual, residual * residual, residual * x, residual * y);
            expectedVotes[0][i] = 1 / Math.max(1, Math.abs(residual));
            expectedVotes[1][i] = u * expectedVotes[0][i];
            expectedVotes[2][i] = v * expectedVotes[0][i];
        }
        PatchMatcher matcher = new PatchMatcher(template, gradientX, gradientY, target, STRIDE);
        float[] gradientSums = new float[PatchMatcher.SUM_COUNT];
        float[] residualSums = new float[PatchMatcher.SUM_COUNT];
        float[][] votes = new float[3][LENGTH];

        matcher.sumGradients(FROM, gradientSums);
        matcher.sumResiduals(FROM, u, v, residualSums);
        matcher.addVotes(FROM, u, v, votes[0], votes[1], votes[2]);

        assertThat(gradientSums).containsExactly(expectedGradientSums, within(1e-3f));
        assertThat(residualSums).containsExactly(expectedResidualSums, within(1e-3f));
        for (int plane = 0; plane < votes.length; plane++) {
            assertThat(votes[plane]).containsExactly(expectedVotes[plane], within(2e-5f));
        }
    }

    @Property(tries = 20, seed = "1")
    void oneSweepEqualsAPlainRedBlackLoop(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        float[] u = createPlane(random);
        float[] v = createPlane(random);
        Constraint constraint = new Constraint(createPlane(random), createPlane(random), createPlane(random));
        float[][] expected = relaxPlainly(u, v, constraint);
        float[] ones = new float[LENGTH];
        Arrays.fill(ones, 1);
        FlowEquations equations = new FlowEquations(u, v, STRIDE, FROM, TO);

        equations.normalize(constraint);
        equations.reset(u, v);
        equations.addDataTerm(2, constraint);
        equations.addSmoothnessTerm(3, ones, ones);
        equations.solve(1);

        assertThat(u).containsExactly(expected[0], within(2e-3f));
        assertThat(v).containsExactly(expected[1], within(2e-3f));
    }

    /** With a data weight of 2 and a smoothness weight of 3. */
    private static float[][] relaxPlainly(float[] u, float[] v, Constraint constraint) {
        double[] edgeWeights = new double[LENGTH];
        for (int i = FROM; i < TO; i++) {
            double gradient = Math.hypot(
                    Math.hypot(u[i + 1] - u[i], v[i + 1] - v[i]),
                    Math.hypot(u[i + STRIDE] - u[i], v[i + STRIDE] - v[i]));
            edgeWeights[i] = 3 / Math.sqrt(gradient * gradient + FlowEquations.EPSILON_SQUARED);
        }
        float[][] initial = {u, v};
        float[][] flow = {u.clone(), v.clone()};
        for (int color = 0; color < 2; color++) {
            for (int i = FROM + color; i < TO; i += 2) {
                double[] slopes = {constraint.x()[i], constraint.y()[i]};
                double offset = constraint.offset()[i];
                double norm = slopes[0] * slopes[0] + slopes[1] * slopes[1] + FlowEquations.REGULARIZER;
                double dataWeight = 2 / Math.sqrt(offset * offset / norm + FlowEquations.EPSILON_SQUARED) / norm;
                for (int axis = 0; axis < 2; axis++) {
                    double residual = offset + slopes[0] * (flow[0][i] - u[i]) + slopes[1] * (flow[1][i] - v[i]);
                    double derivative = dataWeight * slopes[axis] * residual
                            + FlowEquations.REGULARIZER * (flow[axis][i] - initial[axis][i]);
                    double curvature = dataWeight * slopes[axis] * slopes[axis] + FlowEquations.REGULARIZER;
                    for (int neighbor : new int[] {i - 1, i + 1, i - STRIDE, i + STRIDE}) {
                        derivative += edgeWeights[Math.min(i, neighbor)] * (flow[axis][i] - flow[axis][neighbor]);
                        curvature += edgeWeights[Math.min(i, neighbor)];
                    }
                    flow[axis][i] -= (float) (FlowEquations.RELAXATION * derivative / curvature);
                }
            }
        }
        return flow;
    }

    private static float sampleBilinearly(float[] plane, int index, float u, float v) {
        float sum = 0;
        for (int y = (int) Math.floor(v); y <= Math.floor(v) + 1; y++) {
            for (int x = (int) Math.floor(u); x <= Math.floor(u) + 1; x++) {
                sum += (1 - Math.abs(x - u)) * (1 - Math.abs(y - v)) * plane[index + y * STRIDE + x];
            }
        }
        return sum;
    }

    private static void addTerms(float[] sums, float... terms) {
        for (int i = 0; i < terms.length; i++) {
            sums[i] += terms[i];
        }
    }

    private static float[] createPlane(SplittableRandom random) {
        float[] plane = new float[LENGTH];
        for (int i = 0; i < LENGTH; i++) {
            plane[i] = random.nextFloat(-2, 2);
        }
        return plane;
    }
}
