package org.fewclicks.detection;

import it.unimi.dsi.fastutil.floats.FloatArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.chunk.ChunkContext;
import org.fewclicks.features.GeometryFeatures;
import org.fewclicks.features.MotionHistogramFeatures;
import org.fewclicks.features.TokenFeatures;
import org.fewclicks.features.TubeFeatureExtractor;
import org.fewclicks.geometry.Tracklet;
import org.fewclicks.kernel.VectorOps;
import org.fewclicks.nn.pretrained.Backbone;
import org.fewclicks.nn.pretrained.TokenGrid;
import org.fewclicks.temporal.ExtentModel;
import org.fewclicks.temporal.Moment;
import org.fewclicks.temporal.MomentSequence;

/** Extracts the {@link Moment}s from which the start and the end of an action are found. */
final class MomentExtractor {
    // The scales of the parts of a moment, beside 1 for each kind of token. They were chosen on training videos.
    private static final float MOTION_SCALE = 0.6f;
    private static final float GEOMETRY_SCALE = 0.3f;

    private final TubeFeatureExtractor motionExtractor = new MotionHistogramFeatures();
    private final TubeFeatureExtractor geometryExtractor = new GeometryFeatures();
    private final List<TubeFeatureExtractor> tokenExtractors;

    MomentExtractor(DetectorSettings settings, Optional<Backbone> backbone) {
        tokenExtractors = backbone.filter(_ -> settings.isEnabled(Ablation.TOKENS)).stream()
                .flatMap(present -> Stream.of(TokenFeatures.Scope.values())
                        .<TubeFeatureExtractor>map(
                                scope -> new TokenFeatures(present, scope, TokenFeatures.Statistic.MEAN)))
                .toList();
    }

    /** The number of weights of an {@link ExtentModel} that uses them. */
    int countWeights() {
        return MomentSequence.countWeights(
                motionExtractor.getDimension(),
                geometryExtractor.getDimension() + tokenExtractors.size() * TokenGrid.CHANNEL_COUNT);
    }

    CacheKey getCacheKey() {
        return CacheKey.of(
                MomentExtractor.class,
                tokenExtractors.stream().map(TubeFeatureExtractor::getCacheKey).toList());
    }

    /** Their frames are those of the source video. */
    List<Moment> extractMoments(ChunkContext context, ChunkTracklet part) {
        List<Integer> frames = part.listMomentFrames();
        List<Tracklet> slices = part.listMomentSlices();
        float[][] motion = motionExtractor.extractFeatures(context, slices);
        float[][] geometry = geometryExtractor.extractFeatures(context, slices);
        List<float[][]> tokens = tokenExtractors.stream()
                .map(extractor -> extractor.extractFeatures(context, slices))
                .toList();
        return IntStream.range(0, slices.size())
                .mapToObj(i -> {
                    FloatArrayList appearance = new FloatArrayList(scaleVector(geometry[i], GEOMETRY_SCALE));
                    tokens.forEach(vectors -> appearance.addElements(appearance.size(), mergeBands(vectors[i])));
                    return new Moment(
                            part.chunk().toVideoFrame(frames.get(i)),
                            scaleVector(motion[i], MOTION_SCALE),
                            appearance.toFloatArray());
                })
                .toList();
    }

    /** Separate bands find the labeled moments no better than their sum, which is a third of the size. */
    private static float[] mergeBands(float[] bands) {
        float[] sum = new float[TokenGrid.CHANNEL_COUNT];
        for (int offset = 0; offset < bands.length; offset += sum.length) {
            VectorOps.add(sum, 0, bands, offset, sum.length);
        }
        return scaleVector(sum, (float) Math.sqrt((double) sum.length / bands.length));
    }

    private static float[] scaleVector(float[] vector, float factor) {
        float[] scaled = new float[vector.length];
        VectorOps.addScaled(scaled, factor, vector);
        return scaled;
    }
}
