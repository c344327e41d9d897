package org.fewclicks.kernel;

import static org.fewclicks.kernel.SimdSpecies.FLOATS;
import static org.fewclicks.kernel.SimdSpecies.LANE_COUNT;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;

/** The right operand of a matrix product, packed into narrow column panels for sequential memory access. */
public final class PackedMatrix {
    private static final int PANEL_WIDTH = 2 * SimdSpecies.MAX_LANE_COUNT;

    /** A tile of 6 rows by 2 vectors, with its operands, fits the 16 vector registers of AVX2. */
    private static final int TILE_ROWS = 6;

    /** The number of panel rows per block, sized for the L1 cache. */
    private static final int DEPTH_BLOCK = 256;

    /** The number of rows of the left operand per block, sized for the L2 cache. */
    private static final int ROW_BLOCK = 32 * TILE_ROWS;

    private final int rowCount;
    private final int columnCount;
    private final float[][] panels;

    /** Creates a zero matrix. */
    public PackedMatrix(int rowCount, int columnCount) {
        this.rowCount = rowCount;
        this.columnCount = columnCount;
        panels = new float[SimdSpecies.roundUp(columnCount, PANEL_WIDTH) / PANEL_WIDTH]
                [Math.multiplyExact(rowCount, PANEL_WIDTH)];
    }

    public static PackedMatrix fromColumns(float[][] columns) {
        PackedMatrix matrix = new PackedMatrix(columns[0].length, columns.length);
        for (int firstColumn = 0; firstColumn < columns.length; firstColumn += PANEL_WIDTH) {
            float[] panel = matrix.panels[firstColumn / PANEL_WIDTH];
            int width = Math.min(PANEL_WIDTH, columns.length - firstColumn);
            for (int row = 0; row < matrix.rowCount; row++) {
                for (int column = 0; column < width; column++) {
                    panel[row * PANEL_WIDTH + column] = columns[firstColumn + column][row];
                }
            }
        }
        return matrix;
    }

    public int getColumnCount() {
        return columnCount;
    }

    public void setRow(int row, float[] values) {
        for (int firstColumn = 0; firstColumn < columnCount; firstColumn += PANEL_WIDTH) {
            System.arraycopy(
                    values,
                    firstColumn,
                    panels[firstColumn / PANEL_WIDTH],
                    row * PANEL_WIDTH,
                    Math.min(PANEL_WIDTH, columnCount - firstColumn));
        }
    }

    /** Returns {@code left × this}. Each result row is independent of the other rows and of the SIMD width. */
    public float[][] multiplyLeft(float[][] left) {
        int paddedColumnCount = panels.length * PANEL_WIDTH;
        float[][] out = new float[SimdSpecies.roundUp(left.length, TILE_ROWS)][];
        float[][] in = Arrays.copyOf(left, out.length);
        for (int row = 0; row < out.length; row++) {
            out[row] = new float[paddedColumnCount];
            in[row] = left[Math.min(row, left.length - 1)];
        }
        for (int firstRow = 0; firstRow < out.length; firstRow += ROW_BLOCK) {
            for (int depthStart = 0; depthStart < rowCount; depthStart += DEPTH_BLOCK) {
                multiplyBlock(in, out, firstRow, depthStart);
            }
        }
        float[][] product = new float[left.length][];
        Arrays.setAll(
                product, row -> paddedColumnCount == columnCount ? out[row] : Arrays.copyOf(out[row], columnCount));
        return product;
    }

    private void multiplyBlock(float[][] in, float[][] out, int firstRow, int depthStart) {
        int depthEnd = Math.min(rowCount, depthStart + DEPTH_BLOCK);
        for (int column = 0; column < columnCount; column += 2 * LANE_COUNT) {
            for (int row = firstRow; row < Math.min(out.length, firstRow + ROW_BLOCK); row += TILE_ROWS) {
                multiplyTile(in, out, row, panels[column / PANEL_WIDTH], column, depthStart, depthEnd);
            }
        }
    }

    private static void multiplyTile(
            float[][] in, float[][] out, int row, float[] panel, int column, int depthStart, int depthEnd) {
        float[] a0 = in[row], a1 = in[row + 1], a2 = in[row + 2], a3 = in[row + 3], a4 = in[row + 4], a5 = in[row + 5];
        int rightColumn = column + LANE_COUNT;
        FloatVector left0 = FloatVector.fromArray(FLOATS, out[row], column);
        FloatVector left1 = FloatVector.fromArray(FLOATS, out[row + 1], column);
        FloatVector left2 = FloatVector.fromArray(FLOATS, out[row + 2], column);
        FloatVector left3 = FloatVector.fromArray(FLOATS, out[row + 3], column);
        FloatVector left4 = FloatVector.fromArray(FLOATS, out[row + 4], column);
        FloatVector left5 = FloatVector.fromArray(FLOATS, out[row + 5], column);
        FloatVector right0 = FloatVector.fromArray(FLOATS, out[row], rightColumn);
        FloatVector right1 = FloatVector.fromArray(FLOATS, out[row + 1], rightColumn);
        FloatVector right2 = FloatVector.fromArray(FLOATS, out[row + 2], rightColumn);
        FloatVector right3 = FloatVector.fromArray(FLOATS, out[row + 3], rightColumn);
        FloatVector right4 = FloatVector.fromArray(FLOATS, out[row + 4], rightColumn);
        FloatVector right5 = FloatVector.fromArray(FLOATS, out[row + 5], rightColumn);
        int offset = depthStart * PANEL_WIDTH + column % PANEL_WIDTH;
        int depth = depthEnd - depthStart;
        // With k counted from 0 rather than from depthStart, HotSpot compiles this loop to twice the throughput.
        for (int k = 0; k < depth; k++) {
            FloatVector left = FloatVector.fromArray(FLOATS, panel, offset + k * PANEL_WIDTH);
            FloatVector right = FloatVector.fromArray(FLOATS, panel, offset + k * PANEL_WIDTH + LANE_COUNT);
            FloatVector a = FloatVector.broadcast(FLOATS, a0[depthStart + k]);
            left0 = a.fma(left, left0);
            right0 = a.fma(right, right0);
            a = FloatVector.broadcast(FLOATS, a1[depthStart + k]);
            left1 = a.fma(left, left1);
            right1 = a.fma(right, right1);
            a = FloatVector.broadcast(FLOATS, a2[depthStart + k]);
            left2 = a.fma(left, left2);
            right2 = a.fma(right, right2);
            a = FloatVector.broadcast(FLOATS, a3[depthStart + k]);
            left3 = a.fma(left, left3);
            right3 = a.fma(right, right3);
            a = FloatVector.broadcast(FLOATS, a4[depthStart + k]);
            left4 = a.fma(left, left4);
            right4 = a.fma(right, right4);
            a = FloatVector.broadcast(FLOATS, a5[depthStart + k]);
            left5 = a.fma(left, left5);
            right5 = a.fma(right, right5);
        }
        left0.intoArray(out[row], column);
        left1.intoArray(out[row + 1], column);
        left2.intoArray(out[row + 2], column);
        left3.intoArray(out[row + 3], column);
        left4.intoArray(out[row + 4], column);
        left5.intoArray(out[row + 5], column);
        right0.intoArray(out[row], rightColumn);
        right1.intoArray(out[row + 1], rightColumn);
        right2.intoArray(out[row + 2], rightColumn);
        right3.intoArray(out[row + 3], rightColumn);
        right4.intoArray(out[row + 4], rightColumn);
        right5.intoArray(out[row + 5], rightColumn);
    }
}
