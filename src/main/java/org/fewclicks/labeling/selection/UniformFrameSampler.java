package org.fewclicks.labeling.selection;

import java.util.Collection;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/** Selects evenly spaced frames. Existing labels are fixed, so each replaces the nearest evenly spaced position. */
final class UniformFrameSampler {
    private UniformFrameSampler() {}

    static List<Integer> selectFrames(int frameCount, Collection<Integer> labeledFrames, int count) {
        int totalCount = labeledFrames.size() + count;
        NavigableSet<Integer> positions = new TreeSet<>();
        for (int i = 0; i < totalCount; i++) {
            positions.add((int) ((i + 0.5) * frameCount / totalCount));
        }
        for (int frame : labeledFrames) {
            Integer before = positions.floor(frame);
            Integer after = positions.ceiling(frame);
            positions.remove(after == null || (before != null && frame - before <= after - frame) ? before : after);
        }
        return List.copyOf(positions);
    }
}
