package org.fewclicks.api.workspace;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.AnnotationSet;

/**
 * The difference between two states of the labels. It can be applied to a later state, as long as that still has what
 * it removes, which lets each client undo its own edits among those of others.
 */
record LabelDiff(AnnotationSet removed, AnnotationSet added) {
    static LabelDiff of(AnnotationSet before, AnnotationSet after) {
        return new LabelDiff(subtract(before, after), subtract(after, before));
    }

    LabelDiff invert() {
        return new LabelDiff(added, removed);
    }

    boolean isEmpty() {
        return Stream.of(removed, added)
                .allMatch(part -> part.isEmpty() && part.classes().isEmpty());
    }

    /** @throws EditConflictException if {@code current} lacks something that this removes */
    AnnotationSet applyTo(AnnotationSet current) {
        if (!subtract(removed, current).isEmpty()) {
            throw new EditConflictException(
                    "the label has since been changed in another tab or program, so it is left as it is");
        }
        // A renamed class keeps its index, and so its key.
        List<String> classes = new ArrayList<>(current.classes());
        if (removed.classes().size() == 1 && added.classes().size() == 1) {
            Collections.replaceAll(
                    classes, removed.classes().getFirst(), added.classes().getFirst());
        }
        AnnotationSet result = subtract(current.withClasses(classes), removed);
        AnnotationSet missing = subtract(added, result);
        return result.concat(missing.withTracks(assignUnusedIds(missing.tracks(), result.tracks()))
                .withRejections(assignUnusedIds(missing.rejections(), result.rejections())));
    }

    /** An entry that was changed is both removed and added, and counts once. */
    int countChanges() {
        return Math.max(countEntries(removed), countEntries(added));
    }

    static int countEntries(AnnotationSet annotations) {
        return annotations.tracks().size()
                + annotations.rejections().size()
                + annotations.reviewedRanges().size();
    }

    private static List<AnnotatedTrack> assignUnusedIds(List<AnnotatedTrack> tracks, List<AnnotatedTrack> others) {
        List<AnnotatedTrack> all = new ArrayList<>(others);
        tracks.forEach(track -> all.add(LabelEditor.withUnusedId(track, all)));
        return List.copyOf(all.subList(others.size(), all.size()));
    }

    private static AnnotationSet subtract(AnnotationSet first, AnnotationSet second) {
        return first.withTracks(subtract(first.tracks(), second.tracks()))
                .withDetections(second.detections().isEmpty() ? first.detections() : List.of())
                .withRejections(subtract(first.rejections(), second.rejections()))
                .withReviewedRanges(subtract(first.reviewedRanges(), second.reviewedRanges()))
                .withClasses(subtract(first.classes(), second.classes()));
    }

    private static <T> List<T> subtract(List<T> first, List<T> second) {
        Set<T> excluded = new HashSet<>(second);
        return first.stream().filter(entry -> !excluded.contains(entry)).toList();
    }
}
