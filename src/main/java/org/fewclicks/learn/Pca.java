package org.fewclicks.learn;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.EigenDecomposition_F64;
import org.fewclicks.cache.Codec;
import org.fewclicks.cache.Codecs;
import org.fewclicks.kernel.PackedMatrix;
import org.fewclicks.kernel.VectorOps;

/** Principal component analysis. */
public final class Pca {
    public static final Codec<Pca> CODEC = new Codec<>(
            (out, pca) -> out.putFloats(pca.mean).put(Codecs.ROWS, pca.axes),
            in -> new Pca(in.getFloats(), in.get(Codecs.ROWS)));

    private static final int BATCH_SIZE = 4096;

    private final float[] mean;
    private final float[][] axes;
    private final PackedMatrix rotation;
    private final float[] rotatedMean;

    private Pca(float[] mean, float[][] axes) {
        this.mean = mean;
        this.axes = axes;
        rotation = PackedMatrix.fromColumns(axes);
        rotatedMean = rotation.multiplyLeft(new float[][] {mean})[0];
    }

    public static Pca fit(float[][] points, int dimensions) {
        int length = points[0].length;
        float[] mean = new float[length];
        for (float[] point : points) {
            VectorOps.addScaled(mean, 1f / points.length, point);
        }
        EigenDecomposition_F64<DMatrixRMaj> eigen = DecompositionFactory_DDRM.eig(length, true, true);
        if (!eigen.decompose(computeScatterMatrix(points, mean))) {
            throw new IllegalStateException(
                    "the eigendecomposition of a covariance matrix of dimension " + length + " did not converge");
        }
        float[][] axes = IntStream.range(0, length)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> -eigen.getEigenvalue(i).real))
                .limit(dimensions)
                .map(i -> toFloats(eigen.getEigenVector(i).data))
                .toArray(float[][]::new);
        return new Pca(mean, axes);
    }

    public float[][] project(float[][] points) {
        float[][] projected = rotation.multiplyLeft(points);
        for (float[] point : projected) {
            VectorOps.addScaled(point, -1, rotatedMean);
        }
        return projected;
    }

    private static DMatrixRMaj computeScatterMatrix(float[][] points, float[] mean) {
        DMatrixRMaj scatter = new DMatrixRMaj(mean.length, mean.length);
        for (int from = 0; from < points.length; from += BATCH_SIZE) {
            float[][] chunk = Arrays.copyOfRange(points, from, Math.min(points.length, from + BATCH_SIZE));
            float[][] centered = new float[mean.length][chunk.length];
            for (int n = 0; n < chunk.length; n++) {
                for (int i = 0; i < mean.length; i++) {
                    centered[i][n] = chunk[n][i] - mean[i];
                }
            }
            float[][] products = PackedMatrix.fromColumns(centered).multiplyLeft(centered);
            for (int index = 0; index < scatter.data.length; index++) {
                scatter.data[index] += products[index / mean.length][index % mean.length];
            }
        }
        return scatter;
    }

    private static float[] toFloats(double[] values) {
        float[] floats = new float[values.length];
        for (int i = 0; i < values.length; i++) {
            floats[i] = (float) values[i];
        }
        return floats;
    }
}
