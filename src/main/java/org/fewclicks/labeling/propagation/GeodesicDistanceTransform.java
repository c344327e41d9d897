package org.fewclicks.labeling.propagation;

/**
 * Approximate shortest paths on a 4-connected grid, by raster scans. Each sweep finds paths with one more reversal of
 * direction.
 */
final class GeodesicDistanceTransform {
    private static final int SWEEP_COUNT = 2;

    private GeodesicDistanceTransform() {}

    /**
     * Relaxes {@code distances} in place. All arrays are row-major.
     *
     * @param xCosts the cost of the edge from each node to its neighbor at x + 1
     * @param yCosts the cost of the edge from each node to its neighbor at y + 1
     */
    static void apply(double[] distances, int width, double[] xCosts, double[] yCosts) {
        for (int sweep = 0; sweep < SWEEP_COUNT; sweep++) {
            for (int i = 0; i < distances.length; i++) {
                if (i % width > 0) {
                    distances[i] = Math.min(distances[i], distances[i - 1] + xCosts[i - 1]);
                }
                if (i >= width) {
                    distances[i] = Math.min(distances[i], distances[i - width] + yCosts[i - width]);
                }
            }
            for (int i = distances.length - 1; i >= 0; i--) {
                if (i % width + 1 < width) {
                    distances[i] = Math.min(distances[i], distances[i + 1] + xCosts[i]);
                }
                if (i + width < distances.length) {
                    distances[i] = Math.min(distances[i], distances[i + width] + yCosts[i]);
                }
            }
        }
    }
}
