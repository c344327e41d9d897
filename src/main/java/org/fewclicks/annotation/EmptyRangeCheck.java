package org.fewclicks.annotation;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.fewclicks.base.BadInputException;
import org.fewclicks.geometry.FrameInterval;

/** Rejects a track that has a label or a time range in frames that are marked as empty. */
final class EmptyRangeCheck {
    /** @param label empty for all classes */
    private record Scope(String video, Optional<String> label) {}

    /** By first frame, without those that end no later than an earlier one. So the last frames ascend too. */
    private final Map<Scope, NavigableMap<Integer, ReviewedRange>> rangesByScope = new HashMap<>();

    EmptyRangeCheck(List<ReviewedRange> ranges) {
        ranges.stream()
                .filter(range -> range.status() == ReviewedRange.Status.EMPTY)
                .sorted(Comparator.comparingInt(range -> getFrames(range).first()))
                .forEachOrdered(this::addRange);
    }

    void checkTrack(AnnotatedTrack track) {
        for (Optional<String> label : List.of(Optional.<String>empty(), Optional.of(track.label()))) {
            NavigableMap<Integer, ReviewedRange> ranges = rangesByScope.get(new Scope(track.video(), label));
            if (ranges != null) {
                track.extent().forEach(frames -> checkFrames(track, frames, ranges));
                track.getLabeledFrames().forEach(frame -> checkFrames(track, new FrameInterval(frame, frame), ranges));
            }
        }
    }

    private void addRange(ReviewedRange range) {
        NavigableMap<Integer, ReviewedRange> ranges =
                rangesByScope.computeIfAbsent(new Scope(range.video(), range.label()), _ -> new TreeMap<>());
        FrameInterval frames = getFrames(range);
        if (ranges.isEmpty() || getFrames(ranges.lastEntry().getValue()).last() < frames.last()) {
            ranges.put(frames.first(), range);
        }
    }

    private static void checkFrames(
            AnnotatedTrack track, FrameInterval frames, NavigableMap<Integer, ReviewedRange> ranges) {
        Map.Entry<Integer, ReviewedRange> nearest = ranges.floorEntry(frames.last());
        if (nearest != null && getFrames(nearest.getValue()).overlaps(frames)) {
            throw new BadInputException(track.describe() + " lies in "
                    + nearest.getValue()
                            .frames()
                            .map(empty -> "frames " + empty + ", which are")
                            .orElse("a video that is")
                    + " marked as empty");
        }
    }

    private static FrameInterval getFrames(ReviewedRange range) {
        return range.frames().orElse(new FrameInterval(0, AnnotationSetValidator.MAX_FRAME));
    }
}
