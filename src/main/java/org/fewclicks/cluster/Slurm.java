package org.fewclicks.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.fewclicks.base.BadInputException;
import org.jspecify.annotations.Nullable;

/** Runs Slurm's commands against one cluster, without a shell. */
final class Slurm {
    /** Slurm's default MaxArraySize. */
    static final int DEFAULT_MAX_ARRAY_SIZE = 1001;

    private static final Pattern MAX_ARRAY_SIZE_PATTERN =
            Pattern.compile("(?:MaxArraySize|max_array_tasks)\\s*=\\s*(\\d+)");
    private static final Pattern JOB_ID_PATTERN = Pattern.compile("(?m)^(\\d+)(?:;(.+))?$");
    private static final Pattern CLUSTER_OPTION_PATTERN = Pattern.compile("(?:--clusters?=|-M\\s*)(.+)");

    /** Inside an allocation, these variables describe that allocation, and a new job would inherit them. */
    private static final List<String> INHERITED_VARIABLES =
            List.of("SLURM_CPUS_PER_TASK", "SLURM_MEM_PER_CPU", "SLURM_MEM_PER_NODE");

    /** A pending or running task of a job array. */
    record Queued(String arrayJobId, String name) {}

    private record ProcessResult(int exitCode, String output) {}

    /** The name of the cluster that receives the jobs; null for the local one. */
    private volatile @Nullable String cluster;

    /** Selects the cluster as sbatch does: the last option overrides the environment. */
    Slurm(List<String> sbatchOptions, Map<String, String> environment) {
        String name = environment.getOrDefault("SBATCH_CLUSTERS", environment.getOrDefault("SLURM_CLUSTERS", ""));
        for (String option : sbatchOptions) {
            Matcher matcher = CLUSTER_OPTION_PATTERN.matcher(option);
            name = matcher.matches() ? matcher.group(1) : name;
        }
        if (name.contains(",") || name.equals("all")) {
            throw new BadInputException(
                    "--clusters must name one cluster, since the jobs depend on each other; got '" + name + "'");
        }
        cluster = name.isEmpty() ? null : name;
    }

    /** Returns the maximum number of tasks in one job array. */
    int queryMaxArraySize() {
        return MAX_ARRAY_SIZE_PATTERN
                .matcher(runQuery(buildCommand("scontrol", List.of("show", "config"))))
                .results()
                .mapToInt(limit -> Math.max(1, Integer.parseInt(limit.group(1))))
                .min()
                .orElse(DEFAULT_MAX_ARRAY_SIZE);
    }

    /** Returns the new job's ID. Later commands address the cluster that sbatch names in its reply. */
    String submit(List<String> options, String script) {
        List<String> command = buildCommand("sbatch", List.of("--parsable"));
        command.addAll(options);
        ProcessResult result = runProcess(command, script);
        Matcher id = JOB_ID_PATTERN.matcher(result.output);
        if (result.exitCode != 0 || !id.find()) {
            throw new BadInputException("sbatch rejected the job: " + result.output);
        }
        if (id.group(2) != null) {
            cluster = id.group(2);
        }
        return id.group(1);
    }

    /** Lists the user's unfinished jobs whose names start with {@code jobNamePrefix}. */
    List<Queued> listQueuedJobs(String jobNamePrefix) {
        return runQuery(buildCommand("squeue", List.of("--me", "--all", "--array", "--noheader", "--format=%F %j")))
                .lines()
                .map(line -> line.split(" ", 2))
                .filter(fields -> fields.length == 2 && fields[1].startsWith(jobNamePrefix))
                .map(fields -> new Queued(fields[0], fields[1]))
                .toList();
    }

    String formatCancelCommand(List<String> jobIds) {
        return JobScript.quote(buildCommand("scancel", jobIds));
    }

    private List<String> buildCommand(String program, List<String> arguments) {
        List<String> command = new ArrayList<>(List.of(program));
        if (cluster != null) {
            command.add("--clusters=" + cluster);
        }
        command.addAll(arguments);
        return command;
    }

    private static String runQuery(List<String> command) {
        ProcessResult result = runProcess(command, "");
        if (result.exitCode != 0) {
            throw new ClusterException(command.get(0) + " failed: " + result.output);
        }
        return result.output;
    }

    private static ProcessResult runProcess(List<String> command, String input) {
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        // A user's defaults for squeue could hide a job.
        builder.environment()
                .keySet()
                .removeIf(name -> INHERITED_VARIABLES.contains(name) || name.startsWith("SQUEUE_"));
        try {
            Process process = builder.start();
            try (OutputStream in = process.getOutputStream()) {
                in.write(input.getBytes(UTF_8));
            } catch (IOException ignored) {
                // The process exited before reading its input; its output gives the reason.
            }
            String text = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
            return new ProcessResult(process.onExit().join().exitValue(), text);
        } catch (IOException exception) {
            throw new ClusterException(
                    "cannot run " + command.get(0)
                            + "; --on slurm needs a machine with Slurm's commands, such as a login node",
                    exception);
        }
    }
}
