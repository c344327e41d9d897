package org.fewclicks.video;

import org.fewclicks.geometry.Size;
import org.fewclicks.kernel.PixelOps;

/** A small copy of a frame, with the distances by which {@link ShotDetector} compares frames. */
final class Thumbnail {
    static final Size SIZE = new Size(64, 48);

    private static final int CHANNEL_COUNT = 3;
    private static final int BLOCK_SIDE = PixelOps.BLOCK_ALIGNMENT;
    private static final int SEARCH_RADIUS = 5;

    /** Frames with a lower standard deviation, in levels, are nearly blank, and their noise is not amplified. */
    private static final double MIN_CONTRAST = 12;

    /** The standard deviation of {@link #normalized}. */
    private static final int NORMALIZED_SCALE = 1024;

    private final byte[] bgr;

    /** With a mean of 0 and a fixed standard deviation, so that a change of exposure makes no difference. */
    private final int[] normalized;

    /** @param frame of {@link #SIZE} */
    Thumbnail(Frame frame) {
        bgr = frame.bgr();
        Frame.Statistics statistics = frame.computeStatistics();
        double mean = statistics.mean();
        double contrast = Math.max(MIN_CONTRAST, Math.sqrt(statistics.variance()));
        normalized = new int[bgr.length];
        for (int i = 0; i < bgr.length; i++) {
            normalized[i] = (int) (((bgr[i] & 0xff) - mean) * (NORMALIZED_SCALE / contrast));
        }
    }

    /** The mean absolute difference, in levels from 0 to 255. */
    double computeDifference(Thumbnail other) {
        return computeBlendResidual(other, other);
    }

    /** The mean absolute difference to the average of {@code before} and {@code after}, in levels. */
    double computeBlendResidual(Thumbnail before, Thumbnail after) {
        int sum = 0;
        for (int i = 0; i < bgr.length; i++) {
            sum += Math.abs(2 * (bgr[i] & 0xff) - (before.bgr[i] & 0xff) - (after.bgr[i] & 0xff));
        }
        return sum / (2.0 * bgr.length);
    }

    /**
     * The mean absolute difference of the normalized frames after block matching in both directions, so that motion
     * contributes little. Unrelated frames have a distance of about 0.5.
     */
    double computeCompensatedDistance(Thumbnail other) {
        return (matchBlocks(other) + other.matchBlocks(this)) / 2;
    }

    private double matchBlocks(Thumbnail other) {
        double sum = 0;
        for (int y = 0; y < SIZE.height(); y += BLOCK_SIDE) {
            for (int x = 0; x < SIZE.width(); x += BLOCK_SIDE) {
                int minCost = Integer.MAX_VALUE;
                for (int otherY = Math.max(0, y - SEARCH_RADIUS);
                        otherY <= Math.min(SIZE.height() - BLOCK_SIDE, y + SEARCH_RADIUS);
                        otherY++) {
                    for (int otherX = Math.max(0, x - SEARCH_RADIUS);
                            otherX <= Math.min(SIZE.width() - BLOCK_SIDE, x + SEARCH_RADIUS);
                            otherX++) {
                        minCost = Math.min(minCost, computeBlockCost(other, x, y, otherX, otherY));
                    }
                }
                sum += minCost;
            }
        }
        return sum / normalized.length / NORMALIZED_SCALE;
    }

    private int computeBlockCost(Thumbnail other, int x, int y, int otherX, int otherY) {
        int stride = CHANNEL_COUNT * SIZE.width();
        return PixelOps.sumAbsoluteDifferences(
                normalized,
                y * stride + CHANNEL_COUNT * x,
                other.normalized,
                otherY * stride + CHANNEL_COUNT * otherX,
                stride,
                CHANNEL_COUNT * BLOCK_SIDE,
                BLOCK_SIDE);
    }
}
