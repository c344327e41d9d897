package org.fewclicks.learn;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.fewclicks.bench.BaselineComparison;
import org.fewclicks.bench.BaselineRunner;
import org.fewclicks.trajectories.Descriptor;
import org.fewclicks.trajectories.Trajectory;

/** Ten EM iterations from the same initialization, on PCA-reduced MBH descriptors. The baseline is VLFeat. */
public final class GmmComparison implements BaselineComparison {
    public static final int GAUSSIANS = 128;
    public static final int DIMENSIONS = 48;

    private static final int ITERATIONS = 10;

    private final float[][] points;
    private Gmm fitted;

    public GmmComparison(List<Trajectory> trajectories) {
        float[][] values = extractDescriptors(trajectories);
        points = Pca.fit(values, DIMENSIONS).project(values);
    }

    public static float[][] extractDescriptors(List<Trajectory> trajectories) {
        return trajectories.stream()
                .map(trajectory ->
                        trajectory.getValues(Descriptor.MBH_X.getOffset(trajectory.getStepCount()), 2 * DIMENSIONS))
                .toArray(float[][]::new);
    }

    public static Gmm fit(float[][] points, int iterations) {
        return Gmm.fit(points, GAUSSIANS, iterations, new SplittableRandom(1));
    }

    /** Returns the input common to both modes of the VLFeat driver: weights, means, precisions and points. */
    public static List<float[]> createDriverInput(Gmm gmm, float[][] points) {
        return Stream.of(new float[][] {gmm.weights}, gmm.means, gmm.precisions, points)
                .flatMap(Stream::of)
                .collect(Collectors.toCollection(ArrayList::new));
    }

    @Override
    public String describeInput() {
        return points.length + " descriptors";
    }

    @Override
    public void runProduct() {
        fitted = fit(points, ITERATIONS);
    }

    @Override
    public Measurement runBaseline(BaselineRunner runner) throws IOException {
        List<float[]> input = createDriverInput(fit(points, 0), points);
        float[] output = runner.runDriver("vlfeat", input, "gmm", GAUSSIANS, DIMENSIONS, points.length, ITERATIONS);
        int meansOffset = 1 + GAUSSIANS;
        Gmm baselineGmm = new Gmm(
                Arrays.copyOfRange(output, 1, meansOffset),
                splitRows(output, meansOffset),
                splitRows(output, meansOffset + GAUSSIANS * DIMENSIONS));
        float[][] subsample = IntStream.range(0, 2000)
                .mapToObj(i -> points[(int) ((long) i * points.length / 2000)])
                .toArray(float[][]::new);
        double productLikelihood = new ReferenceGmm(fitted).computeMeanLogLikelihood(subsample);
        double baselineLikelihood = new ReferenceGmm(baselineGmm).computeMeanLogLikelihood(subsample);
        return Measurement.of(
                output[0],
                productLikelihood > baselineLikelihood - 0.01 * Math.abs(baselineLikelihood),
                "log-likelihood %.2f against %.2f",
                productLikelihood,
                baselineLikelihood);
    }

    private static float[][] splitRows(float[] values, int offset) {
        return IntStream.range(0, GAUSSIANS)
                .mapToObj(k -> Arrays.copyOfRange(values, offset + k * DIMENSIONS, offset + (k + 1) * DIMENSIONS))
                .toArray(float[][]::new);
    }
}
