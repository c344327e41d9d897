package org.fewclicks.base;

import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Parallel loops. Results keep the order of the items, and the exception of the lowest index is rethrown, so the
 * outcome does not depend on the thread count. A nested loop uses the cores that the outer loop leaves idle.
 * Cancellation (see {@link Progress}) is checked before each item.
 */
public final class Parallel {
    private static final ThreadLocal<Boolean> INSIDE_LOOP = ThreadLocal.withInitial(() -> false);

    /** The number of running threads, including the first caller. */
    private static final AtomicInteger BUSY_THREAD_COUNT = new AtomicInteger(1);

    private static volatile int threadCount = Runtime.getRuntime().availableProcessors();

    private Parallel() {}

    public static int getThreadCount() {
        return threadCount;
    }

    /** The number of threads that the caller may use: 1 inside a parallel loop. */
    public static int getAvailableThreadCount() {
        return INSIDE_LOOP.get() ? 1 : threadCount;
    }

    static boolean isInsideLoop() {
        return INSIDE_LOOP.get();
    }

    public static void setThreadCount(int count) {
        Preconditions.checkRange("threads", count, 1, 4096);
        threadCount = count;
    }

    public static <T, R> List<R> map(List<T> items, Function<? super T, ? extends R> task) {
        AtomicReferenceArray<R> results = new AtomicReferenceArray<>(items.size());
        forEach(items.size(), i -> results.set(i, task.apply(items.get(i))));
        return IntStream.range(0, items.size()).mapToObj(results::get).toList();
    }

    /** As {@link #map(List, Function)}; reports progress as {@code stage} if there are several items. */
    public static <T, R> List<R> map(String stage, List<T> items, Function<? super T, ? extends R> task) {
        if (items.size() < 2) {
            return map(items, task);
        }
        try (Progress progress = new Progress(stage, items.size())) {
            return map(items, item -> {
                R result = task.apply(item);
                progress.step();
                return result;
            });
        }
    }

    /**
     * As {@link #map(String, List, Function)}, for items that are produced on demand, by one thread at a time. Each thread
     * holds one item.
     *
     * @param estimatedCount the total of the progress reports
     */
    public static <T, R> List<R> map(
            String stage, Iterator<T> items, long estimatedCount, Function<? super T, ? extends R> task) {
        if (estimatedCount < 2) {
            return map(items, task);
        }
        AtomicLong remainingStepCount = new AtomicLong(estimatedCount);
        try (Progress progress = new Progress(stage, estimatedCount)) {
            return map(items, item -> {
                R result = task.apply(item);
                if (remainingStepCount.getAndDecrement() > 0) {
                    progress.step();
                }
                return result;
            });
        }
    }

    private static <T, R> List<R> map(Iterator<T> items, Function<? super T, ? extends R> task) {
        Map<Integer, R> results = new ConcurrentSkipListMap<>();
        AtomicInteger nextIndex = new AtomicInteger();
        AtomicBoolean isExhausted = new AtomicBoolean();
        new ParallelLoop(_ -> !isExhausted.get(), _ -> {
                    int index;
                    T item;
                    synchronized (nextIndex) {
                        if (isExhausted.get() || !items.hasNext()) {
                            isExhausted.set(true);
                            return;
                        }
                        index = nextIndex.getAndIncrement();
                        try {
                            item = items.next();
                        } catch (RuntimeException | Error exception) {
                            // No other thread may use an iterator that has failed.
                            isExhausted.set(true);
                            throw exception;
                        }
                    }
                    results.put(index, task.apply(item));
                })
                .run();
        return List.copyOf(results.values());
    }

    public static void forEach(int count, IntConsumer task) {
        if (count < 2) {
            Progress.checkCancelled();
            IntStream.range(0, count).forEach(task);
        } else {
            new ParallelLoop(index -> index < count, task).run();
        }
    }

    private static final class ParallelLoop {
        private final IntPredicate hasItem;
        private final IntConsumer task;
        private final AtomicInteger nextIndex = new AtomicInteger();
        private final Map<Integer, Throwable> failures = new ConcurrentSkipListMap<>();
        private final Queue<Thread> workers = new ConcurrentLinkedQueue<>();

        ParallelLoop(IntPredicate hasItem, IntConsumer task) {
            this.hasItem = hasItem;
            this.task = task;
        }

        void run() {
            boolean nested = INSIDE_LOOP.get();
            processItems();
            INSIDE_LOOP.set(nested);
            if (!workers.isEmpty()) {
                awaitWorkers();
            }
            for (Throwable firstFailure : failures.values()) {
                if (firstFailure instanceof Error error) {
                    throw error;
                }
                throw (RuntimeException) firstFailure;
            }
        }

        private void processItems() {
            INSIDE_LOOP.set(true);
            while (failures.isEmpty()) {
                int i = nextIndex.getAndIncrement();
                if (!hasItem.test(i)) {
                    break;
                }
                try {
                    if (hasItem.test(i + 1) && tryAcquireCore()) {
                        Thread worker = new Thread(Progress.bindListener(this::runWorker), "fewclicks-worker");
                        worker.start();
                        workers.add(worker);
                    }
                    Progress.checkCancelled();
                    task.accept(i);
                } catch (RuntimeException | Error exception) {
                    failures.put(i, exception);
                }
            }
        }

        private static boolean tryAcquireCore() {
            int busyCount = BUSY_THREAD_COUNT.get();
            return busyCount < threadCount && BUSY_THREAD_COUNT.compareAndSet(busyCount, busyCount + 1);
        }

        private void runWorker() {
            processItems();
            BUSY_THREAD_COUNT.decrementAndGet();
        }

        /** Releases this thread's core while it waits, so that nested loops can acquire it. */
        private void awaitWorkers() {
            BUSY_THREAD_COUNT.decrementAndGet();
            try {
                for (Thread worker; (worker = workers.poll()) != null; ) {
                    worker.join();
                }
            } catch (InterruptedException interrupted) {
                Thread.currentThread().interrupt();
                throw new IllegalStateException("interrupted", interrupted);
            } finally {
                BUSY_THREAD_COUNT.incrementAndGet();
            }
        }
    }
}
