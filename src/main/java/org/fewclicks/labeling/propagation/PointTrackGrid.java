package org.fewclicks.labeling.propagation;

import java.util.Arrays;
import org.fewclicks.flow.FlowCache;
import org.fewclicks.flow.FlowFrame;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Point;

/**
 * A regular grid of points in and around a box, tracked along optical flow from {@code originFrame} to each of the
 * frames {@code firstFrame} to {@code lastFrame}.
 */
final class PointTrackGrid {
    /** The number of points per side inside the box. */
    static final int INTERIOR_SIDE = 16;

    /** The number of rings of points outside the box. */
    static final int MARGIN = 2;

    static final int SIDE = INTERIOR_SIDE + 2 * MARGIN;
    static final int POINT_COUNT = SIDE * SIDE;

    final Box box;
    final int originFrame;
    final int firstFrame;
    final int lastFrame;

    private final FlowCache flow;
    private final float[][] positions;

    /** @param box the box on {@code originFrame}, in grid cells */
    PointTrackGrid(FlowCache flow, Box box, int originFrame, int firstFrame, int lastFrame) {
        this.flow = flow;
        this.box = box;
        this.originFrame = originFrame;
        this.firstFrame = firstFrame;
        this.lastFrame = lastFrame;
        positions = new float[lastFrame - firstFrame + 1][];
        positions[originFrame - firstFrame] = createGridPoints(box, INTERIOR_SIDE, MARGIN);
        for (int frame = originFrame; frame < lastFrame; frame++) {
            positions[frame + 1 - firstFrame] = flow.advectPoints(getPositions(frame), frame, frame + 1);
        }
        for (int frame = originFrame; frame > firstFrame; frame--) {
            positions[frame - 1 - firstFrame] = flow.advectPoints(getPositions(frame), frame, frame - 1);
        }
    }

    /**
     * Returns interleaved x and y coordinates in row-major order, with {@code interiorSide} points per side inside
     * {@code box} and {@code margin} rings outside it.
     */
    static float[] createGridPoints(Box box, int interiorSide, int margin) {
        int side = interiorSide + 2 * margin;
        float[] points = new float[2 * side * side];
        for (int i = 0; i < side * side; i++) {
            int row = i / side;
            points[2 * i] = (float) (box.x1() + (i % side - margin + 0.5) / interiorSide * box.width());
            points[2 * i + 1] = (float) (box.y1() + (row - margin + 0.5) / interiorSide * box.height());
        }
        return points;
    }

    /** Returns the distance of {@code point} from the outermost ring, in grid steps. */
    static int getBorderDistance(int point) {
        int column = point % SIDE;
        int row = point / SIDE;
        return Math.min(Math.min(column, SIDE - 1 - column), Math.min(row, SIDE - 1 - row));
    }

    float[] getPositions(int frame) {
        return positions[frame - firstFrame];
    }

    int[] sampleColors(int frame) {
        FlowFrame flowFrame = flow.getFrame(frame);
        float[] points = getPositions(frame);
        int[] colors = new int[POINT_COUNT];
        Arrays.setAll(colors, i -> flowFrame.getColor(points[2 * i], points[2 * i + 1]));
        return colors;
    }

    /** Returns whether {@code point} lies inside the image on {@code originFrame}. */
    boolean startsInFrame(int point) {
        float[] points = getPositions(originFrame);
        return flow.getGridSize().toBox().contains(new Point(points[2 * point], points[2 * point + 1]));
    }

    /** Returns the square root of the box area, in grid cells; at least 1. */
    double getBoxSize() {
        return Math.max(1, Math.sqrt(box.area()));
    }
}
