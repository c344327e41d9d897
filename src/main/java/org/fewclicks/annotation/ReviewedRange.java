package org.fewclicks.annotation;

import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.fewclicks.geometry.FrameInterval;

/**
 * Frames in which a person has looked for actions, so that whatever is not labeled there is background.
 *
 * @param frames empty for the whole video
 * @param label the class that was looked for; empty for all classes
 */
public record ReviewedRange(String video, Optional<FrameInterval> frames, Optional<String> label, Status status) {
    public enum Status {
        /** Every instance in the range is labeled. */
        REVIEWED,
        /** The range contains no instance. */
        EMPTY
    }

    /** The sorted, disjoint intervals in which {@code ranges} of one video cover all of {@code labels}. */
    public static List<FrameInterval> findReviewedFrames(
            List<ReviewedRange> ranges, Collection<String> labels, int frameCount) {
        Map<Optional<String>, BitSet> framesByLabel = new HashMap<>();
        for (ReviewedRange range : ranges) {
            FrameInterval interval = range.frames.orElse(new FrameInterval(0, frameCount - 1));
            framesByLabel.computeIfAbsent(range.label, _ -> new BitSet()).set(interval.first(), interval.last() + 1);
        }
        BitSet frames = new BitSet();
        frames.set(0, labels.isEmpty() ? 0 : frameCount);
        for (Iterator<String> remaining = labels.iterator(); remaining.hasNext() && !frames.isEmpty(); ) {
            frames.and(framesByLabel.getOrDefault(Optional.of(remaining.next()), new BitSet()));
        }
        frames.or(framesByLabel.getOrDefault(Optional.empty(), new BitSet()).get(0, frameCount));
        return FrameInterval.findRuns(frames);
    }
}
