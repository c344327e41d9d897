package org.fewclicks.features;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.Preset;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Tube;
import org.fewclicks.kernel.RandomArrays;
import org.fewclicks.kernel.ScalarReference;
import org.fewclicks.learn.FisherStatistics;
import org.fewclicks.learn.Gmm;
import org.fewclicks.learn.NystroemProjection;
import org.fewclicks.learn.Pca;
import org.fewclicks.learn.ReferenceGmm;
import org.fewclicks.trajectories.Descriptor;
import org.fewclicks.trajectories.Trajectory;
import org.junit.jupiter.api.Test;

/** PCA, mixtures, Fisher vectors and their projection. */
class EncodingTest {
    private final RandomArrays noise = new RandomArrays(1);

    @Test
    void pcaOrdersAxesByVariance() {
        float[][] scores = noise.nextMatrix(5000, 3);
        float[][] points = Stream.of(scores)
                .map(z -> new float[] {7 + 3 * z[0] - 1.6f * z[1], 4 * z[0] + 1.2f * z[1], 0.1f * z[2] - 2})
                .toArray(float[][]::new);

        float[][] projected = Pca.fit(points, 2).project(new float[][] {{7, 0, -2}, {10, 4, 5}, {-1, 6, -2}});

        assertThat(Math.hypot(projected[0][0], projected[0][1])).isLessThan(0.2);
        assertThat(toAbsoluteValues(projected[1])).containsExactly(new double[] {5, 0}, within(0.2));
        assertThat(toAbsoluteValues(projected[2])).containsExactly(new double[] {0, 10}, within(0.2));
    }

    @Test
    void aMixtureRecoversItsSource() {
        float[] common = {-3, 1};
        float[][] points = noise.nextClusteredPoints(new float[][] {common, common, common, {4, -2}}, 0.5, 5000);

        Gmm gmm = Gmm.fit(points, 2, 30, new SplittableRandom(1));

        int larger = gmm.weights[0] > gmm.weights[1] ? 0 : 1;
        assertThat(gmm.weights[larger]).isCloseTo(0.75f, within(0.02f));
        assertThat(gmm.means[larger]).containsExactly(common, within(0.05f));
        assertThat(gmm.means[1 - larger]).containsExactly(new float[] {4, -2}, within(0.05f));
        assertThat(gmm.precisions[larger]).containsExactly(new float[] {2, 2}, within(0.1f));
    }

    @Test
    void moreIterationsRaiseTheLikelihood() {
        float[][] points = noise.nextClusteredPoints(noise.nextMatrix(12, 9), 0.6, 600);

        assertThat(IntStream.of(0, 1, 2, 4, 8)
                        .mapToObj(rounds -> new ReferenceGmm(Gmm.fit(points, 7, rounds, new SplittableRandom(1))))
                        .map(mixture -> mixture.computeMeanLogLikelihood(points)))
                .isSorted()
                .doesNotHaveDuplicates();
    }

    @Test
    void identicalPointsGiveUniformPosteriors() {
        float[][] points = {{1, 2}, {1, 2}, {1, 2}};

        Gmm gmm = Gmm.fit(points, 5, 3, new SplittableRandom(1));

        assertThat(gmm.computePosteriors(points)[0])
                .containsExactly(new float[] {0.2f, 0.2f, 0.2f, 0.2f, 0.2f}, within(1e-3f));
    }

    @Test
    void eachSetGetsTheGradientsOfItsOwnPoints() {
        float[][] points = noise.nextClusteredPoints(noise.nextMatrix(30, 19), 1, 500);
        Gmm gmm = Gmm.fit(points, 11, 3, new SplittableRandom(1));
        ReferenceGmm reference = new ReferenceGmm(gmm);
        float[][] members = new float[8][points.length];
        for (int set = 1; set < members.length; set++) {
            for (int n = 0; n < points.length; n += set) {
                members[set][n] = 1;
            }
        }
        float[][] vectors = new float[members.length][FisherStatistics.getDimension(gmm)];

        FisherStatistics.add(gmm, points, members, vectors, 0);

        for (int set = 0; set < members.length; set++) {
            float[] membership = members[set];
            List<float[]> memberPoints = IntStream.range(0, points.length)
                    .filter(n -> membership[n] == 1)
                    .mapToObj(n -> points[n])
                    .toList();
            assertThat(vectors[set])
                    .containsExactly(reference.computeGradients(memberPoints, Gmm.MIN_POSTERIOR), within(0.01f));
        }
        assertThat(computeCosine(vectors[7], reference.computeGradients(selectEverySeventh(points), 0)))
                .as("against the vector that neglects no posterior")
                .isGreaterThan(0.999);
    }

