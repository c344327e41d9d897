package org.fewclicks.geometry;

import java.util.BitSet;

/** Approximates a tube by linear interpolation between few of its boxes (Douglas and Peucker 1973). */
public final class TubeSimplifier {
    private TubeSimplifier() {}

    /**
     * Returns a piecewise linear tube on the same frames.
     *
     * @param tube has a box on every frame from its first to its last
     * @param minIou what every box of the result reaches with the original
     */
    public static Tube simplify(Tube tube, double minIou) {
        BitSet keyframes = new BitSet();
        keyframes.set(tube.length() - 1);
        Tube.Builder sparse = new Tube.Builder().add(tube.first(), tube.box(0));
        for (int from = 0; from < tube.length() - 1; ) {
            int to = keyframes.nextSetBit(from + 1);
            int worstIndex = to;
            double worstIou = minIou;
            for (int i = from + 1; i < to; i++) {
                double iou = tube.box(from)
                        .towards(tube.box(to), (double) (i - from) / (to - from))
                        .iou(tube.box(i));
                if (iou < worstIou) {
                    worstIndex = i;
                    worstIou = iou;
                }
            }
            keyframes.set(worstIndex);
            if (worstIndex == to) {
                sparse.add(tube.frame(to), tube.box(to));
                from = to;
            }
        }
        return sparse.build().interpolate(tube.first(), tube.last());
    }
}
