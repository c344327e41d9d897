package org.fewclicks.cluster;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.List;
import org.fewclicks.base.ShellWords;

/**
 * Builds batch scripts that run the user's command in the same directory, on the same cache, within the job's resources.
 *
 * @param command the launcher and its arguments
 * @param logDirectory the directory for each job's log and standard output
 */
record JobScript(List<String> command, Path workingDirectory, Path cacheDirectory, Path logDirectory) {
    /** The last log line of a successful job. Unlike sacct, it works on clusters without accounting. */
    static final String SUCCESS_MARKER = "The job finished.";

    /** The heap gets 70% of the memory, as video decoding and the JVM itself need the rest. */
    private static final String PREAMBLE = """
            #!/bin/bash
            set -e
            cores=${SLURM_CPUS_PER_TASK:-$SLURM_CPUS_ON_NODE}
            megabytes=${SLURM_MEM_PER_NODE:-$((${SLURM_MEM_PER_CPU:-0} * cores))}
            if ((megabytes > 0)); then heap=-Xmx$((megabytes * 7 / 10))m; else heap=; fi
            export JAVA_OPTS="$heap $JAVA_OPTS -XX:ActiveProcessorCount=$cores" OMP_NUM_THREADS=$cores
            """;

    /** The job at array index i runs the task at index i of {@code taskIds}. */
    String buildTaskScript(List<String> taskIds) {
        return buildScript("tasks=(" + quote(taskIds) + ")\n", " --task=\"${tasks[SLURM_ARRAY_TASK_ID]}\"");
    }

    /** The unmodified command, which finds every trial in the cache. */
    String buildSummaryScript() {
        return buildScript("", " >" + quote(logDirectory) + "/\"$SLURM_ARRAY_JOB_ID\"_0.out");
    }

    /** Quotes each word so that bash reads it literally. */
    static String quote(List<String> words) {
        return words.stream().map(JobScript::quote).collect(joining(" "));
    }

    private static String quote(Object word) {
        return ShellWords.quote(word.toString());
    }

    private String buildScript(String setup, String commandSuffix) {
        return PREAMBLE + "export FEWCLICKS_CACHE=" + quote(cacheDirectory) + "\ncd " + quote(workingDirectory) + "\n"
                + setup + quote(command) + commandSuffix + "\necho " + quote(SUCCESS_MARKER) + "\n";
    }
}