    @Test
    void aTubeEncodesTheTrajectoriesWhoseMidpointItContains() {
        List<Trajectory> all = createTrajectories(4500);
        FisherEncoder encoder =
                FisherEncoder.fit(all.subList(0, 300), new FisherSettings(FisherSettings.Codebooks.SEPARATE, 3, 300));
        Tube tube = Tube.still(3, 7, new Box(0, 0, 10, 10));
        List<Trajectory> inside = all.stream()
                .filter(trajectory -> trajectory.start() <= 4 && trajectory.x(3) <= 10)
                .toList();

        float[][] vectors = encoder.encode(all, List.of(tube, Tube.still(90, 99, tube.box(0))));

        Tube everything = Tube.still(0, 99, new Box(0, 0, 999, 999));
        assertThat(vectors[0]).containsExactly(encoder.encode(inside, List.of(everything))[0], within(1e-3f));
        assertThat(ScalarReference.dot(vectors[0], vectors[0])).isCloseTo(1, within(1e-4f));
        assertThat(computeCosine(vectors[0], encoder.encode(all, List.of(everything))[0]))
                .isLessThan(0.99);
        assertThat(vectors[1]).containsOnly(0f);
    }

    @Test
    void noTrajectoriesAreRefused() {
        assertThatThrownBy(() -> FisherEncoder.fit(List.of(), FisherSettings.of(Preset.DEFAULT)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("no trajectories");
    }

    @Test
    void aProjectionKeepsEveryProductWithALandmark() {
        float[][] landmarks = noise.nextMatrix(40, 90);
        float[][] others = noise.nextMatrix(3, 90);
        Stream.of(landmarks).forEach(row -> ScalarReference.rootNormalize(row, 0, row.length, 1));
        Stream.of(others).forEach(row -> ScalarReference.rootNormalize(row, 0, row.length, 1));
        landmarks[1] = landmarks[0];
        landmarks[2] = new float[90];

        NystroemProjection projection = new NystroemProjection(landmarks);

        float[][] projectedLandmarks = projection.apply(landmarks);
        float[][] projectedOthers = projection.apply(others);
        for (int i = 0; i < landmarks.length; i++) {
            assertThat(ScalarReference.dot(projectedLandmarks[i], projectedOthers[i % 3]))
                    .isCloseTo(ScalarReference.dot(landmarks[i], others[i % 3]), within(2e-3f));
        }
    }

    /** Of six steps and random descriptors, starting on frames 0 to 9, and passing x = 0 to 22 in the middle. */
    private static List<Trajectory> createTrajectories(int count) {
        SplittableRandom random = new SplittableRandom(1);
        return IntStream.range(0, count)
                .mapToObj(n -> {
                    byte[] descriptors = new byte[Descriptor.getTotalLength(6)];
                    random.nextBytes(descriptors);
                    float[] path = new float[14];
                    path[6] = n % 23;
                    return new Trajectory(n % 10, 5, path, descriptors);
                })
                .toList();
    }

    private static List<float[]> selectEverySeventh(float[][] points) {
        return IntStream.iterate(0, n -> n < points.length, n -> n + 7)
                .mapToObj(n -> points[n])
                .toList();
    }

    private static double computeCosine(float[] first, float[] other) {
        return ScalarReference.dot(first, other)
                / Math.sqrt((double) ScalarReference.dot(first, first) * ScalarReference.dot(other, other));
    }

    private static double[] toAbsoluteValues(float[] values) {
        return IntStream.range(0, values.length)
                .mapToDouble(i -> Math.abs(values[i]))
                .toArray();
    }
}
