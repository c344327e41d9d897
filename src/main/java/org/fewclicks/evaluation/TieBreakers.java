package org.fewclicks.evaluation;

import java.util.Comparator;
import org.fewclicks.annotation.Detection;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Tube;

/** Comparators that break ties by geometry alone, so that neither the order of rows nor a track's name can change a score. */
final class TieBreakers {
    static final Comparator<Box> BOXES = Comparator.comparingDouble(Box::x1)
            .thenComparingDouble(Box::y1)
            .thenComparingDouble(Box::x2)
            .thenComparingDouble(Box::y2);

    static final Comparator<Tube> TUBES = (a, b) -> {
        int order = 0;
        for (int i = 0; order == 0 && i < Math.min(a.length(), b.length()); i++) {
            order = a.frame(i) != b.frame(i)
                    ? Integer.compare(a.frame(i), b.frame(i))
                    : BOXES.compare(a.box(i), b.box(i));
        }
        return order != 0 ? order : Integer.compare(a.length(), b.length());
    };

    static final Comparator<Detection> BY_DESCENDING_SCORE = Comparator.<Detection>comparingDouble(
                    detection -> 0 - detection.score())
            .thenComparing(detection -> detection.instance().tube(), TUBES);

    private TieBreakers() {}
}
