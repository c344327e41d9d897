package org.fewclicks.trajectories;

import java.util.EnumSet;
import java.util.stream.IntStream;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Tube;
import org.fewclicks.kernel.CartesianToPolar;

/** Computes the trajectories of the horizontally flipped video by permuting their descriptors. */
public final class HorizontalFlip {
    private final int steps;
    private final float width;

    /** The source index of each descriptor value. */
    private final int[] sources;

    /** @param width of the video, in pixels */
    public HorizontalFlip(int steps, int width) {
        this.steps = steps;
        this.width = width;
        sources = IntStream.range(0, Descriptor.getTotalLength(steps)).toArray();
        for (Descriptor histogram : EnumSet.range(Descriptor.HOG, Descriptor.MBH_Y)) {
            int offset = histogram.getOffset(steps);
            for (int cell = 0; cell < Descriptor.CELLS; cell++) {
                // Cells come in pairs of left and right.
                int opposite = cell ^ 1;
                for (int bin = 0; bin < histogram.bins; bin++) {
                    sources[offset + cell * histogram.bins + bin] =
                            offset + opposite * histogram.bins + reflectBin(histogram, bin);
                }
            }
        }
    }

    public Trajectory apply(Trajectory trajectory) {
        float[] path = trajectory.path().clone();
        for (int index = 0; index < path.length; index += 2) {
            path[index] = width - path[index];
        }
        byte[] original = trajectory.descriptors();
        byte[] descriptors = new byte[sources.length];
        for (int i = 0; i < descriptors.length; i++) {
            descriptors[i] = original[sources[i]];
        }
        for (int index = 0; index < 2 * steps; index += 2) {
            descriptors[index] = (byte) ~descriptors[index];
        }
        return new Trajectory(trajectory.start(), trajectory.contrast(), path, descriptors);
    }

    public Tube apply(Tube tube) {
        return tube.map(box -> new Box(width - box.x2(), box.y1(), width - box.x1(), box.y2()));
    }

    /**
     * Flipping negates a vector's x. Horizontal flow is itself negated, so for its gradient the y is negated instead.
     */
    private static int reflectBin(Descriptor histogram, int bin) {
        int axis = histogram == Descriptor.MBH_X ? 0 : CartesianToPolar.BIN_COUNT / 2;
        return bin == CartesianToPolar.BIN_COUNT ? bin : Math.floorMod(axis - bin, CartesianToPolar.BIN_COUNT);
    }
}
