package org.fewclicks.cluster;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.fewclicks.base.BadInputException;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.cache.CacheScanner;
import org.fewclicks.experiment.TaskGraph;

/** Runs a task graph as Slurm job arrays, each stage depending on the previous. All state is in the cache and the queue. */
public final class ClusterRun {
    private static final int MAX_REPORTED_FAILURES = 5;

    private record Submitted(JobArray array, String id) {}

    private final TaskGraph taskGraph;
    private final List<String> sbatchOptions;
    private final Slurm slurm;
    private final JobScript script;
    private final JobMonitor monitor;
    private final PrintWriter messages;

    /**
     * @param command the equivalent command for a local run
     * @param sbatchOptions the user's options for {@code sbatch}
     */
    public ClusterRun(
            TaskGraph taskGraph, List<String> command, List<String> sbatchOptions, Cache cache, PrintWriter messages) {
        this.taskGraph = taskGraph;
        this.sbatchOptions = sbatchOptions;
        this.messages = messages;
        slurm = new Slurm(sbatchOptions, System.getenv());
        Path workingDirectory = Path.of("").toAbsolutePath();
        Path cacheDirectory = cache.root().toAbsolutePath();
        if (cacheDirectory.toString().contains("\\")) {
            throw new BadInputException(
                    cacheDirectory, "Slurm writes no log to a path with a backslash; set FEWCLICKS_CACHE");
        }
        // Slurm reuses job IDs, so each submission gets its own log directory.
        Path logDirectory = cache.getDirectory(CacheScanner.JOB_LOG_STAGE, CacheKey.of(UUID.randomUUID()));
        script = new JobScript(command, workingDirectory, cacheDirectory, logDirectory.toAbsolutePath());
        monitor = new JobMonitor(
                slurm,
                "fewclicks-"
                        + CacheKey.of(command, workingDirectory, cacheDirectory).toShortHex() + "-",
                messages);
    }

    /** Formats each {@code sbatch} call with its script and placeholder job IDs. It does not require Slurm. */
    public String formatDryRun() {
        int maxArraySize;
        try {
            maxArraySize = slurm.queryMaxArraySize();
        } catch (ClusterException exception) {
            maxArraySize = Slurm.DEFAULT_MAX_ARRAY_SIZE;
        }
        List<String> calls = new ArrayList<>();
        submitStages(maxArraySize, (array, arguments) -> {
            String id = "JOB" + (calls.size() + 1);
            calls.add("# " + id + ": " + array.stage() + "\nsbatch " + JobScript.quote(arguments) + " <<'END'\n"
                    + array.script() + "END\n");
            return id;
        });
        return String.join("\n", calls);
    }

    /** Submits the tasks that are not cached, waits for them, and returns the summary job's standard output. */
    public String run() {
        int maxArraySize = slurm.queryMaxArraySize();
        createLogDirectory();
        Thread shutdownHook = new Thread(monitor::printRemainingJobs);
        // The hook stays registered if anything below throws, since jobs may then remain queued too.
        Runtime.getRuntime().addShutdownHook(shutdownHook);
        if (!slurm.listQueuedJobs(monitor.jobNamePrefix()).isEmpty()) {
            messages.println("Waiting for the jobs that this command submitted earlier");
            monitor.awaitJobs();
        }
        List<List<Submitted>> stages = submitStages(maxArraySize, (array, arguments) -> {
            String id = slurm.submit(arguments, array.script());
            messages.println("Submitted " + id + ": " + array.stage() + " ("
                    + array.jobDescriptions().size() + ")");
            return id;
        });
        messages.println("Logs are in " + script.logDirectory());
        monitor.awaitJobs();
        Runtime.getRuntime().removeShutdownHook(shutdownHook);

        JobLog summary = getJobLogs(stages.getLast()).get(0);
        if (!summary.hasSucceeded()) {
            throw new ClusterException(formatFailures(stages));
        }
        summary.readMessages().forEach(messages::println);
        return summary.readOutput();
    }

    /** @param submit submits an array with these arguments, and returns its job ID */
    private List<List<Submitted>> submitStages(int maxArraySize, BiFunction<JobArray, List<String>, String> submit) {
        List<List<Submitted>> stages = new ArrayList<>();
        for (List<JobArray> arrays : JobArray.of(taskGraph.listPendingGroups(), script, maxArraySize)) {
            List<Submitted> dependencies = stages.isEmpty() ? List.of() : stages.getLast();
            stages.add(arrays.stream()
                    .map(array -> new Submitted(array, submit.apply(array, buildSbatchArguments(array, dependencies))))
                    .toList());
        }
        return stages;
    }

    /** sbatch uses the last value of a repeated option, so these override the user's. */
    private List<String> buildSbatchArguments(JobArray array, List<Submitted> dependencies) {
        List<String> arguments = new ArrayList<>(sbatchOptions);
        arguments.addAll(List.of(
                "--job-name=" + monitor.jobNamePrefix() + array.stage(),
                "--array=0-" + (array.jobDescriptions().size() - 1),
                "--nodes=1",
                "--ntasks=1",
                "--output=" + script.logDirectory().toString().replace("%", "%%") + "/%A_%a.log"));
        if (!dependencies.isEmpty()) {
            arguments.add(dependencies.stream().map(Submitted::id).collect(joining(":", "--dependency=afterok:", "")));
            arguments.add("--kill-on-invalid-dep=yes");
        }
        return arguments;
    }

    /** Reports the first stage with failed jobs; Slurm cancelled the later stages. */
    private String formatFailures(List<List<Submitted>> stages) {
        List<JobLog> failed = stages.stream()
                .map(stage -> getJobLogs(stage).stream()
                        .filter(log -> !log.hasSucceeded())
                        .toList())
                .filter(logs -> !logs.isEmpty())
                .findFirst()
                .orElseThrow();
        return failed.size() + (failed.size() == 1 ? " job" : " jobs") + " did not finish.\n"
                + failed.stream()
                        .limit(MAX_REPORTED_FAILURES)
                        .map(JobLog::formatFailure)
                        .collect(joining("\n"))
                + "\nRun the command again to submit what is missing, with more --time or --mem if a job ran out.";
    }

    private List<JobLog> getJobLogs(List<Submitted> stage) {
        return stage.stream()
                .flatMap(submitted -> IntStream.range(
                                0, submitted.array.jobDescriptions().size())
                        .mapToObj(i -> new JobLog(
                                script.logDirectory(),
                                submitted.id + "_" + i,
                                submitted.array.jobDescriptions().get(i))))
                .toList();
    }

    private void createLogDirectory() {
        try {
            Files.createDirectories(script.logDirectory());
        } catch (IOException exception) {
            throw new UncheckedIOException("cannot write " + script.logDirectory(), exception);
        }
    }
}
