package org.fewclicks.base;

import java.util.concurrent.CancellationException;

/** Receives the progress of a long operation, and can cancel it. */
public interface ProgressListener {
    /**
     * Called when a stage starts and after each of its steps, from any worker thread but never concurrently. Stages
     * nest and overlap; concurrent stages with the same name are summed.
     */
    void onProgress(String stage, long completedCount, long totalCount);

    /** Called when a stage has completed, failed or been cancelled. */
    default void onStageEnd(String stage) {}

    /**
     * Polled by all worker threads. Once it returns true, the operation throws a {@link CancellationException} at its
     * next step.
     */
    default boolean isCancelled() {
        return false;
    }
}
