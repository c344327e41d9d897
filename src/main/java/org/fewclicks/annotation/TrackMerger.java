package org.fewclicks.annotation;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.fewclicks.base.BadInputException;

/** Joins the boxes, points and time ranges that have the same video, label and track id into one track. */
public final class TrackMerger {
    private record TrackKey(String video, String label, String id) {}

    private TrackMerger() {}

    /**
     * Keeps the order of first appearance.
     *
     * @throws BadInputException if two parts of a track both have boxes, or both have points
     */
    public static List<AnnotatedTrack> merge(List<AnnotatedTrack> parts) {
        Map<TrackKey, List<AnnotatedTrack>> partsByTrack = new LinkedHashMap<>();
        parts.forEach(part -> partsByTrack
                .computeIfAbsent(new TrackKey(part.video(), part.label(), part.id()), _ -> new ArrayList<>(1))
                .add(part));
        return partsByTrack.values().stream().map(TrackMerger::mergeParts).toList();
    }

    /** A track may have a part for each of thousands of time ranges, so these are sorted only once. */
    private static AnnotatedTrack mergeParts(List<AnnotatedTrack> parts) {
        if (parts.size() == 1) {
            return parts.getFirst();
        }
        return parts.stream()
                .reduce(TrackMerger::mergeWithoutExtent)
                .orElseThrow()
                .withExtent(
                        parts.stream().flatMap(part -> part.extent().stream()).toList());
    }

    private static AnnotatedTrack mergeWithoutExtent(AnnotatedTrack first, AnnotatedTrack second) {
        boolean duplicateBoxes = first.boxes().isPresent() && second.boxes().isPresent();
        if (duplicateBoxes || (!first.points().isEmpty() && !second.points().isEmpty())) {
            throw new BadInputException("the " + (duplicateBoxes ? "boxes" : "points") + " of " + first.describe()
                    + " are given twice: in two files, or under two spellings of its name");
        }
        return new AnnotatedTrack(
                first.video(),
                first.label(),
                first.id(),
                first.boxes().or(second::boxes),
                first.points().isEmpty() ? second.points() : first.points(),
                List.of(),
                first.actor().or(second::actor));
    }
}
