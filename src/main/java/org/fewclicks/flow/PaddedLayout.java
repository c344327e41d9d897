package org.fewclicks.flow;

import org.fewclicks.geometry.Size;

/** The row-major layout of a plane with a {@code margin} on all sides, so that filters need no border checks. */
record PaddedLayout(Size size, int margin) {
    /** Returns the row stride, including both margins. It is odd, so that indices of equal parity form a checkerboard. */
    int getStride() {
        return (size.width() + 2 * margin) | 1;
    }

    int indexOf(int x, int y) {
        return (y + margin) * getStride() + x + margin;
    }

    float[] allocatePlane() {
        return new float[getStride() * (size.height() + 2 * margin)];
    }

    /** Samples {@code plane} bilinearly, with pixel centers at integers. A position outside the frame is moved to its border. */
    float sample(float[] plane, float x, float y) {
        float column = x < 0 ? 0 : x > size.width() - 1 ? size.width() - 1 : x;
        float row = y < 0 ? 0 : y > size.height() - 1 ? size.height() - 1 : y;
        int left = (int) column;
        int top = (int) row;
        int index = indexOf(left, top);
        int below = index + getStride();
        float upper = plane[index] + (column - left) * (plane[index + 1] - plane[index]);
        float lower = plane[below] + (column - left) * (plane[below + 1] - plane[below]);
        return upper + (row - top) * (lower - upper);
    }

    /** Copies {@code pixels} into a new plane with a zero margin. */
    float[] pad(float[] pixels) {
        float[] plane = allocatePlane();
        for (int y = 0; y < size.height(); y++) {
            System.arraycopy(pixels, y * size.width(), plane, indexOf(0, y), size.width());
        }
        return plane;
    }

    /** Returns the pixels of {@code plane} without the margin. */
    float[] crop(float[] plane) {
        float[] pixels = new float[size.area()];
        for (int y = 0; y < size.height(); y++) {
            System.arraycopy(plane, indexOf(0, y), pixels, y * size.width(), size.width());
        }
        return pixels;
    }

    /** Fills the margin in place by replicating the border pixels. */
    float[] replicateBorder(float[] plane) {
        return fillMargin(plane, 0);
    }

    /** Fills the margin in place by reflection about the border pixels. */
    float[] reflectBorder(float[] plane) {
        return fillMargin(plane, 1);
    }

    private float[] fillMargin(float[] plane, int inwardStep) {
        int right = size.width() - 1;
        int bottom = size.height() - 1;
        for (int y = 0; y <= bottom; y++) {
            int rowOffset = indexOf(0, y);
            for (int distance = 1; distance <= margin; distance++) {
                plane[rowOffset - distance] = plane[rowOffset + distance * inwardStep];
                plane[rowOffset + right + distance] = plane[rowOffset + right - distance * inwardStep];
            }
        }
        for (int distance = 1; distance <= margin; distance++) {
            copyRow(plane, distance * inwardStep, -distance);
            copyRow(plane, bottom - distance * inwardStep, bottom + distance);
        }
        return plane;
    }

    private void copyRow(float[] plane, int sourceRow, int targetRow) {
        System.arraycopy(plane, indexOf(-margin, sourceRow), plane, indexOf(-margin, targetRow), getStride());
    }
}
