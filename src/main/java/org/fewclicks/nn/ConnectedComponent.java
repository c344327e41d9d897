package org.fewclicks.nn;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.fewclicks.geometry.Box;

/**
 * A 4-connected component of a thresholded heatmap.
 *
 * @param box as fractions of the frame size
 * @param score the probability-weighted mean probability of its cells
 * @param mass the sum of its probabilities, divided by the heatmap's cell count
 */
public record ConnectedComponent(Box box, double score, double mass) {
    /** The threshold, as a fraction of the heatmap's maximum, so that a low-confidence actor is still detected. */
    private static final double PEAK_FRACTION_THRESHOLD = 0.45;

    private static final int MAX_COMPONENT_COUNT = 6;

    /** The components with the most mass, in descending order. */
    public static List<ConnectedComponent> findComponents(Heatmap map) {
        double threshold = PEAK_FRACTION_THRESHOLD * map.findMax();
        boolean[] unvisited = new boolean[map.values().length];
        for (int cell = 0; cell < unvisited.length; cell++) {
            unvisited[cell] = map.values()[cell] > threshold;
        }
        List<ConnectedComponent> components = new ArrayList<>();
        int[] cells = new int[unvisited.length];
        for (int cell = 0; cell < unvisited.length; cell++) {
            if (unvisited[cell]) {
                components.add(of(map, cells, floodFill(cell, map.size().width(), unvisited, cells)));
            }
        }
        components.sort(Comparator.comparingDouble(ConnectedComponent::mass).reversed());
        return components.subList(0, Math.min(MAX_COMPONENT_COUNT, components.size()));
    }

    /**
     * Visits the cells connected to {@code seedCell}, writes their indices to {@code cells}, and returns their count.
     */
    private static int floodFill(int seedCell, int width, boolean[] unvisited, int[] cells) {
        int count = 0;
        cells[count++] = seedCell;
        unvisited[seedCell] = false;
        for (int next = 0; next < count; next++) {
            int cell = cells[next];
            int column = cell % width;
            for (int neighbor : new int[] {
                column > 0 ? cell - 1 : -1, column < width - 1 ? cell + 1 : -1, cell - width, cell + width
            }) {
                if (neighbor >= 0 && neighbor < unvisited.length && unvisited[neighbor]) {
                    unvisited[neighbor] = false;
                    cells[count++] = neighbor;
                }
            }
        }
        return count;
    }

    /** The box has the mean and variance of the cells, which gives sub-cell precision. */
    private static ConnectedComponent of(Heatmap map, int[] cells, int count) {
        int width = map.size().width();
        int height = map.size().height();
        Moments xMoments = new Moments();
        Moments yMoments = new Moments();
        double squares = 0;
        for (int i = 0; i < count; i++) {
            double probability = map.values()[cells[i]];
            xMoments.add(cells[i] % width, probability);
            yMoments.add(cells[i] / width, probability);
            squares += probability * probability;
        }
        Box box = new Box(
                xMoments.computeEdge(-1, width),
                yMoments.computeEdge(-1, height),
                xMoments.computeEdge(1, width),
                yMoments.computeEdge(1, height));
        return new ConnectedComponent(box, squares / xMoments.mass, xMoments.mass / (width * height));
    }

    private static final class Moments {
        private double mass;
        private double sum;
        private double squares;

        void add(int cell, double weight) {
            mass += weight;
            sum += weight * cell;
            squares += weight * cell * cell;
        }

        /** A run of n equal cells has a variance of (n² − 1) / 12. */
        double computeEdge(int side, int cellCount) {
            double mean = sum / mass;
            double length = Math.sqrt(12 * (squares / mass - mean * mean) + 1);
            return Math.clamp((mean + 0.5 + side * length / 2) / cellCount, 0, 1);
        }
    }
}
