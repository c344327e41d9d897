package org.fewclicks.api.workspace;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.fewclicks.base.ProgressListener;

/** Keeps the open stages of one background operation for display, and can cancel it. Thread-safe. */
public final class StageTracker implements ProgressListener {
    /** An open stage of {@link ProgressListener}. */
    public record Stage(String name, long completedCount, long totalCount) {}

    private final Map<String, Stage> openStages = new LinkedHashMap<>();
    private volatile boolean isCancelled;

    StageTracker() {}

    @Override
    public synchronized void onProgress(String stage, long completedCount, long totalCount) {
        openStages.put(stage, new Stage(stage, completedCount, totalCount));
    }

    @Override
    public synchronized void onStageEnd(String stage) {
        openStages.remove(stage);
    }

    @Override
    public boolean isCancelled() {
        return isCancelled;
    }

    void cancel() {
        isCancelled = true;
    }

    /** The outermost stage comes first. */
    synchronized List<Stage> listStages() {
        return List.copyOf(openStages.values());
    }
}
