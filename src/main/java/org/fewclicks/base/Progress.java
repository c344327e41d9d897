package org.fewclicks.base;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;

/**
 * Reports one stage to the caller's {@link ProgressListener}. The listener is a scoped value that {@link Parallel}
 * passes on to its workers, so algorithms need no parameter for it. Without a listener, nothing is reported.
 */
public final class Progress implements AutoCloseable {
    private static final ScopedValue<ListenerScope> SCOPE = ScopedValue.newInstance();
    private static final ListenerScope NO_LISTENER = new ListenerScope((_, _, _) -> {}, new HashMap<>());

    /** @param openStages guarded by this scope's monitor */
    private record ListenerScope(ProgressListener listener, Map<String, StageCounts> openStages) {}

    /** The sums over the concurrent stages of one name. */
    private static final class StageCounts {
        private int openCount;
        private long completedCount;
        private long totalCount;
    }

    private final ListenerScope scope = SCOPE.orElse(NO_LISTENER);
    private final String stage;
    private final StageCounts counts;

    public Progress(String stage, long stepCount) {
        checkCancelled();
        this.stage = stage;
        synchronized (scope) {
            counts = scope.openStages.computeIfAbsent(stage, _ -> new StageCounts());
            counts.openCount++;
            counts.totalCount += stepCount;
            scope.listener.onProgress(stage, counts.completedCount, counts.totalCount);
        }
    }

    /** Runs {@code operation} on the calling thread, and reports its stages to {@code listener}. */
    public static <T> T callWithListener(ProgressListener listener, Supplier<T> operation) {
        return ScopedValue.where(SCOPE, new ListenerScope(listener, new HashMap<>()))
                .call(operation::get);
    }

    /** Throws a {@link CancellationException} if the caller's listener has cancelled the operation. */
    public static void checkCancelled() {
        if (SCOPE.orElse(NO_LISTENER).listener.isCancelled()) {
            throw new CancellationException("cancelled by the progress listener");
        }
    }

    /** Binds {@code task}, which another thread will run, to the caller's listener. */
    static Runnable bindListener(Runnable task) {
        ListenerScope callerScope = SCOPE.orElse(NO_LISTENER);
        return () -> ScopedValue.where(SCOPE, callerScope).run(task);
    }

    /** Reports one completed step, then {@linkplain #checkCancelled checks for cancellation}. */
    public void step() {
        synchronized (scope) {
            scope.listener.onProgress(stage, ++counts.completedCount, counts.totalCount);
        }
        checkCancelled();
    }

    @Override
    public void close() {
        synchronized (scope) {
            if (--counts.openCount == 0) {
                scope.openStages.remove(stage);
                scope.listener.onStageEnd(stage);
            }
        }
    }
}
