package org.fewclicks.nn;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Size;

/**
 * A random transformation of a training frame: zoom, shift, horizontal flip, time reversal and color gain. Position
 * {@code x} of the output samples {@code left + x * scaleX} of the source, both as fractions of the width.
 */
record Augmentation(
        double left, double scaleX, double top, double scaleY, boolean timeReversed, float contrast, float saturation) {
    private static final double MAX_LOG_ZOOM = 0.25;
    private static final double MAX_SHIFT = 0.1;
    private static final double MAX_LOG_COLOR_GAIN = 0.3;
    private static final int SAMPLES_PER_CELL_SIDE = 2;

    /** The number of fractional bits in the fixed-point channel gains. */
    private static final int GAIN_BITS = 8;

    private static final int UNIT_GAIN = 1 << GAIN_BITS;

    static Augmentation sampleRandom(SplittableRandom random) {
        double scaleY = Math.exp(random.nextDouble(-MAX_LOG_ZOOM, MAX_LOG_ZOOM));
        double scaleX =
                scaleY * Math.exp(random.nextDouble(-MAX_LOG_ZOOM, MAX_LOG_ZOOM) / 2) * (random.nextBoolean() ? 1 : -1);
        return new Augmentation(
                (1 - scaleX) / 2 + random.nextDouble(-MAX_SHIFT, MAX_SHIFT),
                scaleX,
                (1 - scaleY) / 2 + random.nextDouble(-MAX_SHIFT, MAX_SHIFT),
                scaleY,
                random.nextBoolean(),
                (float) Math.exp(random.nextDouble(-MAX_LOG_COLOR_GAIN, MAX_LOG_COLOR_GAIN)),
                (float) Math.exp(random.nextDouble(-MAX_LOG_COLOR_GAIN, MAX_LOG_COLOR_GAIN)));
    }

    /** Without zoom, and with shifts by whole patches of {@code grid}, because a token cannot be resampled. */
    static Augmentation sampleAligned(SplittableRandom random, Size grid) {
        Augmentation free = sampleRandom(random);
        double scaleX = Math.signum(free.scaleX);
        return new Augmentation(
                (1 - scaleX) / 2 + sampleShift(random, grid.width()),
                scaleX,
                sampleShift(random, grid.height()),
                1,
                free.timeReversed,
                free.contrast,
                free.saturation);
    }

    private static double sampleShift(SplittableRandom random, int patchCount) {
        return Math.rint(random.nextDouble(-MAX_SHIFT, MAX_SHIFT) * patchCount) / patchCount;
    }

    /** Pixels and tokens from outside the source frame are zero. */
    InputFrame transformFrame(InputFrame source, Size size) {
        byte[] pixels = resample(source.pixels(), size);
        int[] gains = computeChannelGains();
        int channelCount = pixels.length / size.area();
        for (int offset = 0; offset < pixels.length; offset += channelCount) {
            for (int channel = 0; channel < gains.length; channel++) {
                pixels[offset + channel] = InputTensor.clampToByte(
                        (pixels[offset + channel] * gains[channel] + UNIT_GAIN / 2) >> GAIN_BITS);
            }
        }
        return new InputFrame(pixels, resample(source.tokens(), InputSize.toPatchGrid(size)));
    }

    private byte[] resample(byte[] source, Size size) {
        int width = size.width();
        int height = size.height();
        int channels = source.length / size.area();
        byte[] pixels = new byte[source.length];
        int[] columns = computeSourceIndices(left, scaleX, width);
        int[] rows = computeSourceIndices(top, scaleY, height);
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                if (rows[y] >= 0 && rows[y] < height && columns[x] >= 0 && columns[x] < width) {
                    System.arraycopy(
                            source,
                            (rows[y] * width + columns[x]) * channels,
                            pixels,
                            (y * width + x) * channels,
                            channels);
                }
            }
        }
        return pixels;
    }

    /**
     * Writes two maps at {@code offset}: the fraction of each cell that the masks cover, then the same for the boxes.
     */
    void renderTargets(List<InstanceRegion> regions, Size grid, float[] maps, int offset) {
        for (InstanceRegion region : regions) {
            Box box = region.box();
            for (int y = 0; y < grid.height(); y++) {
                double y1 = top + scaleY * y / grid.height();
                double y2 = y1 + scaleY / grid.height();
                if (y2 <= box.y1() || y1 >= box.y2()) {
                    continue;
                }
                for (int x = 0; x < grid.width(); x++) {
                    double x1 = left + scaleX * (scaleX < 0 ? x + 1 : x) / grid.width();
                    Box cell = new Box(x1, y1, x1 + Math.abs(scaleX) / grid.width(), y2);
                    float boxCoverage = (float) (cell.intersection(box) / cell.area());
                    if (boxCoverage > 0) {
                        int index = offset + y * grid.width() + x;
                        maps[index] = Math.max(maps[index], boxCoverage * computeMaskCoverage(region, cell));
                        maps[index + grid.area()] = Math.max(maps[index + grid.area()], boxCoverage);
                    }
                }
            }
        }
    }

    /** The fraction of the intersection of {@code cell} and the region's box that the region's mask covers. */
    private static float computeMaskCoverage(InstanceRegion region, Box cell) {
        Box box = region.box();
        double x1 = Math.max(0, (cell.x1() - box.x1()) / box.width());
        double x2 = Math.min(1, (cell.x2() - box.x1()) / box.width());
        double y1 = Math.max(0, (cell.y1() - box.y1()) / box.height());
        double y2 = Math.min(1, (cell.y2() - box.y1()) / box.height());
        float sum = 0;
        for (int row = 0; row < SAMPLES_PER_CELL_SIDE; row++) {
            for (int column = 0; column < SAMPLES_PER_CELL_SIDE; column++) {
                sum += region.silhouette()
                        .getCoverage(
                                x1 + (column + 0.5) / SAMPLES_PER_CELL_SIDE * (x2 - x1),
                                y1 + (row + 0.5) / SAMPLES_PER_CELL_SIDE * (y2 - y1));
            }
        }
        return sum / (SAMPLES_PER_CELL_SIDE * SAMPLES_PER_CELL_SIDE);
    }

    /** The fixed-point factor of each channel of color and flow. The later channels are not scaled. */
    private int[] computeChannelGains() {
        int[] gains = new int[InputPreprocessor.FLOW_Y_CHANNEL + 1];
        Arrays.fill(gains, UNIT_GAIN);
        gains[0] = Math.round(UNIT_GAIN * contrast);
        Arrays.fill(gains, 1, InputPreprocessor.COLOR_CHANNEL_COUNT, Math.round(UNIT_GAIN * saturation));
        gains[InputPreprocessor.FLOW_X_CHANNEL] *= timeReversed == (scaleX < 0) ? 1 : -1;
        gains[InputPreprocessor.FLOW_Y_CHANNEL] *= timeReversed ? -1 : 1;
        return gains;
    }

    private static int[] computeSourceIndices(double start, double scale, int length) {
        int[] sources = new int[length];
        for (int i = 0; i < length; i++) {
            sources[i] = (int) Math.floor(start * length + (i + 0.5) * scale);
        }
        return sources;
    }
}
