package org.fewclicks.labeling.propagation;

/** Foreground and background color histograms, with 3 bits per RGB channel. */
final class ColorModel {
    private static final int BIN_COUNT = 512;

    /** Additive smoothing per bin, in points, so that an unseen color has probability 0.5. */
    private static final double PSEUDO_COUNT = 0.5;

    private final float[] foregroundHistogram = new float[BIN_COUNT];
    private final float[] backgroundHistogram = new float[BIN_COUNT];

    ColorModel(int[] colors, float[] foregroundWeights) {
        for (int i = 0; i < colors.length; i++) {
            foregroundHistogram[toBinIndex(colors[i])] += foregroundWeights[i];
            backgroundHistogram[toBinIndex(colors[i])] += 1 - foregroundWeights[i];
        }
    }

    /** Returns the probability, in (0, 1), that a point of {@code color} (0xRRGGBB) is foreground. */
    double getForegroundProbability(int color) {
        double odds = (foregroundHistogram[toBinIndex(color)] + PSEUDO_COUNT)
                / (backgroundHistogram[toBinIndex(color)] + PSEUDO_COUNT);
        return odds * odds / (1 + odds * odds);
    }

    private static int toBinIndex(int color) {
        return (color >> 15 & 0700) | (color >> 10 & 070) | (color >> 5 & 07);
    }
}
