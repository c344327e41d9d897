package org.fewclicks.nn.pretrained;

import org.fewclicks.cache.CacheKey;
import org.fewclicks.geometry.Size;
import org.fewclicks.video.Frame;

/** A frozen network that maps a frame to a grid of tokens. Implementations are thread-safe. */
public interface Backbone {
    /** Covers the implementation's class and its weights. */
    CacheKey getCacheKey();

    /** The side of the square of pixels that a token describes. */
    int getPatchSide();

    /** Returns the size to which frames of {@code videoSize} must be scaled. */
    Size computeInputSize(Size videoSize);

    /** Returns the tokens of a frame whose sides are multiples of {@link #getPatchSide}. */
    TokenGrid computeTokens(Frame frame);
}
