package org.fewclicks.cluster;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.fewclicks.base.Progress;
import org.fewclicks.cluster.Slurm.Queued;

/**
 * Polls the queue for the jobs of one command.
 *
 * @param jobNamePrefix the common prefix of their names
 */
record JobMonitor(Slurm slurm, String jobNamePrefix, PrintWriter messages) {
    private static final Duration MIN_POLL_INTERVAL = Duration.ofMillis(500);
    private static final Duration MAX_POLL_INTERVAL = Duration.ofSeconds(30);

    /** A busy controller times out occasionally. */
    private static final int MAX_CONSECUTIVE_FAILURES = 10;

    /** Blocks until no job is queued, polling with exponential backoff. */
    void awaitJobs() {
        int totalJobCount = slurm.listQueuedJobs(jobNamePrefix).size();
        int remainingJobCount = totalJobCount;
        int failureCount = 0;
        long pollIntervalNanos = MIN_POLL_INTERVAL.toNanos();
        try (Progress progress = new Progress("Jobs", totalJobCount)) {
            while (remainingJobCount > 0) {
                LockSupport.parkNanos(pollIntervalNanos);
                pollIntervalNanos = Math.min(MAX_POLL_INTERVAL.toNanos(), pollIntervalNanos + pollIntervalNanos / 20);
                try {
                    for (int queuedJobCount =
                                    slurm.listQueuedJobs(jobNamePrefix).size();
                            remainingJobCount > queuedJobCount;
                            remainingJobCount--) {
                        progress.step();
                    }
                    failureCount = 0;
                } catch (ClusterException exception) {
                    if (++failureCount > MAX_CONSECUTIVE_FAILURES) {
                        throw exception;
                    }
                }
            }
        }
    }

    /** Prints the jobs that continue after this process exits, and how to cancel them. */
    void printRemainingJobs() {
        try {
            List<Queued> queue = slurm.listQueuedJobs(jobNamePrefix);
            if (!queue.isEmpty()) {
                messages.println("\nThese jobs still run or wait:");
                queue.stream()
                        .collect(groupingBy(job -> job, LinkedHashMap::new, counting()))
                        .forEach((job, count) -> messages.println("  " + job.arrayJobId() + "  "
                                + job.name().substring(jobNamePrefix.length()) + " (" + count + ")"));
                messages.println("Run the command again to wait for them, or cancel them with: "
                        + slurm.formatCancelCommand(queue.stream()
                                .map(Queued::arrayJobId)
                                .distinct()
                                .toList()));
            }
        } catch (ClusterException exception) {
            messages.println(
                    "Jobs named " + jobNamePrefix + "* may still run. 'squeue --me' lists them, and scancel cancels.");
        }
    }
}
