package org.fewclicks.trajectories;

/**
 * A point tracked through consecutive frames, with the descriptors of its neighborhood.
 *
 * @param start its first frame
 * @param contrast its camera-compensated path length divided by the estimated flow noise
 * @param path x and y on each of its frames, in video pixels
 * @param descriptors all {@link Descriptor}s concatenated, one unsigned byte per value
 */
@SuppressWarnings("ArrayRecordComponent")
public record Trajectory(int start, float contrast, float[] path, byte[] descriptors) {
    public int getStepCount() {
        return path.length / 2 - 1;
    }

    /** The x coordinate {@code step} frames after the start. */
    public float x(int step) {
        return path[2 * step];
    }

    public float y(int step) {
        return path[2 * step + 1];
    }

    /** The step whose position and frame represent the whole trajectory. */
    public int getMiddleStep() {
        return getStepCount() / 2;
    }

    /** A range of the descriptor values, scaled to [0, 1]. */
    public float[] getValues(int from, int length) {
        float[] values = new float[length];
        for (int i = 0; i < length; i++) {
            values[i] = (descriptors[from + i] & 0xff) * (1f / 0xff);
        }
        return values;
    }

    /** The Euclidean distance between one descriptor of two trajectories, on the byte scale of 0 to 255. */
    public float computeDistance(Trajectory other, Descriptor descriptor) {
        int from = descriptor.getOffset(getStepCount());
        int to = from + descriptor.getLength(getStepCount());
        int sum = 0;
        for (int i = from; i < to; i++) {
            int difference = (descriptors[i] & 0xff) - (other.descriptors[i] & 0xff);
            sum += difference * difference;
        }
        return (float) Math.sqrt(sum);
    }
}
