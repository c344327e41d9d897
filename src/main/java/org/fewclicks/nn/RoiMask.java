package org.fewclicks.nn;

import java.util.Arrays;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Mask;

/** An object's coverage of each cell of a grid over its box, so that the mask moves and scales with the box. */
@SuppressWarnings("ArrayRecordComponent")
public record RoiMask(byte[] cells) {
    private static final int SIDE = 64;
    private static final int FULL_COVERAGE = Byte.MAX_VALUE;

    /** A mask is sampled at this many positions per cell, in x and in y. */
    private static final int SAMPLES_PER_CELL_SIDE = 2;

    /** The mask of a box annotation: all cells are foreground. */
    public static final RoiMask FULL = createFull();

    static RoiMask of(Mask mask, Box box) {
        int[] hits = new int[SIDE * SIDE];
        int samplesPerSide = SIDE * SAMPLES_PER_CELL_SIDE;
        for (int row = 0; row < samplesPerSide; row++) {
            int y = (int) (box.y1() + (row + 0.5) / samplesPerSide * box.height());
            for (int column = 0; column < samplesPerSide; column++) {
                int x = (int) (box.x1() + (column + 0.5) / samplesPerSide * box.width());
                hits[row / SAMPLES_PER_CELL_SIDE * SIDE + column / SAMPLES_PER_CELL_SIDE] +=
                        mask.contains(x, y) ? 1 : 0;
            }
        }
        byte[] cells = new byte[hits.length];
        for (int i = 0; i < cells.length; i++) {
            cells[i] = (byte) (hits[i] * FULL_COVERAGE / (SAMPLES_PER_CELL_SIDE * SAMPLES_PER_CELL_SIDE));
        }
        return new RoiMask(cells);
    }

    /** The coverage, from 0 to 1, at a position in fractions of the box size; 0 outside the box. */
    public float getCoverage(double x, double y) {
        return x < 0 || x >= 1 || y < 0 || y >= 1
                ? 0
                : (float) cells[((int) (y * SIDE)) * SIDE + (int) (x * SIDE)] / FULL_COVERAGE;
    }

    /** Linear interpolation: this mask at a {@code fraction} of 0, and {@code other} at 1. */
    RoiMask interpolate(RoiMask other, double fraction) {
        byte[] blend = new byte[cells.length];
        for (int i = 0; i < blend.length; i++) {
            blend[i] = (byte) (cells[i] + fraction * (other.cells[i] - cells[i]) + 0.5);
        }
        return new RoiMask(blend);
    }

    private static RoiMask createFull() {
        byte[] cells = new byte[SIDE * SIDE];
        Arrays.fill(cells, (byte) FULL_COVERAGE);
        return new RoiMask(cells);
    }
}
