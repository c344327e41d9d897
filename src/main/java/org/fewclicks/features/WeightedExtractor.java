package org.fewclicks.features;

import it.unimi.dsi.fastutil.floats.FloatArrayList;
import org.fewclicks.kernel.VectorOps;

/**
 * One part of a classifier's input.
 *
 * @param weight multiplies the squared norm of the extractor's vectors
 */
public record WeightedExtractor<T extends TubeFeatureExtractor>(T extractor, float weight) {
    /** Scales {@code features}, a vector of the extractor, and appends it to {@code input}. */
    public void appendScaled(FloatArrayList input, float[] features) {
        float[] scaled = new float[features.length];
        VectorOps.addScaled(scaled, (float) Math.sqrt(weight), features);
        input.addElements(input.size(), scaled);
    }
}
