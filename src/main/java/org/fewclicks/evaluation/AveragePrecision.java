package org.fewclicks.evaluation;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;

/**
 * The area under a precision-recall curve. Among tied scores the misses rank first, so a tie scores at most the precision at its end.
 */
public enum AveragePrecision {
    /** PASCAL VOC from 2010: at each hit, the maximum precision at that recall or above. */
    VOC {
        @Override
        double computeUnnormalizedArea(Ranking.Ties ties) {
            DoubleArrayList hitsAndPrecision = new DoubleArrayList();
            double hits = 0;
            double detectionCount = 0;
            while (ties.next()) {
                hits += ties.hits;
                detectionCount += ties.hits + ties.misses;
                if (ties.hits > 0) {
                    hitsAndPrecision.add((double) ties.hits);
                    hitsAndPrecision.add(hits / detectionCount);
                }
            }
            double sum = 0;
            double maxPrecision = 0;
            while (!hitsAndPrecision.isEmpty()) {
                maxPrecision = Math.max(maxPrecision, hitsAndPrecision.popDouble());
                sum += maxPrecision * hitsAndPrecision.popDouble();
            }
            return sum;
        }
    },

    /** At each hit, the mean of the precisions before and after it. The curve starts at precision 1. */
    TRAPEZOID {
        @Override
        double computeUnnormalizedArea(Ranking.Ties ties) {
            double sum = 0;
            double hits = 0;
            double detectionCount = 0;
            while (ties.next()) {
                detectionCount += ties.misses;
                for (long i = 0; i < ties.hits; i++) {
                    double previousPrecision = detectionCount == 0 ? 1 : hits / detectionCount;
                    hits++;
                    detectionCount++;
                    sum += (previousPrecision + hits / detectionCount) / 2;
                }
            }
            return sum;
        }
    };

    /** Returns the area under the curve multiplied by the ground-truth count. */
    abstract double computeUnnormalizedArea(Ranking.Ties ties);
}
