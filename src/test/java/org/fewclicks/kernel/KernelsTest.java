package org.fewclicks.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.constraints.IntRange;
import org.assertj.core.data.Offset;

/** Compares each kernel with {@link ScalarReference}, on lengths that exercise every tail loop. */
@PropertyDefaults(tries = 40)
class KernelsTest {
    /** The absolute tolerance for values of order 1. For sums, it is multiplied by the number of terms. */
    private static final float TOLERANCE = 2e-5f;

    private static final Offset<Float> CLOSE = within(TOLERANCE);

    @Property(seed = "1")
    void additionChangesOnlyTheTargetRange(
            @ForAll @IntRange(max = 70) int length, @ForAll @IntRange(max = 20) int targetOffset, @ForAll long seed) {
        RandomArrays random = new RandomArrays(seed);
        float[] source = random.nextFloats(100);
        float[] target = random.nextFloats(100);
        float[] expected = target.clone();

        VectorOps.add(target, targetOffset, source, 3, length);
        VectorOps.add(target, 2, target, 3 + targetOffset, length);
        VectorOps.addScaled(target, 0.3f, Arrays.copyOf(source, length));

        ScalarReference.add(expected, targetOffset, source, 3, length);
        ScalarReference.add(expected, 2, expected, 3 + targetOffset, length);
        ScalarReference.addScaled(expected, 0.3f, Arrays.copyOf(source, length));
        assertThat(target).containsExactly(expected, CLOSE);
    }

    @Property(seed = "1")
    void centralDifferenceMatchesReference(
            @ForAll @IntRange(min = 20, max = 90) int length, @ForAll @IntRange(min = 1, max = 10) int stride) {
        float[] values = new RandomArrays(length).nextFloats(length);
        float[] out = new float[length];
        float[] expected = new float[length];

        VectorOps.computeCentralDifference(values, stride, out);

        ScalarReference.computeCentralDifference(values, stride, expected);
        assertThat(out).containsExactly(expected);
    }

    @Property(seed = "1")
    void l1NormAndRootNormalizationMatchReference(
            @ForAll @IntRange(min = 1, max = 90) int length, @ForAll @IntRange(max = 9) int offset) {
        float[] values = new RandomArrays(length).nextFloats(100);
        float[] expected = values.clone();

        assertThat(VectorOps.computeL1Norm(values, offset, length))
                .isCloseTo(ScalarReference.computeL1Norm(values, offset, length), within(length * TOLERANCE));
        VectorOps.rootNormalize(values, offset, length, 0.2f);

        ScalarReference.rootNormalize(expected, offset, length, 0.2f);
        assertThat(values).containsExactly(expected, CLOSE);
    }

    @Example
    void rootNormalizationPreservesZeros() {
        float[] zeros = new float[35];
        VectorOps.rootNormalize(zeros, 0, zeros.length, 1);
        assertThat(zeros).containsOnly(0f);
    }

    @Property(seed = "1")
    void maxOfNegativeValuesMatchesReference(@ForAll @IntRange(min = 1, max = 70) int length, @ForAll long seed) {
        float[] values = new float[length];
        Arrays.fill(values, -9);
        ScalarReference.addScaled(values, 1, new RandomArrays(seed).nextFloats(length));

        assertThat(VectorOps.max(values)).isEqualTo(ScalarReference.max(values));
    }

    @Property(seed = "1")
    void fisherStatisticsMatchReference(@ForAll @IntRange(min = 1, max = 60) int length) {
        float[][] rows = new RandomArrays(length).nextMatrix(3, length);
        float[] out = new float[2 * length];
        float[] expected = new float[2 * length];

        VectorOps.computeFisherStatistics(rows[0], rows[1], rows[2], 0.4f, out);

        ScalarReference.computeFisherStatistics(rows[0], rows[1], rows[2], 0.4f, expected);
        assertThat(out).containsExactly(expected, CLOSE);
    }

    @Property(seed = "1")
    void filterMatchesReference(
            @ForAll @IntRange(max = 7) int radius, @ForAll @IntRange(min = 1, max = 20) int stride) {
        float[] taps = new RandomArrays(radius).nextFloats(2 * radius + 1);
        float[] values = new RandomArrays(stride).nextFloats(401);
        float[] expected = new float[values.length];

        float[] out = new Filter(radius, x -> taps[x + radius]).apply(values, stride, new float[values.length]);

        ScalarReference.filter(values, taps, stride, expected);
        assertThat(out).containsExactly(expected, CLOSE);
    }

    @Property(seed = "1")
    void warpMatchesReferenceOnSmoothAndNoisyFlow(@ForAll @IntRange(max = 20) int radius, @ForAll long seed) {
        float[][] rows = new RandomArrays(seed).nextMatrix(3, 2000);
        Filter mean = new Filter(radius, x -> 1.0 / (2 * radius + 1));
        float[] u = mean.apply(rows[1], 1, new float[2000]);
        float[] v = mean.apply(rows[2], 1, new float[2000]);
        float[] out = new float[75 + Warp.PADDING];
        float[] expected = new float[75];

        new Warp(u, v, 100).sample(new float[][] {rows[0]}, 910, 75, new float[][] {out});

        ScalarReference.warp(rows[0], u, v, 100, 910, 75, expected);
        assertThat(Arrays.copyOf(out, 75)).containsExactly(expected, CLOSE);
    }

