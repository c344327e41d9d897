package org.fewclicks.features;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.chunk.ChunkContext;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tracklet;
import org.fewclicks.geometry.Tube;
import org.fewclicks.kernel.VectorOps;

/**
 * The position, size and aspect ratio of a tube, and their change over time. Each measure is soft-assigned to bins, so
 * that a linear classifier can prefer an intermediate value. Invariant to a horizontal flip.
 */
public final class GeometryFeatures implements TubeFeatureExtractor {
    private static final int BIN_COUNT = 5;
    private static final int SEGMENT_COUNT = 4;
    private static final int SERIES_COUNT = 5;
    private static final int STATIC_MEASURE_COUNT = 6;
    private static final int MEASURE_COUNT = STATIC_MEASURE_COUNT + SERIES_COUNT * (SEGMENT_COUNT + 2);

    private static final int DIMENSION = MEASURE_COUNT * BIN_COUNT;

    @Override
    public int getDimension() {
        return DIMENSION;
    }

    @Override
    public CacheKey getCacheKey() {
        return CacheKey.of(GeometryFeatures.class);
    }

    @Override
    public float[][] extractFeatures(ChunkContext chunk, List<Tracklet> tracklets) {
        return tracklets.stream()
                .map(tracklet -> computeVector(tracklet, chunk.getVideo().size()))
                .toArray(float[][]::new);
    }

    private static float[] computeVector(Tracklet tracklet, Size frameSize) {
        Tube tube = tracklet.tube();
        double height = computeMean(tube, Box::height);
        DoubleArrayList measures = DoubleArrayList.of(
                Math.log(height / computeMean(tube, Box::width)) - 0.6,
                2 * Math.log(height / frameSize.height()) + 0.7,
                4 * computeMean(tube, Box::y1) / frameSize.height() - 0.8,
                4 * computeMean(tube, Box::y2) / frameSize.height() - 3.2,
                6 * Math.abs(computeMean(tube, box -> box.center().x()) / frameSize.width() - 0.5) - 1,
                4 * tracklet.score() - 2.4);
        ToDoubleFunction<Box> centerX = box -> box.center().x();
        double direction =
                centerX.applyAsDouble(tube.box(tube.length() - 1)) < centerX.applyAsDouble(tube.box(0)) ? -1 : 1;
        for (ToDoubleFunction<Box> series : List.<ToDoubleFunction<Box>>of(
                Box::height, Box::width, Box::y1, Box::y2, box -> direction * centerX.applyAsDouble(box))) {
            double[] values = IntStream.range(0, tube.length())
                    .mapToDouble(i -> series.applyAsDouble(tube.box(i)) / height)
                    .toArray();
            int last = values.length - 1;
            for (int segment = 0; segment < SEGMENT_COUNT; segment++) {
                measures.add(3
                        * computeSignedRoot(
                                values[last * (segment + 1) / SEGMENT_COUNT] - values[last * segment / SEGMENT_COUNT]));
            }
            measures.add(2 * computeSignedRoot(values[last] - values[0]));
            measures.add(5 * computeSignedRoot(Math.sqrt(StatUtils.populationVariance(values))) - 1);
        }
        float[] bins = new float[DIMENSION];
        for (int i = 0; i < MEASURE_COUNT; i++) {
            double position = (Math.tanh(measures.getDouble(i)) + 1) / 2 * (BIN_COUNT - 1);
            int lowerBin = Math.min(BIN_COUNT - 2, (int) position);
            bins[i * BIN_COUNT + lowerBin] = (float) (1 - (position - lowerBin));
            bins[i * BIN_COUNT + lowerBin + 1] = (float) (position - lowerBin);
        }
        VectorOps.rootNormalize(bins, 0, DIMENSION, 1);
        return bins;
    }

    private static double computeMean(Tube tube, ToDoubleFunction<Box> value) {
        return IntStream.range(0, tube.length())
                .mapToDouble(i -> value.applyAsDouble(tube.box(i)))
                .average()
                .orElseThrow();
    }

    private static double computeSignedRoot(double value) {
        return Math.copySign(Math.sqrt(Math.abs(value)), value);
    }
}
