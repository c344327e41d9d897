package org.fewclicks.video;

import java.util.Arrays;
import org.fewclicks.geometry.Size;
import org.fewclicks.kernel.PixelOps;

/** Resizes a BGR frame by area averaging. swscale would convert it to YUV and back, at three times the cost. */
public final class AreaResampler {
    private static final int CHANNEL_COUNT = 3;

    private AreaResampler() {}

    public static Frame resize(Frame frame, Size targetSize) {
        Size size = frame.size();
        if (size.equals(targetSize)) {
            return frame;
        }
        byte[] resized = new byte[CHANNEL_COUNT * targetSize.area()];
        int[] columnSums = new int[CHANNEL_COUNT * size.width()];
        for (int y = 0; y < targetSize.height(); y++) {
            Arrays.fill(columnSums, 0);
            // In units of 1 / target height of a source row, so that all overlaps are integers.
            for (int position = y * size.height(), end = position + size.height(); position < end; ) {
                int row = position / targetSize.height();
                int overlap = Math.min(end, (row + 1) * targetSize.height()) - position;
                PixelOps.addWeightedRow(frame.bgr(), row * columnSums.length, overlap, columnSums);
                position += overlap;
            }
            resampleRow(columnSums, size, targetSize.width(), resized, CHANNEL_COUNT * y * targetSize.width());
        }
        return new Frame(targetSize, resized);
    }

    private static void resampleRow(int[] columnSums, Size size, int targetWidth, byte[] resized, int offset) {
        double scale = 1.0 / size.area();
        int index = 0;
        int remainingOverlap = targetWidth;
        for (int x = 0; x < targetWidth; x++) {
            long blue = 0;
            long green = 0;
            long red = 0;
            for (int missing = size.width(); missing > 0; ) {
                int overlap = Math.min(missing, remainingOverlap);
                blue += (long) overlap * columnSums[index];
                green += (long) overlap * columnSums[index + 1];
                red += (long) overlap * columnSums[index + 2];
                missing -= overlap;
                remainingOverlap -= overlap;
                if (remainingOverlap == 0) {
                    index += CHANNEL_COUNT;
                    remainingOverlap = targetWidth;
                }
            }
            resized[offset + CHANNEL_COUNT * x] = (byte) (int) (blue * scale + 0.5);
            resized[offset + CHANNEL_COUNT * x + 1] = (byte) (int) (green * scale + 0.5);
            resized[offset + CHANNEL_COUNT * x + 2] = (byte) (int) (red * scale + 0.5);
        }
    }
}
