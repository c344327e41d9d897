package org.fewclicks.detection;

import it.unimi.dsi.fastutil.floats.FloatArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.chunk.ChunkContext;
import org.fewclicks.features.AppearanceFeatures;
import org.fewclicks.features.FisherEncoder;
import org.fewclicks.features.FisherVectorFeatures;
import org.fewclicks.features.GeometryFeatures;
import org.fewclicks.features.TokenFeatures;
import org.fewclicks.features.TokenFeatures.Scope;
import org.fewclicks.features.TokenFeatures.Statistic;
import org.fewclicks.features.TubeFeatureExtractor;
import org.fewclicks.features.WeightedExtractor;
import org.fewclicks.geometry.Tracklet;
import org.fewclicks.kernel.BFloat16Vector;
import org.fewclicks.nn.pretrained.Backbone;

/** Concatenates the vectors of weighted {@link TubeFeatureExtractor}s into the classifier's input. */
record CompositeFeatureExtractor(List<WeightedExtractor<?>> extractors) {
    // The weights were chosen on training videos.
    private static final float ACTOR_MOTION_WEIGHT = 0.6f;
    private static final float CONTEXT_MOTION_WEIGHT = 0.2f;
    private static final float GEOMETRY_WEIGHT = 0.15f;
    private static final float APPEARANCE_WEIGHT = 0.2f;

    private static final int BAND_COUNT = 3;

    /** The detector's extractors, without the entry that {@code settings} ablates. Stored models rely on the order. */
    static CompositeFeatureExtractor of(
            DetectorSettings settings, FisherEncoder encoder, CacheKey encoderKey, Optional<Backbone> backbone) {
        List<FisherVectorFeatures.WeightedRegion> regions = new ArrayList<>();
        int bandCount = settings.isEnabled(Ablation.GRID) ? BAND_COUNT : 1;
        for (int band = 0; band < bandCount; band++) {
            regions.add(new FisherVectorFeatures.WeightedRegion(
                    new FisherVectorFeatures.Band(band, bandCount), ACTOR_MOTION_WEIGHT / bandCount));
        }
        if (settings.isEnabled(Ablation.CONTEXT)) {
            regions.add(new FisherVectorFeatures.WeightedRegion(
                    new FisherVectorFeatures.WholeFrame(), CONTEXT_MOTION_WEIGHT));
        }
        List<WeightedExtractor<?>> extractors = new ArrayList<>();
        if (settings.isEnabled(Ablation.MOTION)) {
            extractors.add(new WeightedExtractor<>(
                    new FisherVectorFeatures(encoder, encoderKey, regions, settings.isEnabled(Ablation.MIRROR)), 1));
        }
        if (settings.isEnabled(Ablation.GEOMETRY)) {
            extractors.add(new WeightedExtractor<>(new GeometryFeatures(), GEOMETRY_WEIGHT));
        }
        if (settings.isEnabled(Ablation.APPEARANCE)) {
            extractors.add(new WeightedExtractor<>(new AppearanceFeatures(), APPEARANCE_WEIGHT));
        }
        backbone.filter(_ -> settings.isEnabled(Ablation.TOKENS))
                .ifPresent(presentBackbone -> extractors.addAll(listTokenExtractors(settings, presentBackbone)));
        return new CompositeFeatureExtractor(extractors);
    }

    private static List<WeightedExtractor<TokenFeatures>> listTokenExtractors(
            DetectorSettings settings, Backbone backbone) {
        return TokenFeatures.listWeighted(backbone).stream()
                .filter(weighted ->
                        weighted.extractor().scope() == Scope.ACTOR || settings.isEnabled(Ablation.SCENE_TOKENS))
                .filter(weighted ->
                        weighted.extractor().statistic() == Statistic.MEAN || settings.isEnabled(Ablation.TOKEN_CHANGE))
                .toList();
    }

    CacheKey getCacheKey() {
        return CacheKey.of(extractors.stream()
                .map(weighted -> List.of(weighted.extractor().getCacheKey(), weighted.weight()))
                .toList());
    }

    int getDimension() {
        return extractors.stream()
                .mapToInt(weighted -> weighted.extractor().getDimension())
                .sum();
    }

    /** The number of weights of a linear classifier on these vectors, which includes their padding. */
    int getPaddedDimension() {
        return BFloat16Vector.of(new float[getDimension()]).size();
    }

    /** One vector per tracklet. Only the current batch of each extractor is in memory at full precision. */
    List<BFloat16Vector> extractFeatures(ChunkContext chunk, List<Tracklet> tracklets) {
        float[][][] batches = new float[extractors.size()][][];
        List<BFloat16Vector> vectors = new ArrayList<>();
        for (int i = 0; i < tracklets.size(); i++) {
            FloatArrayList vector = new FloatArrayList(getDimension());
            for (int j = 0; j < extractors.size(); j++) {
                TubeFeatureExtractor extractor = extractors.get(j).extractor();
                int batchSize = extractor.getMaxBatchSize();
                if (i % batchSize == 0) {
                    batches[j] = extractor.extractFeatures(
                            chunk, tracklets.subList(i, i + Math.min(batchSize, tracklets.size() - i)));
                }
                extractors.get(j).appendScaled(vector, batches[j][i % batchSize]);
            }
            vectors.add(BFloat16Vector.of(vector.toFloatArray()));
        }
        return List.copyOf(vectors);
    }
}
