package org.fewclicks.api.workspace;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.commons.lang3.SystemUtils;

/** Threads that yield the cores to requests for frames. */
final class BackgroundThreads {
    /** The nice value at which a thread gets a quarter of a core that it shares with a request. */
    static final int MEDIUM_PRIORITY = 5;

    /** The nice value at which it gets a tenth. */
    static final int LOW_PRIORITY = 10;

    private BackgroundThreads() {}

    static ExecutorService createExecutor(String name, int niceIncrement) {
        return Executors.newSingleThreadExecutor(
                task -> Thread.ofPlatform().name(name).daemon().unstarted(() -> {
                    lowerPriority(niceIncrement);
                    task.run();
                }));
    }

    /**
     * The JVM ignores thread priorities on Linux. There, {@code nice} applies to the calling thread and to the threads
     * that it starts; elsewhere it would apply to the whole process.
     */
    @SuppressWarnings("ThreadPriorityCheck") // Priority affects only latency, never a result.
    private static void lowerPriority(int niceIncrement) {
        if (!SystemUtils.IS_OS_LINUX) {
            Thread.currentThread().setPriority(Thread.MIN_PRIORITY);
            return;
        }
        Linker linker = Linker.nativeLinker();
        MethodHandle nice = linker.downcallHandle(
                linker.defaultLookup().findOrThrow("nice"), FunctionDescriptor.ofVoid(ValueLayout.JAVA_INT));
        try {
            nice.invokeExact(niceIncrement);
        } catch (Throwable failure) {
            throw new IllegalStateException("nice(" + niceIncrement + ") failed", failure);
        }
    }
}
