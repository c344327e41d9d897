package org.fewclicks.trajectories;

import org.fewclicks.kernel.CartesianToPolar;

/** The five descriptors of a trajectory (Wang and Schmid 2013), in storage order. */
public enum Descriptor {
    /** Its camera-compensated steps, over their total length. */
    SHAPE(0, 0),
    /** Histograms of oriented gradients. */
    HOG(0, CartesianToPolar.BIN_COUNT),
    /** Histograms of optical flow, with a last bin for pixels at rest. */
    HOF(CartesianToPolar.BIN_COUNT, CartesianToPolar.BIN_COUNT + 1),
    /** Motion boundary histograms: the gradients of horizontal flow. */
    MBH_X(2 * CartesianToPolar.BIN_COUNT + 1, CartesianToPolar.BIN_COUNT),
    MBH_Y(3 * CartesianToPolar.BIN_COUNT + 1, CartesianToPolar.BIN_COUNT);

    /** The bins of all four histograms, which lie side by side in each cell. */
    static final int CHANNELS = 4 * CartesianToPolar.BIN_COUNT + 1;

    /** The patch around a trajectory is cut into 2 by 2 cells in space and 3 in time. */
    static final int CELLS_PER_SIDE = 2;

    static final int CELLS_IN_TIME = 3;
    static final int CELLS = CELLS_PER_SIDE * CELLS_PER_SIDE * CELLS_IN_TIME;

    final int firstChannel;
    final int bins;

    Descriptor(int firstChannel, int bins) {
        this.firstChannel = firstChannel;
        this.bins = bins;
    }

    /** The length of all five together: 426 for 15 steps. */
    public static int getTotalLength(int steps) {
        return MBH_Y.getOffset(steps) + MBH_Y.getLength(steps);
    }

    public int getOffset(int steps) {
        return this == SHAPE ? 0 : SHAPE.getLength(steps) + CELLS * firstChannel;
    }

    public int getLength(int steps) {
        return this == SHAPE ? 2 * steps : CELLS * bins;
    }
}
