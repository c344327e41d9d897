package org.fewclicks.base;

import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;

/** Deterministic subsampling at equal intervals. */
public final class EvenSampler {
    private EvenSampler() {}

    /** Up to {@code maxCount} items, from the centers of equal parts of {@code items}. */
    public static <T> List<T> selectEvenly(Collection<T> items, int maxCount) {
        List<T> list = List.copyOf(items);
        int count = Math.min(maxCount, list.size());
        return IntStream.range(0, count)
                .mapToObj(index -> list.get((int) ((index + 0.5) * list.size() / count)))
                .toList();
    }
}
