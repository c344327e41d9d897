package org.fewclicks.flow;

import org.fewclicks.geometry.Size;
import org.jspecify.annotations.Nullable;

/**
 * Tells a frame in which something has changed from one that differs only by sensor noise. Frames are compared with the
 * last one that had changed, so a slow change is found too. Not thread-safe.
 */
public final class ChangeDetector {
    /** Pixels are averaged over square blocks of this side, which suppresses noise. */
    private static final int BLOCK_SIDE = 4;

    private final double minChange;
    private int @Nullable [] referenceSums;

    /** @param minChange the change of a block's mean, in levels from 0 to 255, that counts; with 0, every frame has changed */
    public ChangeDetector(double minChange) {
        this.minChange = minChange;
    }

    /** Whether {@code image}, which has the same size on each call, differs from the last one that had changed. */
    public boolean hasChanged(GrayImage image) {
        if (minChange == 0) {
            return true;
        }
        int[] sums = sumBlocks(image);
        if (referenceSums != null && computeMaxDifference(sums, referenceSums) < minChange * BLOCK_SIDE * BLOCK_SIDE) {
            return false;
        }
        referenceSums = sums;
        return true;
    }

    private static int[] sumBlocks(GrayImage image) {
        Size size = image.size();
        int columnCount = Math.ceilDiv(size.width(), BLOCK_SIDE);
        int[] sums = new int[columnCount * Math.ceilDiv(size.height(), BLOCK_SIDE)];
        byte[] pixels = image.pixels();
        for (int y = 0, index = 0; y < size.height(); y++) {
            int offset = y / BLOCK_SIDE * columnCount;
            for (int x = 0; x < size.width(); x++) {
                sums[offset + x / BLOCK_SIDE] += pixels[index++] & 0xff;
            }
        }
        return sums;
    }

    private static int computeMaxDifference(int[] first, int[] second) {
        int max = 0;
        for (int i = 0; i < first.length; i++) {
            max = Math.max(max, Math.abs(first[i] - second[i]));
        }
        return max;
    }
}
