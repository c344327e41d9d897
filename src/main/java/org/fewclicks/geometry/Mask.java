package org.fewclicks.geometry;

import java.util.BitSet;
import java.util.Optional;

/** A binary segmentation mask. Pixel (x, y) is bit {@code y * width + x}. */
public record Mask(Size size, BitSet pixels) {
    public boolean contains(int x, int y) {
        return pixels.get(y * size.width() + x);
    }

    public int area() {
        return pixels.cardinality();
    }

    public int intersection(Mask other) {
        BitSet commonPixels = (BitSet) pixels.clone();
        commonPixels.and(other.pixels);
        return commonPixels.cardinality();
    }

    /** Returns the intersection over union; 1 for two empty masks, as in DAVIS. */
    public double iou(Mask other) {
        int intersectionArea = intersection(other);
        int union = area() + other.area() - intersectionArea;
        return union == 0 ? 1 : (double) intersectionArea / union;
    }

    /** Returns the tight bounding box, or empty if no pixel is set. */
    public Optional<Box> computeBoundingBox() {
        if (pixels.isEmpty()) {
            return Optional.empty();
        }
        int width = size.width();
        int left = width;
        int right = 0;
        int pixelIndex = pixels.nextSetBit(0);
        while (pixelIndex >= 0) {
            int rowOffset = pixelIndex - pixelIndex % width;
            left = Math.min(left, pixelIndex - rowOffset);
            right = Math.max(right, pixels.previousSetBit(rowOffset + width - 1) - rowOffset);
            pixelIndex = pixels.nextSetBit(rowOffset + width);
        }
        int top = pixels.nextSetBit(0) / width;
        int bottom = (pixels.length() - 1) / width;
        return Optional.of(new Box(left, top, right + 1, bottom + 1));
    }
}
