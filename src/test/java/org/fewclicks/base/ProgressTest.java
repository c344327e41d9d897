package org.fewclicks.base;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ProgressTest {
    private static final List<Integer> ITEMS = IntStream.range(0, 100).boxed().toList();

    private final int initialThreadCount = Parallel.getThreadCount();

    /** Cancels once it has recorded {@code maxEventCount} events. */
    private record RecordingListener(List<String> events, int maxEventCount) implements ProgressListener {
        RecordingListener(int maxEventCount) {
            this(new CopyOnWriteArrayList<>(), maxEventCount);
        }

        @Override
        public void onProgress(String stage, long completedCount, long totalCount) {
            events.add(stage + " " + completedCount + "/" + totalCount);
        }

        @Override
        public void onStageEnd(String stage) {
            events.add(stage + " end");
        }

        @Override
        public boolean isCancelled() {
            return events.size() >= maxEventCount;
        }
    }

    @AfterEach
    void restoreThreadCount() {
        Parallel.setThreadCount(initialThreadCount);
    }

    @Test
    void stagesOnWorkerThreadsReachTheListener() {
        Parallel.setThreadCount(4);
        RecordingListener listener = new RecordingListener(Integer.MAX_VALUE);
        // No item returns before all four have started, so three of them run on worker threads.
        Phaser barrier = new Phaser(4);
        Progress.callWithListener(
                listener,
                () -> Parallel.map("outer", ITEMS.subList(0, 4), item -> {
                    barrier.arriveAndAwaitAdvance();
                    return Parallel.map("inner" + item, List.of(0, 1), value -> value);
                }));
        assertThat(listener.events)
                .containsSubsequence("outer 0/4", "outer 1/4", "outer 2/4", "outer 3/4", "outer 4/4", "outer end")
                .contains("inner0 2/2", "inner1 2/2", "inner2 2/2", "inner3 2/2");
    }

    @Test
    void concurrentStagesOfOneNameAreSummed() {
        RecordingListener listener = new RecordingListener(Integer.MAX_VALUE);
        Progress.callWithListener(listener, () -> {
            try (Progress first = new Progress("stage", 1);
                    Progress second = new Progress("stage", 2)) {
                first.step();
                second.step();
            }
            return 0;
        });
        assertThat(listener.events).containsExactly("stage 0/1", "stage 0/3", "stage 1/3", "stage 2/3", "stage end");
    }

    @Test
    void cancellationStopsAllWorkersAndEndsTheStage() {
        Parallel.setThreadCount(4);
        RecordingListener listener = new RecordingListener(11);
        AtomicInteger startedCount = new AtomicInteger();
        assertThatThrownBy(() -> Progress.callWithListener(
                        listener, () -> Parallel.map("stage", ITEMS, _ -> startedCount.incrementAndGet())))
                .isInstanceOf(CancellationException.class);
        // Ten items complete; each of the other three threads may have started one more.
        assertThat(startedCount.get()).isBetween(10, 13);
        assertThat(listener.events).endsWith("stage end");
        assertThat(Parallel.map("outside the scope", ITEMS, item -> item)).isEqualTo(ITEMS);
    }
}
