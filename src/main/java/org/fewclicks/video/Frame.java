package org.fewclicks.video;

import org.fewclicks.geometry.Size;

/** An image in row-major order from the top, with three bytes per pixel (blue, green, red) and no padding. */
@SuppressWarnings("ArrayRecordComponent")
public record Frame(Size size, byte[] bgr) {
    /** Of the levels of all channels, which range from 0 to 255. */
    public record Statistics(double mean, double variance) {}

    public Statistics computeStatistics() {
        long sum = 0;
        long squareSum = 0;
        for (byte value : bgr) {
            sum += value & 0xff;
            squareSum += (long) (value & 0xff) * (value & 0xff);
        }
        double mean = (double) sum / bgr.length;
        return new Statistics(mean, Math.max(0, (double) squareSum / bgr.length - mean * mean));
    }
}
