package org.fewclicks.labeling;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import org.fewclicks.nn.InstanceRegion;

/**
 * Interpolates regions between labeled frames. Box corners are interpolated linearly; a mask moves with its box and is
 * cross-faded into the next mask. Frames before the first and after the last label repeat that label.
 *
 * <p>Rana and Rawat (2022) assume that each tube's temporal extent is known. Here it is not annotated, so an instance
 * that appears on only one of two adjacent labeled frames extends to the midpoint between them.
 */
public final class RegionInterpolator {
    private RegionInterpolator() {}

    /** Returns the regions on {@code frame}. {@code keyframes} must not be empty. */
    public static List<InstanceRegion> interpolate(int frame, NavigableMap<Integer, List<InstanceRegion>> keyframes) {
        Map.Entry<Integer, List<InstanceRegion>> before = keyframes.floorEntry(frame);
        Map.Entry<Integer, List<InstanceRegion>> after = keyframes.ceilingEntry(frame);
        if (before == null) {
            return keyframes.firstEntry().getValue();
        }
        if (after == null || before.getKey() == frame) {
            return before.getValue();
        }
        double fraction = (double) (frame - before.getKey()) / (after.getKey() - before.getKey());
        List<InstanceRegion> regions = new ArrayList<>();
        for (InstanceRegion nearest : fraction <= 0.5 ? before.getValue() : after.getValue()) {
            InstanceRegion from = findSameTrack(nearest, before.getValue()).orElse(nearest);
            InstanceRegion to = findSameTrack(nearest, after.getValue()).orElse(nearest);
            regions.add(from.interpolate(to, fraction));
        }
        return regions;
    }

    private static Optional<InstanceRegion> findSameTrack(InstanceRegion region, List<InstanceRegion> candidates) {
        return candidates.stream()
                .filter(candidate -> candidate.track().equals(region.track()))
                .findFirst();
    }
}
