package org.fewclicks.bench;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.stream.Stream;

/** Wall time, and CPU time summed over all cores. */
public record Timing(double wallSeconds, double cpuSeconds) {
    private static final String TIMING_SCRIPT =
            "TIMEFORMAT='%R %U %S'; { time LC_ALL=C.UTF-8 \"$@\" >/dev/null 2>&3; } 3>&2 2>&1";
    private static final int MAX_WINDOWS = 60;

    /** Times {@code command} in a child process, and discards its standard output. */
    public static Timing measureProcess(List<?> command) throws IOException {
        Object[] arguments = Stream.concat(
                        Stream.of("env", "LC_ALL=C", "bash", "-c", TIMING_SCRIPT, "time"), command.stream())
                .toArray();
        double[] times = Stream.of(
                        BaselineRunner.readOutputLines(arguments).get(0).split(" "))
                .mapToDouble(Double::parseDouble)
                .toArray();
        return new Timing(times[0], times[1] + times[2]);
    }

    /**
     * Returns the CPU seconds per run of {@code task} in this JVM, including garbage collection. It is the mean over
     * the first window of at least 1 CPU second in which JIT compilation takes under 5% of the time, or over window
     * {@link #MAX_WINDOWS}.
     */
    public static double measureWarmCpuSeconds(Runnable task) {
        for (int window = 1; ; window++) {
            long startCompilationMillis = getCompilationMillis();
            long startNanos = System.nanoTime();
            double startCpuSeconds = getProcessCpuSeconds();
            int runCount = 0;
            do {
                task.run();
                runCount++;
            } while (getProcessCpuSeconds() - startCpuSeconds < 1);
            if ((getCompilationMillis() - startCompilationMillis) * 1e6 < 0.05 * (System.nanoTime() - startNanos)
                    || window == MAX_WINDOWS) {
                return (getProcessCpuSeconds() - startCpuSeconds) / runCount;
            }
        }
    }

    private static long getCompilationMillis() {
        return ManagementFactory.getCompilationMXBean().getTotalCompilationTime();
    }

    private static double getProcessCpuSeconds() {
        return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getProcessCpuTime() / 1e9;
    }
}
