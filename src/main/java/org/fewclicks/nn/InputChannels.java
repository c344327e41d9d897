package org.fewclicks.nn;

/**
 * The depth of the segmentation network's input.
 *
 * @param pixelCount the number of channels of each pixel
 * @param tokenCount the number of channels of each patch; 0 without a backbone
 */
public record InputChannels(int pixelCount, int tokenCount) {
    /** The output of {@link InputPreprocessor} alone. */
    public static final InputChannels PIXELS_ONLY = new InputChannels(InputPreprocessor.CHANNEL_COUNT, 0);

    public boolean hasTokens() {
        return tokenCount > 0;
    }
}
