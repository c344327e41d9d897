package org.fewclicks.features;

import java.util.List;
import org.apache.commons.math3.stat.StatUtils;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.chunk.ChunkContext;
import org.fewclicks.chunk.TokenSequence;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tracklet;
import org.fewclicks.geometry.Tube;
import org.fewclicks.nn.pretrained.Backbone;
import org.fewclicks.nn.pretrained.TokenGrid;

/**
 * A backbone's tokens, pooled over a region of each sampled frame of a tracklet, and then over time. The vector of each
 * band is L2-normalized.
 */
public record TokenFeatures(Backbone backbone, Scope scope, Statistic statistic) implements TubeFeatureExtractor {
    private static final int BAND_COUNT = 3;
    private static final int CHANNEL_COUNT = TokenGrid.CHANNEL_COUNT;

    /** A smaller norm is rounding error, as in the slope of constant tokens. */
    private static final double MIN_NORM = 1e-6;

    /** What is taken from each frame. */
    public enum Scope {
        /** The mean patch token in the top, middle and bottom third of the box. */
        ACTOR,
        /** The class token. */
        SCENE
    }

    /** How the frames are combined. */
    public enum Statistic {
        MEAN,
        /** The least-squares slope over time. It is zero if the tracklet has one sampled frame. */
        SLOPE
    }

    /** Each scope and statistic, with a weight that was chosen on training videos. Stored models rely on the order. */
    public static List<WeightedExtractor<TokenFeatures>> listWeighted(Backbone backbone) {
        return List.of(
                new WeightedExtractor<>(new TokenFeatures(backbone, Scope.ACTOR, Statistic.MEAN), 0.4f),
                new WeightedExtractor<>(new TokenFeatures(backbone, Scope.ACTOR, Statistic.SLOPE), 0.05f),
                new WeightedExtractor<>(new TokenFeatures(backbone, Scope.SCENE, Statistic.MEAN), 0.02f),
                new WeightedExtractor<>(new TokenFeatures(backbone, Scope.SCENE, Statistic.SLOPE), 0.1f));
    }

    @Override
    public int getDimension() {
        return CHANNEL_COUNT * getBandCount();
    }

    @Override
    public CacheKey getCacheKey() {
        return CacheKey.of(TokenFeatures.class, backbone.getCacheKey(), scope, statistic);
    }

    @Override
    public float[][] extractFeatures(ChunkContext chunk, List<Tracklet> tracklets) {
        return tracklets.stream()
                .map(tracklet -> computeVector(
                        chunk.getShotTokens(backbone, tracklet.tube().first()),
                        tracklet.tube(),
                        chunk.getVideo().size()))
                .toArray(float[][]::new);
    }

    /** Returns the vector of {@code tube}, which is in the pixels of {@code frameSize}. */
    public float[] computeVector(TokenSequence tokens, Tube tube, Size frameSize) {
        int firstSample = tokens.findNearestSample(tube.first());
        int lastSample = tokens.findNearestSample(tube.last());
        double[][] bands = new double[getBandCount()][CHANNEL_COUNT];
        for (int sample = firstSample; sample <= lastSample; sample++) {
            double weight = statistic == Statistic.MEAN ? 1 : sample - (firstSample + lastSample) / 2.0;
            TokenGrid grid = tokens.grids().get(sample);
            if (scope == Scope.SCENE) {
                addToken(bands[0], weight, grid.classToken(), 0);
                continue;
            }
            Box box = tube.interpolateBox(tokens.frames().get(sample))
                    .clampToFrame(frameSize)
                    .scaled(
                            (double) grid.size().width() / frameSize.width(),
                            (double) grid.size().height() / frameSize.height());
            double bandHeight = box.height() / BAND_COUNT;
            for (int band = 0; band < BAND_COUNT; band++) {
                double top = box.y1() + band * bandHeight;
                addMeanToken(bands[band], weight, grid, new Box(box.x1(), top, box.x2(), top + bandHeight));
            }
        }
        float[] vector = new float[getDimension()];
        for (int band = 0; band < bands.length; band++) {
            double norm = Math.sqrt(bands.length * StatUtils.sumSq(bands[band]));
            for (int channel = 0; channel < CHANNEL_COUNT && norm > MIN_NORM; channel++) {
                vector[band * CHANNEL_COUNT + channel] = (float) (bands[band][channel] / norm);
            }
        }
        return vector;
    }

    private int getBandCount() {
        return scope == Scope.ACTOR ? BAND_COUNT : 1;
    }

    /** Weights each patch by its overlap with {@code region}, which is in units of patches. */
    private static void addMeanToken(double[] sum, double weight, TokenGrid grid, Box region) {
        for (int row = (int) region.y1();
                row < Math.min(region.y2(), grid.size().height());
                row++) {
            for (int column = (int) region.x1();
                    column < Math.min(region.x2(), grid.size().width());
                    column++) {
                double overlap = (Math.min(region.x2(), column + 1) - Math.max(region.x1(), column))
                        * (Math.min(region.y2(), row + 1) - Math.max(region.y1(), row));
                addToken(
                        sum,
                        weight * overlap / region.area(),
                        grid.patchTokens(),
                        row * grid.size().width() + column);
            }
        }
    }

    private static void addToken(double[] sum, double weight, byte[] tokens, int tokenIndex) {
        for (int channel = 0; channel < CHANNEL_COUNT; channel++) {
            sum[channel] += weight * tokens[tokenIndex * CHANNEL_COUNT + channel];
        }
    }
}
