package org.fewclicks.study.activelabeling;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.fewclicks.geometry.Mask;
import org.fewclicks.nn.Heatmap;
import org.fewclicks.nn.VosObject;

/** Thresholds per-object heatmaps into masks. A cell goes only to the object with the highest probability. */
public final class MaskDecoder {
    private static final double THRESHOLD = 0.5;

    private MaskDecoder() {}

    /**
     * Returns each object's masks by frame index.
     *
     * @param heatmaps for each object, one heatmap per entry of {@link VosObject#frames()}
     */
    public static List<NavigableMap<Integer, Mask>> decode(List<VosObject> objects, List<List<Heatmap>> heatmaps) {
        List<NavigableMap<Integer, Mask>> masksByObject = new ArrayList<>();
        for (int objectIndex = 0; objectIndex < objects.size(); objectIndex++) {
            VosObject target = objects.get(objectIndex);
            NavigableMap<Integer, Mask> masks = new TreeMap<>();
            for (int i = 0; i < target.frames().size(); i++) {
                int frame = target.frames().get(i);
                Heatmap heatmap = heatmaps.get(objectIndex).get(i);
                for (int otherIndex = 0; otherIndex < objects.size(); otherIndex++) {
                    int position =
                            Collections.binarySearch(objects.get(otherIndex).frames(), frame);
                    heatmap = otherIndex == objectIndex || position < 0
                            ? heatmap
                            : suppressWhereLower(
                                    heatmap, heatmaps.get(otherIndex).get(position));
                }
                masks.put(frame, heatmap.toMask(THRESHOLD, target.video().size()));
            }
            masksByObject.add(masks);
        }
        return masksByObject;
    }

    private static Heatmap suppressWhereLower(Heatmap heatmap, Heatmap competitor) {
        float[] values = heatmap.values().clone();
        for (int cell = 0; cell < values.length; cell++) {
            values[cell] = competitor.values()[cell] > Math.max(THRESHOLD, values[cell]) ? 0 : values[cell];
        }
        return new Heatmap(heatmap.size(), values);
    }
}
