package org.fewclicks.features;

import java.util.List;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.cache.Codecs;
import org.fewclicks.chunk.ChunkContext;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Tracklet;
import org.fewclicks.geometry.Tube;
import org.fewclicks.kernel.VectorOps;
import org.fewclicks.video.Frame;

/**
 * The static appearance of a tube: histograms of oriented gradients (Dalal and Triggs 2005), and color histograms of
 * three horizontal bands. Invariant to a horizontal flip.
 */
public final class AppearanceFeatures implements TubeFeatureExtractor {
    private static final int CROP_WIDTH = 40;
    private static final int CROP_HEIGHT = 64;
    private static final int CELL_SIDE = 4;
    private static final int ORIENTATION_BINS = 8;
    private static final int CELL_COLUMNS = CROP_WIDTH / CELL_SIDE / 2;
    private static final int GRADIENT_DIMENSION = CROP_HEIGHT / CELL_SIDE * CELL_COLUMNS * ORIENTATION_BINS;

    private static final int BAND_COUNT = 3;
    private static final int LEVELS_PER_CHANNEL = 5;
    private static final int COLOR_BINS = LEVELS_PER_CHANNEL * LEVELS_PER_CHANNEL * LEVELS_PER_CHANNEL;

    private static final int DIMENSION = GRADIENT_DIMENSION + BAND_COUNT * COLOR_BINS;

    private static final float COLOR_WEIGHT = 0.25f;

    /** Added to each side of a crop, as a fraction of the box size, because the actor's outline lies on the box edge. */
    private static final double CROP_MARGIN = 0.12;

    private static final int FRAME_STRIDE = 3;

    @Override
    public int getDimension() {
        return DIMENSION;
    }

    @Override
    public CacheKey getCacheKey() {
        return CacheKey.of(AppearanceFeatures.class);
    }

    @Override
    public float[][] extractFeatures(ChunkContext chunk, List<Tracklet> tracklets) {
        List<Tube> tubes = tracklets.stream().map(Tracklet::tube).toList();
        return chunk.computeCached("appearance", CacheKey.of(getCacheKey(), tubes), Codecs.ROWS, () -> {
            float[][] vectors = new float[tubes.size()][DIMENSION];
            chunk.getFrames().read(chunk.getVideo().size(), _ -> true, (frame, frameIndex) -> {
                for (int i = 0; i < vectors.length; i++) {
                    int index = tubes.get(i).indexOf(frameIndex);
                    if (index >= 0 && index % FRAME_STRIDE == 0) {
                        accumulateCrop(frame, tubes.get(i).box(index), vectors[i]);
                    }
                }
            });
            for (float[] vector : vectors) {
                VectorOps.rootNormalize(vector, 0, GRADIENT_DIMENSION, 1 - COLOR_WEIGHT);
                VectorOps.rootNormalize(vector, GRADIENT_DIMENSION, DIMENSION - GRADIENT_DIMENSION, COLOR_WEIGHT);
            }
            return vectors;
        });
    }

    private static void accumulateCrop(Frame frame, Box box, float[] vector) {
        float[] gray = new float[CROP_WIDTH * CROP_HEIGHT];
        for (int y = 0; y < CROP_HEIGHT; y++) {
            int row = toSourceCoordinate(
                    box.y1(),
                    box.height(),
                    (y + 0.5) / CROP_HEIGHT,
                    frame.size().height());
            for (int x = 0; x < CROP_WIDTH; x++) {
                int column = toSourceCoordinate(
                        box.x1(),
                        box.width(),
                        (x + 0.5) / CROP_WIDTH,
                        frame.size().width());
                int offset = 3 * (row * frame.size().width() + column);
                int colorBin = 0;
                for (int channel = 0; channel < 3; channel++) {
                    int value = frame.bgr()[offset + channel] & 0xff;
                    gray[y * CROP_WIDTH + x] += value;
                    colorBin = colorBin * LEVELS_PER_CHANNEL + value * LEVELS_PER_CHANNEL / 256;
                }
                vector[GRADIENT_DIMENSION + y * BAND_COUNT / CROP_HEIGHT * COLOR_BINS + colorBin]++;
            }
        }
        accumulateGradients(gray, vector);
    }

    private static int toSourceCoordinate(double start, double length, double fraction, int size) {
        return Math.clamp((int) (start + length * (fraction * (1 + 2 * CROP_MARGIN) - CROP_MARGIN)), 0, size - 1);
    }

    /** The right half is mirrored onto the left. Each cell is normalized by its own gradient magnitude. */
    private static void accumulateGradients(float[] gray, float[] vector) {
        float[] histograms = new float[GRADIENT_DIMENSION];
        for (int y = 1; y < CROP_HEIGHT - 1; y++) {
            for (int x = 1; x < CROP_WIDTH - 1; x++) {
                int offset = y * CROP_WIDTH + x;
                int foldedX = Math.min(x, CROP_WIDTH - 1 - x);
                float gradientX = (foldedX == x ? 1 : -1) * (gray[offset + 1] - gray[offset - 1]);
                float gradientY = gray[offset + CROP_WIDTH] - gray[offset - CROP_WIDTH];
                float magnitude = Math.abs(gradientX) + Math.abs(gradientY);
                if (magnitude > 0) {
                    // Monotonic in the angle, from 0 to 2 over 180 degrees; avoids atan2.
                    float pseudoAngle = 1 - (gradientY < 0 ? -gradientX : gradientX) / magnitude;
                    int bin = (int) (pseudoAngle * ORIENTATION_BINS / 2 + 0.5f) % ORIENTATION_BINS;
                    histograms[(y / CELL_SIDE * CELL_COLUMNS + foldedX / CELL_SIDE) * ORIENTATION_BINS + bin] +=
                            magnitude;
                }
            }
        }
        float meanCellMagnitude =
                VectorOps.computeL1Norm(histograms, 0, GRADIENT_DIMENSION) / GRADIENT_DIMENSION * ORIENTATION_BINS;
        for (int cell = 0; cell < GRADIENT_DIMENSION; cell += ORIENTATION_BINS) {
            float total = VectorOps.computeL1Norm(histograms, cell, ORIENTATION_BINS) + meanCellMagnitude + 1;
            for (int bin = cell; bin < cell + ORIENTATION_BINS; bin++) {
                vector[bin] += histograms[bin] / total;
            }
        }
    }
}
