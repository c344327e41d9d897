package org.fewclicks.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import de.bwaldvogel.liblinear.Feature;
import de.bwaldvogel.liblinear.FeatureNode;
import de.bwaldvogel.liblinear.Linear;
import de.bwaldvogel.liblinear.Parameter;
import de.bwaldvogel.liblinear.Problem;
import de.bwaldvogel.liblinear.SolverType;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.fewclicks.kernel.BFloat16Vector;
import org.fewclicks.kernel.RandomArrays;
import org.fewclicks.kernel.ScalarReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SvmTest {
    private static final int POSITIVES = 30;

    @Test
    void twoPointsAreSplitByTheWidestMargin() {
        BFloat16Vector positive = BFloat16Vector.of(new float[] {2, 0});
        BFloat16Vector negative = BFloat16Vector.of(new float[] {-2, 0});
        Svm svm = new Svm(positive.size(), 10, new SplittableRandom(1));
        svm.add(positive, true);
        svm.add(negative, false);

        LinearModel classifier = svm.solve(1e-4);

        assertThat(classifier.score(positive)).isCloseTo(1, within(1e-3));
        assertThat(classifier.score(negative)).isCloseTo(-1, within(1e-3));
    }

    @ParameterizedTest
    @CsvSource({"10, 512", "10, 32", "0.1, 128", "1, 128"})
    void theObjectiveIsLiblinearsFromAColdStartAndAWarmOne(double cost, int length) {
        RandomArrays noise = new RandomArrays(length);
        float[][] action = noise.nextMatrix(2, length);
        List<BFloat16Vector> vectors = new ArrayList<>(normalizeRows(noise.nextClusteredPoints(action, 2, POSITIVES)));
        vectors.addAll(normalizeRows(noise.nextClusteredPoints(noise.nextMatrix(20, length), 2, 400)));
        Svm svm = new Svm(length, cost, new SplittableRandom(1));
        List<Svm.DualExample> examples = IntStream.range(0, vectors.size())
                .mapToObj(n -> svm.add(vectors.get(n), n < POSITIVES))
                .toList();

        assertOptimal(svm, vectors, cost);

        List<BFloat16Vector> others = normalizeRows(noise.nextClusteredPoints(action, 2, POSITIVES / 2));
        for (int n = 0; n < others.size(); n++) {
            vectors.set(n, others.get(n));
            svm.replace(examples.get(n), others.get(n));
        }
        assertOptimal(svm, vectors, cost);
    }

    /** At LIBLINEAR's default tolerance the dual is close. The primal multiplies each miss by the cost, so needs less. */
    private static void assertOptimal(Svm svm, List<BFloat16Vector> vectors, double cost) {
        double best = computeObjective(trainLiblinear(vectors, cost), vectors, cost);

        svm.solve();

        assertThat(-svm.computeDualObjective() / best).isBetween(0.99, 1.0);
        assertThat(computeObjective(svm.solve(1e-3), vectors, cost) / best).isCloseTo(1, within(0.01));
    }

    private static double computeObjective(LinearModel model, List<BFloat16Vector> vectors, double cost) {
        double slack = IntStream.range(0, vectors.size())
                .mapToDouble(n -> Math.max(0, 1 - getSign(n) * model.score(vectors.get(n))))
                .sum();
        return (ScalarReference.dot(model.weights(), model.weights()) + model.bias() * model.bias()) / 2 + cost * slack;
    }

    private static LinearModel trainLiblinear(List<BFloat16Vector> vectors, double cost) {
        int length = vectors.get(0).size();
        Problem problem = new Problem();
        problem.l = vectors.size();
        problem.n = length + 1;
        problem.bias = 1;
        problem.y = IntStream.range(0, problem.l).mapToDouble(SvmTest::getSign).toArray();
        problem.x = vectors.stream().map(SvmTest::toFeatures).toArray(Feature[][]::new);
        Linear.disableDebugOutput();
        double[] solution = Linear.train(problem, new Parameter(SolverType.L2R_L1LOSS_SVC_DUAL, cost, 1e-4, 100_000))
                .getFeatureWeights();
        float[] weights = new float[length];
        for (int i = 0; i < length; i++) {
            weights[i] = (float) solution[i];
        }
        return new LinearModel(weights, solution[length]);
    }

    private static Feature[] toFeatures(BFloat16Vector vector) {
        float[] values = new float[vector.size() + 1];
        vector.addTo(values, 1);
        values[vector.size()] = 1;
        return IntStream.range(0, values.length)
                .mapToObj(i -> new FeatureNode(i + 1, values[i]))
                .toArray(Feature[]::new);
    }

    private static int getSign(int index) {
        return index < POSITIVES ? 1 : -1;
    }

    private static List<BFloat16Vector> normalizeRows(float[][] rows) {
        for (float[] row : rows) {
            ScalarReference.rootNormalize(row, 0, row.length, 1);
        }
        return Stream.of(rows).map(BFloat16Vector::of).toList();
    }
}