    @Example
    void outOfBoundsFlowDoesNotAffectOtherPixels() {
        float[] plane = new RandomArrays(1).nextFloats(100);
        float[] u = Arrays.copyOf(new float[] {-1e30f, 0, 1e30f, 0, Float.NaN}, 100);
        float[] out = new float[6 + Warp.PADDING];

        new Warp(u, u, 10).sample(new float[][] {plane}, 0, 6, new float[][] {out});

        assertThat(new float[] {out[1], out[3], out[5]}).containsExactly(plane[1], plane[3], plane[5]);
    }

    @Property(seed = "1", tries = 12)
    void matrixProductMatchesReference(
            @ForAll @IntRange(min = 1, max = 13) int rows,
            @ForAll @IntRange(min = 1, max = 600) int depth,
            @ForAll @IntRange(min = 1, max = 70) int columns) {
        assertProduct(rows, depth, columns);
    }

    @Example
    void matrixProductHandlesManyRowsAndEmptyMatrices() {
        assertProduct(400, 3, 5);
        assertProduct(0, 3, 5);
        assertThat(new PackedMatrix(0, 3).multiplyLeft(new float[1][0])[0]).containsExactly(0, 0, 0);
    }

    @Property(seed = "1")
    void bfloat16HasEightBitsOfPrecision(@ForAll @IntRange(min = 1, max = 200) int length) {
        float[] values = new RandomArrays(length).nextFloats(length);
        BFloat16Vector vector = BFloat16Vector.of(values);
        float[] weights = new RandomArrays(-length).nextFloats(vector.size());
        float[] unpacked = new float[vector.size()];
        float[] expected = weights.clone();

        new BFloat16Vector(vector.getPackedValues()).addTo(unpacked, 1);

        for (int i = 0; i < unpacked.length; i++) {
            float value = i < length ? values[i] : 0;
            assertThat(unpacked[i]).isCloseTo(value, within(Math.abs(value) / 256));
        }
        assertThat(vector.getSquaredNorm())
                .isCloseTo(ScalarReference.dot(unpacked, unpacked), within(length * TOLERANCE));
        assertThat(vector.dot(weights)).isCloseTo(ScalarReference.dot(unpacked, weights), within(length * TOLERANCE));
        vector.addTo(weights, -0.7f);
        ScalarReference.addScaled(expected, -0.7f, unpacked);
        assertThat(weights).containsExactly(expected, CLOSE);
        float[] unpackedByReference = new float[vector.size()];
        ScalarReference.addBFloat16(unpackedByReference, 1, vector.getPackedValues());
        assertThat(unpacked).containsExactly(unpackedByReference);
    }

    @Property(seed = "1")
    void polarConversionMatchesReference(@ForAll long seed) {
        float[][] field = new RandomArrays(seed).nextMatrix(2, CartesianToPolar.allocateBuffer(50).length);
        System.arraycopy(new float[] {0, 1, 0, -1, 0, 1, -1}, 0, field[0], 0, 7);
        System.arraycopy(new float[] {0, 0, 1, 0, -1, 1, -1}, 0, field[1], 0, 7);
        float[] lengths = field[0].clone();
        float[] directions = field[1].clone();

        CartesianToPolar.convert(field[0], field[1]);

        ScalarReference.convertToPolar(lengths, directions);
        assertThat(field[0]).containsExactly(lengths, CLOSE);
        assertThat(field[1]).containsExactly(directions, CLOSE);
    }

    @Property(seed = "1")
    void softmaxMatchesReferenceAtAnyScale(
            @ForAll @IntRange(min = 1, max = 140) int length, @ForAll @IntRange(max = 300) int stdDev) {
        float[] values = new float[length];
        Arrays.fill(values, -500);
        ScalarReference.addScaled(values, stdDev, new RandomArrays(length).nextFloats(length));
        float[] expected = values.clone();

        Softmax.apply(values, 0.01f);

        ScalarReference.softmax(expected, 0.01f);
        assertThat(values).containsExactly(expected, CLOSE);
    }

    private static void assertProduct(int rows, int depth, int columns) {
        RandomArrays random = new RandomArrays(depth);
        float[][] left = random.nextMatrix(rows, depth);
        float[][] right = random.nextMatrix(depth, columns);
        PackedMatrix byRows = new PackedMatrix(depth, columns);
        float[][] transposed = new float[columns][depth];
        for (int row = 0; row < depth; row++) {
            byRows.setRow(row, right[row]);
            for (int column = 0; column < columns; column++) {
                transposed[column][row] = right[row][column];
            }
        }

        float[][] product = byRows.multiplyLeft(left);

        float[][] expected = ScalarReference.multiply(left, right);
        assertThat(product.length).isEqualTo(rows);
        for (int row = 0; row < rows; row++) {
            assertThat(product[row]).containsExactly(expected[row], within(depth * TOLERANCE));
        }
        assertThat(PackedMatrix.fromColumns(transposed).multiplyLeft(left)).isDeepEqualTo(product);
    }
}
