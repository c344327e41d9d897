package org.fewclicks.evaluation;

import java.util.BitSet;
import org.fewclicks.geometry.Mask;
import org.fewclicks.geometry.Size;

/** The boundary F-measure of DAVIS (Perazzi et al., CVPR 2016), with the official toolkit's conventions. */
final class BoundaryFMeasure {
    /** Maximum distance between matched boundary pixels, as a fraction of the frame diagonal. */
    private static final double TOLERANCE_FRACTION = 0.008;

    private BoundaryFMeasure() {}

    static double computeFMeasure(Mask truth, Mask predicted) {
        BitSet trueBoundary = computeBoundary(truth);
        BitSet predictedBoundary = computeBoundary(predicted);
        if (trueBoundary.isEmpty() || predictedBoundary.isEmpty()) {
            return trueBoundary.isEmpty() && predictedBoundary.isEmpty() ? 1 : 0;
        }
        double precision = computeMatchedFraction(predictedBoundary, trueBoundary, truth.size());
        double recall = computeMatchedFraction(trueBoundary, predictedBoundary, truth.size());
        return precision + recall == 0 ? 0 : 2 * precision * recall / (precision + recall);
    }

    /** Returns the pixels that differ from their right, lower or lower-right neighbor inside the frame. */
    private static BitSet computeBoundary(Mask mask) {
        int width = mask.size().width();
        int area = mask.size().area();
        BitSet boundary = findDifferingPixels(mask, 1);
        boundary.or(findDifferingPixels(mask, width + 1));
        for (int rowEnd = width - 1; rowEnd < area; rowEnd += width) {
            boundary.clear(rowEnd);
        }
        boundary.or(findDifferingPixels(mask, width));
        return boundary;
    }

    /** Returns the pixels that differ from the pixel {@code pixelOffset} later in row-major order. */
    private static BitSet findDifferingPixels(Mask mask, int pixelOffset) {
        int area = mask.size().area();
        int offset = Math.min(pixelOffset, area);
        BitSet differing = mask.pixels().get(offset, area);
        differing.xor(mask.pixels());
        differing.clear(area - offset, area);
        return differing;
    }

    /** Returns the fraction of {@code pixels} within the tolerance of a pixel in {@code otherPixels}. */
    private static double computeMatchedFraction(BitSet pixels, BitSet otherPixels, Size size) {
        int radius = (int) Math.ceil(TOLERANCE_FRACTION * Math.hypot(size.width(), size.height()));
        long matchedCount = pixels.stream()
                .filter(pixel -> hasPixelInDisc(otherPixels, size, pixel % size.width(), pixel / size.width(), radius))
                .count();
        return (double) matchedCount / pixels.cardinality();
    }

    private static boolean hasPixelInDisc(BitSet pixels, Size size, int x, int y, int radius) {
        int next = -1;
        for (int row = Math.max(0, y - radius); row <= Math.min(size.height() - 1, y + radius); row++) {
            int halfWidth = (int) Math.sqrt(radius * radius - (row - y) * (row - y));
            int from = row * size.width() + Math.max(0, x - halfWidth);
            next = next < from ? pixels.nextSetBit(from) : next;
            if (next < 0) {
                return false;
            }
            if (next <= row * size.width() + Math.min(size.width() - 1, x + halfWidth)) {
                return true;
            }
        }
        return false;
    }
}
