package org.fewclicks.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.ExternalName;
import org.fewclicks.base.NameLookup;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code run} that select local or Slurm execution and the resources of each job. */
final class ClusterOptions {
    private enum ExecutionTarget {
        @ExternalName("local")
        LOCAL,
        @ExternalName("slurm")
        SLURM
    }

    @Option(names = "--on", paramLabel = "local|slurm", description = "Where to compute (default: local).")
    private String executionTarget = "local";

    @Option(names = "--shards", paramLabel = "N", description = "Slurm: jobs for each per-video stage (default: 16).")
    int shardCount = 16;

    /** Set by job scripts, to run one task instead of whole experiments. */
    @Option(names = "--task", hidden = true)
    @Nullable
    String taskId;

    private final List<String> namedOptions = new ArrayList<>();

    @Option(names = "--partition", paramLabel = "NAME", description = "Slurm: the partition.")
    void setPartition(String name) {
        namedOptions.add("--partition=" + name);
    }

    @Option(names = "--account", paramLabel = "NAME", description = "Slurm: the account to charge.")
    void setAccount(String name) {
        namedOptions.add("--account=" + name);
    }

    @Option(names = "--time", paramLabel = "LIMIT", description = "Slurm: each job's time, such as 2:00:00.")
    void setTimeLimit(String limit) {
        namedOptions.add("--time=" + limit);
    }

    @Option(names = "--mem", paramLabel = "SIZE", description = "Slurm: each job's memory, such as 16G.")
    void setMemory(String size) {
        namedOptions.add("--mem=" + size);
    }

    @Option(names = "--cpus-per-task", paramLabel = "N", description = "Slurm: each job's cores.")
    void setCoreCount(int count) {
        namedOptions.add("--cpus-per-task=" + count);
    }

    @Option(
            names = "--sbatch",
            paramLabel = "OPTION",
            description = "Slurm: any other option of sbatch, as in --sbatch=--qos=long.")
    private List<String> extraOptions = new ArrayList<>();

    boolean isOnSlurm() {
        boolean slurm =
                NameLookup.parse(ExecutionTarget.class, "execution target", executionTarget) == ExecutionTarget.SLURM;
        if (!slurm && !getSbatchOptions().isEmpty()) {
            throw new BadInputException(getSbatchOptions().get(0) + " is for Slurm; add --on slurm");
        }
        return slurm;
    }

    List<String> getSbatchOptions() {
        for (String option : extraOptions) {
            // sbatch would take a positional argument as the script's path.
            if (!option.startsWith("-")) {
                throw new BadInputException(
                        "--sbatch takes one option, as in --sbatch=--qos=long, not '" + option + "'");
            }
        }
        return Stream.concat(namedOptions.stream(), extraOptions.stream()).toList();
    }
}
