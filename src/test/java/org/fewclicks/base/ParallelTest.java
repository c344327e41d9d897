package org.fewclicks.base;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ParallelTest {
    private final int initialThreadCount = Parallel.getThreadCount();
    private final Set<Thread> usedThreads = ConcurrentHashMap.newKeySet();

    @AfterEach
    void restoreThreadCount() {
        Parallel.setThreadCount(initialThreadCount);
    }

    @Test
    void nestedLoopsKeepTheirOrder() {
        Parallel.setThreadCount(5);
        List<Integer> numbers = IntStream.range(0, 30).boxed().toList();
        assertThat(Parallel.map(numbers, row -> Parallel.map(numbers, column -> 30 * row + column)).stream()
                        .flatMap(List::stream))
                .containsExactlyElementsOf(IntStream.range(0, 900).boxed().toList());
    }

    @Test
    void theEarliestFailureIsThrown() {
        Parallel.setThreadCount(4);
        assertThatThrownBy(() -> Parallel.forEach(100, i -> {
                    if (i >= 7) {
                        throw new IllegalStateException("item " + i);
                    }
                }))
                .hasMessage("item 7");
    }

    @Test
    void aSingleThreadRunsAllItemsOnTheCaller() {
        Parallel.setThreadCount(1);
        Parallel.forEach(5, outer -> Parallel.forEach(5, inner -> usedThreads.add(Thread.currentThread())));
        assertThat(usedThreads).containsExactly(Thread.currentThread());
    }

    @Test
    void aNestedLoopAcquiresAnIdleCore() {
        Parallel.setThreadCount(2);
        Parallel.forEach(
                2,
                item -> Parallel.forEach(item * 10_000, step -> {
                    usedThreads.add(Thread.currentThread());
                    LockSupport.parkNanos(usedThreads.size() < 2 ? 1_000_000 : 0);
                }));
        assertThat(usedThreads).hasSizeGreaterThan(1);
    }
}
