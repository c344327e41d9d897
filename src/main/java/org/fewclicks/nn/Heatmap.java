package org.fewclicks.nn;

import java.util.BitSet;
import java.util.List;
import org.fewclicks.geometry.Mask;
import org.fewclicks.geometry.Size;

/** A probability for each cell of a grid over a frame, in row-major order. */
@SuppressWarnings("ArrayRecordComponent")
public record Heatmap(Size size, float[] values) {
    /** The fraction of each cell of a grid of {@code size} that {@code mask} covers. */
    static Heatmap fromMask(Mask mask, Size size) {
        float[] coverage = new float[size.area()];
        float[] pixelCounts = new float[size.area()];
        Size maskSize = mask.size();
        // Each pixel of the larger of the two grids adds to one cell.
        int width = Math.max(maskSize.width(), size.width());
        int height = Math.max(maskSize.height(), size.height());
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                int cell = y * size.height() / height * size.width() + x * size.width() / width;
                coverage[cell] += mask.contains(x * maskSize.width() / width, y * maskSize.height() / height) ? 1 : 0;
                pixelCounts[cell]++;
            }
        }
        for (int cell = 0; cell < coverage.length; cell++) {
            coverage[cell] /= pixelCounts[cell];
        }
        return new Heatmap(size, coverage);
    }

    /** The mean of the maps within {@code radius} frames of {@code frame}. */
    public static Heatmap averageOverFrames(int frame, int radius, List<Heatmap> maps) {
        List<Heatmap> window = maps.subList(Math.max(0, frame - radius), Math.min(maps.size(), frame + radius + 1));
        float[] mean = new float[window.get(0).values.length];
        float weight = 1f / window.size();
        for (Heatmap map : window) {
            for (int cell = 0; cell < mean.length; cell++) {
                mean[cell] += weight * map.values[cell];
            }
        }
        return new Heatmap(window.get(0).size, mean);
    }

    float findMax() {
        float max = 0;
        for (float value : values) {
            max = value > max ? value : max;
        }
        return max;
    }

    /** The pixels at which the bilinearly interpolated map exceeds {@code threshold}. */
    public Mask toMask(double threshold, Size frameSize) {
        int width = size.width();
        BitSet pixels = new BitSet(frameSize.area());
        double[] row = new double[width];
        double scale = (double) frameSize.width() / width;
        for (int y = 0; y < frameSize.height(); y++) {
            double sourceY = Math.max(0, (y + 0.5) * size.height() / frameSize.height() - 0.5);
            int upperRow = (int) sourceY;
            int upperOffset = upperRow * width;
            int lowerOffset = Math.min(upperRow + 1, size.height() - 1) * width;
            double fraction = sourceY - upperRow;
            for (int x = 0; x < width; x++) {
                row[x] = values[upperOffset + x]
                        + fraction * (values[lowerOffset + x] - values[upperOffset + x])
                        - threshold;
            }
            // A row is linear between cell centers, so each run of pixels ends at a zero crossing.
            int start = 0;
            for (int x = 1; x < width; x++) {
                if ((row[x] > 0) != (row[x - 1] > 0)) {
                    int crossing = (int) Math.round((x - 0.5 + row[x - 1] / (row[x - 1] - row[x])) * scale);
                    if (row[x] <= 0) {
                        pixels.set(y * frameSize.width() + start, y * frameSize.width() + crossing);
                    }
                    start = crossing;
                }
            }
            if (row[width - 1] > 0) {
                pixels.set(y * frameSize.width() + start, (y + 1) * frameSize.width());
            }
        }
        return new Mask(frameSize, pixels);
    }
}
