package org.fewclicks.evaluation;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.doubles.DoubleOpenHashSet;
import java.util.Arrays;
import java.util.List;

/**
 * One class's ROC curve up to a false-positive rate of 0.6, and the area under it (Lan, Wang and Mori,
 * ICCV 2011). The sampling follows Gkioxari and Malik, CVPR 2015, on which published values depend.
 */
final class Roc {
    private static final double MAX_FALSE_POSITIVE_RATE = 0.6;

    private final double truthCount;
    private final DoubleArrayList rates = new DoubleArrayList();
    private final DoubleArrayList recalls = new DoubleArrayList();

    private Roc(Ranking ranking, int thresholdIndex, int[] counts) {
        truthCount = (double) ranking.countTruths(counts);
        long totalHits = 0;
        long totalMisses = 0;
        for (Ranking.Ties ties = ranking.iterateTies(thresholdIndex, counts); ties.next(); ) {
            totalHits += ties.hits;
            totalMisses += ties.misses;
        }
        if (totalMisses > 0) {
            addCurvePoints(ranking.iterateTies(thresholdIndex, counts), (double) totalMisses);
        } else if (totalHits > 0) {
            // Without a miss the rate is 0/0; the recall is constant over all rates.
            addPoint(0, totalHits / truthCount);
            addPoint(MAX_FALSE_POSITIVE_RATE, totalHits / truthCount);
        }
    }

    /** Right-hand rectangles under each class's curve, on the union of all rates; NaN for a class without truth. */
    static double[] computeAreas(List<Ranking> classes, int thresholdIndex, int[] counts) {
        List<Roc> curves = classes.stream()
                .map(ranking -> new Roc(ranking, thresholdIndex, counts))
                .toList();
        DoubleOpenHashSet union = new DoubleOpenHashSet();
        curves.stream().filter(curve -> curve.truthCount > 0).forEach(curve -> union.addAll(curve.rates));
        double[] grid = union.toDoubleArray();
        Arrays.sort(grid);
        return curves.stream()
                .mapToDouble(curve -> curve.truthCount > 0 ? curve.computeArea(grid) : Double.NaN)
                .toArray();
    }

    /** Adds a point after each detection. The hits of a tie are spread evenly among its misses. */
    private void addCurvePoints(Ranking.Ties ties, double totalMisses) {
        long hits = 0;
        long misses = 0;
        while (misses / totalMisses <= MAX_FALSE_POSITIVE_RATE && ties.next()) {
            long tieHits = 0;
            long tieMisses = 0;
            while (tieHits + tieMisses < ties.hits + ties.misses) {
                if (tieMisses == ties.misses || (2 * tieHits + 1) * ties.misses < (2 * tieMisses + 1) * ties.hits) {
                    tieHits++;
                } else {
                    tieMisses++;
                }
                addPoint((misses + tieMisses) / totalMisses, (hits + tieHits) / truthCount);
            }
            hits += tieHits;
            misses += tieMisses;
        }
    }

    private void addPoint(double rate, double recall) {
        if (rate <= MAX_FALSE_POSITIVE_RATE) {
            rates.add(rate);
            recalls.add(recall);
        }
    }

    /** At a rate, the curve gives its first nearest point, or the point after that if the nearest lies below the rate. */
    private double computeArea(double[] grid) {
        int size = rates.size();
        double area = 0;
        double previousRate = 0;
        int nearest = 0;
        int scanned = 0;
        for (int i = 0; size > 0 && i < grid.length; i++) {
            double rate = grid[i];
            for (; scanned < size; scanned++) {
                double other = rates.getDouble(scanned);
                if (Math.abs(other - rate) < Math.abs(rates.getDouble(nearest) - rate)) {
                    nearest = scanned;
                } else if (other > rates.getDouble(nearest)) {
                    break;
                }
            }
            int point = rates.getDouble(nearest) < rate ? Math.min(nearest + 1, size - 1) : nearest;
            area += (rate - previousRate) * recalls.getDouble(point);
            previousRate = rate;
        }
        return area;
    }
}
