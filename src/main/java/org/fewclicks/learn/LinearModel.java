package org.fewclicks.learn;

import org.fewclicks.cache.Codec;
import org.fewclicks.kernel.BFloat16Vector;

/** A linear model (w, b). */
@SuppressWarnings("ArrayRecordComponent")
public record LinearModel(float[] weights, double bias) {
    public static final Codec<LinearModel> CODEC = new Codec<>(
            (out, model) -> out.putFloats(model.weights).putDouble(model.bias),
            in -> new LinearModel(in.getFloats(), in.getDouble()));

    public double score(BFloat16Vector vector) {
        return vector.dot(weights) + bias;
    }
}
