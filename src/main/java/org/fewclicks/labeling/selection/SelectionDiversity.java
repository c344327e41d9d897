package org.fewclicks.labeling.selection;

import java.util.NavigableSet;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.fewclicks.labeling.LabeledFramePool;
import org.fewclicks.labeling.TemporalProximity;

/** Diversity measures of a set of labeled frames. */
public final class SelectionDiversity {
    private SelectionDiversity() {}

    /** Returns the mean proximity term D of the labeled frames, each relative to the other labels of its video. */
    public static double computeMeanProximityTerm(LabeledFramePool labels, double sigma) {
        double sum = 0;
        for (int videoIndex = 0; videoIndex < labels.getVideoCount(); videoIndex++) {
            NavigableSet<Integer> frames = labels.getLabels(videoIndex).navigableKeySet();
            for (int frame : frames) {
                sum += 1
                        - Stream.of(frames.lower(frame), frames.higher(frame))
                                .filter(Objects::nonNull)
                                .mapToDouble(neighbor -> TemporalProximity.computeGaussian(frame - neighbor, sigma))
                                .max()
                                .orElse(0);
            }
        }
        return sum / labels.getLabeledFrameCount();
    }

    /** Returns the fraction of videos that have at least one labeled frame. */
    public static double computeVideoCoverage(LabeledFramePool labels) {
        return IntStream.range(0, labels.getVideoCount())
                .mapToDouble(videoIndex -> labels.getLabels(videoIndex).isEmpty() ? 0 : 1)
                .average()
                .orElse(0);
    }
}
