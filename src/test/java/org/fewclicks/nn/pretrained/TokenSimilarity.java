package org.fewclicks.nn.pretrained;

import java.util.stream.IntStream;
import org.apache.commons.math3.linear.ArrayRealVector;

/** Compares the tokens of {@link Precision#INT8} with exact ones. */
final class TokenSimilarity {
    static final double MIN_INT8_COSINE = 0.97;

    private TokenSimilarity() {}

    static double computeCosine(float[] actual, double[] expected) {
        return new ArrayRealVector(IntStream.range(0, actual.length)
                        .mapToDouble(i -> actual[i])
                        .toArray())
                .cosine(new ArrayRealVector(expected));
    }
}
