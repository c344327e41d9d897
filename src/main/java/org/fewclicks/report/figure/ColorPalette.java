package org.fewclicks.report.figure;

import java.awt.Color;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.knowm.xchart.style.markers.Marker;

/**
 * The color-blind-safe colors of one figure: those of Okabe and Ito, then some of Paul Tol's. Each method has a reserved color and marker, which it gets unless another series of the figure already has them.
 */
final class ColorPalette {
    static final Color PRIOR_BASELINE = new Color(0x808080);

    private record Slot(int rgb, String methods) {}

    private static final List<Slot> SLOTS = List.of(
            new Slot(0x0072B2, "box equidistant interpolation correct errors-correct uncertainty"),
            new Slot(0xD55E00, "point paper masking confusion errors-confusion"),
            new Slot(0x009E73, "ours pseudo-point motion"),
            new Slot(0xE69F00, "video-label random training-points background-own errors-background-own proximity"),
            new Slot(0xCC79A7, "apu mgw self-supervision background-other errors-background-other"),
            new Slot(0x56B4E9, "best-proposal proposal g-star center localization errors-localization"),
            new Slot(0x332288, "ours-persons person"),
            new Slot(0x999933, "a-star extent"),
            new Slot(0x882255, "whole-videos"),
            new Slot(0x000000, "truth"));

    private final Map<List<String>, Integer> slots = new HashMap<>();

    /** @param series the key of each series in the figure, such as {@code [point, 10]} */
    ColorPalette(Collection<List<String>> series) {
        List<List<String>> unassigned = new ArrayList<>();
        series.stream().distinct().sorted(Comparator.comparingInt(List::size)).forEach(seriesKey -> {
            OptionalInt reservedSlot = findFreeReservedSlot(seriesKey);
            if (reservedSlot.isPresent()) {
                slots.put(seriesKey, reservedSlot.getAsInt());
            } else {
                unassigned.add(seriesKey);
            }
        });
        int nextSlot = 0;
        for (List<String> seriesKey : unassigned) {
            while (nextSlot < SLOTS.size() && slots.containsValue(nextSlot)) {
                nextSlot++;
            }
            slots.put(seriesKey, nextSlot++);
        }
    }

    Color getColor(List<String> seriesKey) {
        return new Color(
                SLOTS.get(slots.getOrDefault(seriesKey, 0) % SLOTS.size()).rgb());
    }

    Marker getMarker(List<String> seriesKey) {
        // Each pass through the colors shifts the markers, so that no two series share both.
        int slot = slots.getOrDefault(seriesKey, 0);
        return SeriesMarker.ALL.get((slot + slot / SLOTS.size()) % SeriesMarker.ALL.size());
    }

    private OptionalInt findFreeReservedSlot(List<String> seriesKey) {
        return IntStream.range(0, SLOTS.size())
                .filter(slot -> !slots.containsValue(slot))
                .filter(slot -> !Collections.disjoint(
                        seriesKey, List.of(SLOTS.get(slot).methods().split(" "))))
                .findFirst();
    }
}
