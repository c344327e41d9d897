package org.fewclicks.trajectories;

import static org.fewclicks.trajectories.Descriptor.CELLS_PER_SIDE;
import static org.fewclicks.trajectories.Descriptor.CHANNELS;

import java.util.Arrays;
import org.fewclicks.flow.FlowField;
import org.fewclicks.flow.GrayImage;
import org.fewclicks.geometry.Size;
import org.fewclicks.kernel.CartesianToPolar;
import org.fewclicks.kernel.VectorOps;

/**
 * HOG, HOF and MBH of a cell at every grid position of one frame. Pixels vote into blocks, and blocks are summed into
 * cells by recursive doubling, so reading a patch takes four vector additions.
 */
final class CellHistograms {
    static final int CELL_SIZE = 16;
    static final int PATCH_SIZE = CELLS_PER_SIDE * CELL_SIZE;

    /** The floats that {@link #addPatch} adds to. */
    static final int PATCH_LENGTH = CELLS_PER_SIDE * CELLS_PER_SIDE * CHANNELS;

    /** Flow of at most this many pixels goes to HOF's zero-motion bin. */
    private static final float ZERO_MOTION_THRESHOLD = 0.4f;

    private final Size size;
    private final int block;
    private final int columns;
    private final int rows;
    private final float[] cells;
    private final Field hog;
    private final Field hof;
    private final Field mbhX;
    private final Field mbhY;

    CellHistograms(Size size, Size flowSize, int block) {
        this.size = size;
        this.block = block;
        columns = (size.width() + block - 1) / block;
        rows = (size.height() + block - 1) / block;
        cells = new float[columns * rows * CHANNELS];
        hog = new Field(size);
        hof = new Field(flowSize);
        mbhX = new Field(flowSize);
        mbhY = new Field(flowSize);
    }

    /** Replaces the histograms by those of this frame and its camera-compensated flow. */
    void compute(GrayImage frame, FlowField flow) {
        hog.computeGradient(frame.toFloats());
        hof.copy(flow, (float) size.width() / flow.size().width());
        mbhX.computeGradient(flow.u());
        mbhY.computeGradient(flow.v());
        // Row by row, so that the sums are made while their blocks are still in the processor's cache.
        int length = columns * CHANNELS;
        for (int row = 0, offset = 0; row < rows; row++, offset += length) {
            Arrays.fill(cells, offset, offset + length, 0);
            hog.vote(row, Descriptor.HOG, -1);
            hof.vote(row, Descriptor.HOF, ZERO_MOTION_THRESHOLD);
            mbhX.vote(row, Descriptor.MBH_X, -1);
            mbhY.vote(row, Descriptor.MBH_Y, -1);
            for (int distance = 1; distance < CELL_SIZE / block; distance *= 2) {
                VectorOps.add(cells, offset, cells, offset + distance * CHANNELS, length - distance * CHANNELS);
            }
            // Each doubling downwards goes to the last row that now has all of its terms.
            for (int distance = 1; distance < CELL_SIZE / block && 2 * distance - 1 <= row; distance *= 2) {
                VectorOps.add(
                        cells, offset - (2 * distance - 1) * length, cells, offset - (distance - 1) * length, length);
            }
        }
    }

    /** Adds the cells of the patch around a point, moved inside the frame if need be, to {@code sums}. */
    void addPatch(float x, float y, float[] sums, int offset) {
        int left = Math.max(0, Math.min(Math.round((x - PATCH_SIZE / 2f) / block), columns - PATCH_SIZE / block));
        int top = Math.max(0, Math.min(Math.round((y - PATCH_SIZE / 2f) / block), rows - PATCH_SIZE / block));
        int step = CELL_SIZE / block;
        for (int cell = 0; cell < CELLS_PER_SIDE * CELLS_PER_SIDE; cell++) {
            int cellIndex = (top + cell / CELLS_PER_SIDE * step) * columns + left + cell % CELLS_PER_SIDE * step;
            VectorOps.add(sums, offset + cell * CHANNELS, cells, cellIndex * CHANNELS, CHANNELS);
        }
    }

    /** A vector field that covers the frame, stored as magnitude and orientation. */
    private final class Field {
        private final int width;
        private final int height;
        private final float[] xs;
        private final float[] ys;
        private final int[] blockOfColumn;

        Field(Size plane) {
            width = plane.width();
            height = plane.height();
            xs = CartesianToPolar.allocateBuffer(plane.area());
            ys = CartesianToPolar.allocateBuffer(plane.area());
            blockOfColumn = new int[width];
            Arrays.setAll(blockOfColumn, x -> x * size.width() / width / block * CHANNELS);
        }

        void copy(FlowField flow, float gain) {
            for (int offset = 0; offset < width * height; offset++) {
                xs[offset] = gain * flow.u()[offset];
                ys[offset] = gain * flow.v()[offset];
            }
            CartesianToPolar.convert(xs, ys);
        }

        /** Central differences, which are zero across the border. */
        void computeGradient(float[] plane) {
            int area = width * height;
            VectorOps.computeCentralDifference(plane, 1, xs);
            VectorOps.computeCentralDifference(plane, width, ys);
            for (int offset = 0; offset < area; offset += width) {
                xs[offset] = 0;
                xs[offset + width - 1] = 0;
            }
            Arrays.fill(ys, 0, width, 0);
            Arrays.fill(ys, area - width, area, 0);
            CartesianToPolar.convert(xs, ys);
        }

        /**
         * Splits each magnitude between the two nearest orientation bins. One of at most the threshold adds 1 to the
         * zero-motion bin.
         */
        void vote(int row, Descriptor descriptor, float zeroMotionThreshold) {
            for (int y = getFirstPixelRow(row); y < getFirstPixelRow(row + 1); y++) {
                voteRow(y * width, row * columns * CHANNELS + descriptor.firstChannel, zeroMotionThreshold);
            }
        }

        /** The plane's first row of pixels in a row of blocks. */
        private int getFirstPixelRow(int row) {
            return Math.min(height, (row * block * height + size.height() - 1) / size.height());
        }

        private void voteRow(int first, int row, float zeroMotionThreshold) {
            for (int x = 0; x < width; x++) {
                float length = xs[first + x];
                int offset = row + blockOfColumn[x];
                if (length <= zeroMotionThreshold) {
                    cells[offset + CartesianToPolar.BIN_COUNT]++;
                } else {
                    float direction = ys[first + x];
                    int bin = (int) direction;
                    float upper = length * (direction - bin);
                    cells[offset + (bin & (CartesianToPolar.BIN_COUNT - 1))] += length - upper;
                    cells[offset + ((bin + 1) & (CartesianToPolar.BIN_COUNT - 1))] += upper;
                }
            }
        }
    }
}
