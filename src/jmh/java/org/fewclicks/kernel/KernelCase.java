package org.fewclicks.kernel;

import java.util.function.Consumer;
import org.fewclicks.base.ExternalName;

/** Each kernel and its scalar reference, at an input size that the product uses. */
public enum KernelCase {
    @ExternalName("add")
    ADD,
    @ExternalName("difference")
    DIFFERENCE,
    @ExternalName("magnitude")
    MAGNITUDE,
    @ExternalName("largest")
    LARGEST,
    @ExternalName("root-normalize")
    ROOT_NORMALIZE,
    @ExternalName("fisher-statistics")
    FISHER_STATISTICS,
    @ExternalName("filter")
    FILTER,
    @ExternalName("warp")
    WARP,
    @ExternalName("polar")
    POLAR,
    @ExternalName("softmax")
    SOFTMAX,
    @ExternalName("matrix")
    MATRIX,
    @ExternalName("half-dot")
    HALF_DOT,
    @ExternalName("half-add")
    HALF_ADD;

    private static final int LENGTH = 2048;
    private static final int WIDTH = 320;

    /**
     * A call of a kernel and the equivalent call of its scalar reference.
     *
     * @param flops the operations of the scalar reference, counting each library function as one
     */
    public record Pair(int flops, Runnable vector, Runnable scalar) {}

    /**
     * Results are written to arrays to prevent dead-code elimination. Repeated calls neither underflow nor overflow.
     */
    public Pair createPair() {
        RandomArrays random = new RandomArrays(1);
        float[] x = random.nextFloats(LENGTH);
        float[] y = random.nextFloats(LENGTH);
        float[] out = random.nextFloats(LENGTH);
        BFloat16Vector bfloat16 = BFloat16Vector.of(x);
        return switch (this) {
            case ADD -> createAddPair(random.nextMatrix(20, 97), out);
            case DIFFERENCE ->
                new Pair(
                        LENGTH,
                        () -> VectorOps.computeCentralDifference(x, 1, out),
                        () -> ScalarReference.computeCentralDifference(x, 1, out));
            case MAGNITUDE ->
                new Pair(
                        2 * LENGTH,
                        () -> out[0] = VectorOps.computeL1Norm(x, 0, LENGTH),
                        () -> out[0] = ScalarReference.computeL1Norm(x, 0, LENGTH));
            case LARGEST -> new Pair(LENGTH, () -> out[0] = VectorOps.max(x), () -> out[0] = ScalarReference.max(x));
            case ROOT_NORMALIZE ->
                new Pair(
                        6 * LENGTH,
                        () -> VectorOps.rootNormalize(out, 0, LENGTH, 1),
                        () -> ScalarReference.rootNormalize(out, 0, LENGTH, 1));
            case FISHER_STATISTICS -> createFisherPair(random.nextMatrix(64, 48), out);
            case FILTER -> createFilterPair(random.nextFloats(60 * WIDTH), random.nextFloats(11));
            case WARP -> createWarpPair(random.nextMatrix(5, 8 * WIDTH));
            case POLAR ->
                new Pair(
                        6 * LENGTH,
                        () -> CartesianToPolar.convert(x.clone(), y.clone()),
                        () -> ScalarReference.convertToPolar(x.clone(), y.clone()));
            case SOFTMAX -> createSoftmaxPair(random.nextMatrix(16, 128));
            case MATRIX -> createMatrixPair(random.nextMatrix(96, 256), random.nextMatrix(256, 128));
            case HALF_DOT ->
                new Pair(2 * LENGTH, () -> out[0] = bfloat16.dot(y), () -> out[0] = ScalarReference.dot(x, y));
            case HALF_ADD ->
                new Pair(
                        2 * LENGTH,
                        () -> bfloat16.addTo(out, 0.5f),
                        () -> ScalarReference.addBFloat16(out, 0.5f, bfloat16.getPackedValues()));
        };
    }

    /** Adds each row to its own range of {@code out}, as a Fisher vector is summed Gaussian by Gaussian. */
    private static Pair createAddPair(float[][] rows, float[] out) {
        int width = rows[0].length;
        return new Pair(
                rows.length * width,
                () -> {
                    for (int row = 0; row < rows.length; row++) {
                        VectorOps.add(out, row * width, rows[row], 0, width);
                    }
                },
                () -> {
                    for (int row = 0; row < rows.length; row++) {
                        ScalarReference.add(out, row * width, rows[row], 0, width);
                    }
                });
    }

    private static Pair createFisherPair(float[][] rows, float[] out) {
        return new Pair(
                7 * rows.length * rows[0].length,
                () -> forEachRow(rows, row -> VectorOps.computeFisherStatistics(row, rows[0], rows[1], 0.5f, out)),
                () -> forEachRow(
                        rows, row -> ScalarReference.computeFisherStatistics(row, rows[0], rows[1], 0.5f, out)));
    }

    private static Pair createFilterPair(float[] plane, float[] taps) {
        Filter filter = new Filter(taps.length / 2, x -> taps[x + taps.length / 2]);
        float[] out = new float[plane.length];
        return new Pair(
                2 * taps.length * plane.length,
                () -> filter.apply(plane, 1, out),
                () -> ScalarReference.filter(plane, taps, 1, out));
    }

    /** Warps one row of five planes, by a flow whose integer part changes about every ten pixels. */
    private static Pair createWarpPair(float[][] planes) {
        float[] flow = new float[planes[0].length];
        for (int i = 0; i < flow.length; i++) {
            flow[i] = (float) Math.sin(i / 3.0) / 2;
        }
        Warp warp = new Warp(flow, flow, WIDTH);
        float[][] out = new float[planes.length][WIDTH + Warp.PADDING];
        return new Pair(
                9 * planes.length * WIDTH,
                () -> warp.sample(planes, 3 * WIDTH, WIDTH, out),
                () -> forEachRow(
                        planes, plane -> ScalarReference.warp(plane, flow, flow, WIDTH, 3 * WIDTH, WIDTH, out[0])));
    }

    private static Pair createSoftmaxPair(float[][] rows) {
        return new Pair(
                6 * rows.length * rows[0].length,
                () -> forEachRow(rows, row -> Softmax.apply(row, 1e-3f)),
                () -> forEachRow(rows, row -> ScalarReference.softmax(row, 1e-3f)));
    }

    private static Pair createMatrixPair(float[][] left, float[][] right) {
        PackedMatrix matrix = new PackedMatrix(right.length, right[0].length);
        for (int row = 0; row < right.length; row++) {
            matrix.setRow(row, right[row]);
        }
        float[][][] out = new float[1][][];
        return new Pair(
                2 * left.length * right.length * right[0].length,
                () -> out[0] = matrix.multiplyLeft(left),
                () -> out[0] = ScalarReference.multiply(left, right));
    }

    private static void forEachRow(float[][] rows, Consumer<float[]> action) {
        for (float[] row : rows) {
            action.accept(row);
        }
    }
}
