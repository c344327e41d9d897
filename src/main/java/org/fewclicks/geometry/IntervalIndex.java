package org.fewclicks.geometry;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;

/** Finds the items that overlap an interval of frames, in a time that does not grow with the length of the video. */
public final class IntervalIndex<T> {
    private static final int BUCKET_FRAME_COUNT = 512;

    private record Entry<T>(FrameInterval frames, T item) {}

    private final NavigableMap<Integer, List<Entry<T>>> entriesByBucket = new TreeMap<>();

    public static <T> IntervalIndex<T> of(Collection<T> items, Function<T, FrameInterval> frames) {
        IntervalIndex<T> index = new IntervalIndex<>();
        items.forEach(item -> index.add(frames.apply(item), item));
        return index;
    }

    public void add(FrameInterval frames, T item) {
        Entry<T> entry = new Entry<>(frames, item);
        for (int bucket = toBucket(frames.first()); bucket <= toBucket(frames.last()); bucket++) {
            entriesByBucket.computeIfAbsent(bucket, _ -> new ArrayList<>()).add(entry);
        }
    }

    /** Returns each overlapping item once. */
    public List<T> findOverlapping(FrameInterval frames) {
        List<T> items = new ArrayList<>();
        entriesByBucket
                .subMap(toBucket(frames.first()), true, toBucket(frames.last()), true)
                .forEach((bucket, entries) -> {
                    for (Entry<T> entry : entries) {
                        if (entry.frames.overlaps(frames)
                                && toBucket(Math.max(frames.first(), entry.frames.first())) == bucket) {
                            items.add(entry.item);
                        }
                    }
                });
        return items;
    }

    private static int toBucket(int frame) {
        return frame / BUCKET_FRAME_COUNT;
    }
}
