package org.fewclicks.learn;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.fewclicks.base.Parallel;
import org.fewclicks.kernel.PackedMatrix;
import org.fewclicks.kernel.VectorOps;

/**
 * Coordinates in the space that some landmark vectors span (the Nyström method; Williams and Seeger 2001). A linear SVM
 * is a sum of its training vectors, so it loses little where the landmarks resemble those.
 */
public final class NystroemProjection {
    /** Added to the Gram matrix's diagonal, so that duplicate or zero landmarks leave it positive definite. */
    private static final double RIDGE = 1e-3;

    private static final int ROWS_PER_TASK = 192;

    private final PackedMatrix landmarks;
    private final PackedMatrix whitening;

    /** @param vectors the landmarks, of about unit L2 norm */
    public NystroemProjection(float[][] vectors) {
        landmarks = PackedMatrix.fromColumns(vectors);
        int count = vectors.length;
        DMatrixRMaj gram = new DMatrixRMaj(count, count);
        List<Integer> firstRows = IntStream.iterate(
                        0, firstRow -> firstRow < count, firstRow -> firstRow + ROWS_PER_TASK)
                .boxed()
                .toList();
        Parallel.forEach(firstRows.size(), task -> {
            int firstRow = firstRows.get(task);
            float[][] products = landmarks.multiplyLeft(
                    Arrays.copyOfRange(vectors, firstRow, Math.min(count, firstRow + ROWS_PER_TASK)));
            for (int row = 0; row < products.length; row++) {
                for (int column = 0; column < count; column++) {
                    gram.set(firstRow + row, column, products[row][column] + (firstRow + row == column ? RIDGE : 0));
                }
            }
        });
        whitening = computeWhitening(gram);
    }

    public float[][] apply(float[][] vectors) {
        return whitening.multiplyLeft(landmarks.multiplyLeft(vectors));
    }

    /** The transposed inverse of the Cholesky factor. */
    private static PackedMatrix computeWhitening(DMatrixRMaj gram) {
        int count = gram.numRows;
        var cholesky = DecompositionFactory_DDRM.chol(count, true);
        if (!cholesky.decompose(gram)) {
            throw new IllegalStateException("the Gram matrix of " + count + " landmarks is not positive definite");
        }
        double[] lower = cholesky.getT(null).data;
        float[][] inverse = new float[count][count];
        for (int row = 0; row < count; row++) {
            double pivot = lower[row * count + row];
            inverse[row][row] = (float) (1 / pivot);
            for (int earlier = 0; earlier < row; earlier++) {
                VectorOps.addScaled(inverse[row], (float) (-lower[row * count + earlier] / pivot), inverse[earlier]);
            }
        }
        return PackedMatrix.fromColumns(inverse);
    }
}
