package org.fewclicks.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.fewclicks.Launcher;
import org.fewclicks.Launcher.Exit;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.format.CsvFiles;
import org.fewclicks.cache.Cache;
import org.fewclicks.cli.Main;
import org.fewclicks.dataset.demo.DemoClip;
import org.fewclicks.dataset.demo.Difficulty;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The real studies on six clips, on the cluster of {@code make test-slurm}, whose arrays hold two jobs at most. */
@Tag("slurm")
@Timeout(900)
class SlurmTest {
    /** Part of every path. A shell that expanded it would create a file, and Slurm would substitute %j. */
    private static final String SPECIAL_CHARACTERS = " it's \"$HOME\" $(touch hacked) `touch hacked`; %j é";

    private static final String POINTS = """
            title: Points
            source: A test
            study: point-supervision
            settings: {gaussians: 4, codebook-samples: 2000, projection: 32, most-proposals: 8, folds: 2}
            sweep: [{supervision: box}, {supervision: point, noise: [0, 40]}]
            seeds: 2
            metrics: [video-map@0.1..0.5]
            claims: {says: Points do, metric: video-map@0.2, of: {noise: 0}, not-below: {supervision: box}}
            """;

    private static final String ACTIVE = """
            title: Active
            source: A test
            study: sparse-labeling
            settings: {start: 3, budget: 6, training-steps: 30, pretrained: none, passes: 2, input-width: 32, input-height: 32}
            sweep: [{selector: [random, apu]}]
            seeds: 1
            metrics: [frame-map@0.1..0.5, spread]
            """;

    private static Path home;
    private static Path data;
    private static Launcher launcher;

    @BeforeAll
    static void install(@TempDir Path temporary) throws IOException {
        assertThat(System.getenv()).as("run by make test-slurm").containsKey("FEWCLICKS_TEST_CLUSTER");
        home = Files.createDirectory(temporary.resolve("home" + SPECIAL_CHARACTERS));
        launcher = Launcher.install(home, Main.class);
        data = home.resolve("data" + SPECIAL_CHARACTERS);
        List<Instance> boxes = new ArrayList<>();
        StringBuilder split = new StringBuilder("video,split\n");
        for (String part : List.of("train", "test")) {
            for (DemoClip clip : DemoClip.list(Difficulty.STANDARD, part, 2, part.equals("train") ? 2 : 1)) {
                DemoClip.Rendered rendered = clip.render(new Cache(temporary.resolve("rendered")));
                FileUtils.copyFile(
                        rendered.file().toFile(),
                        data.resolve("videos/" + clip.getName() + ".mp4").toFile());
                boxes.addAll(rendered.boxes());
                split.append(clip.getName()).append(',').append(part).append('\n');
            }
        }
        CsvFiles.writeBoxes(data.resolve("boxes.csv"), boxes);
        Files.writeString(data.resolve("split.csv"), split);
        Files.writeString(home.resolve(getDefinitionFileName("points")), POINTS);
        Files.writeString(home.resolve(getDefinitionFileName("active")), ACTIVE);
    }

    @Test
    void bothStudiesGiveTheLocalResultsThoughAJobIsCancelled() throws IOException, InterruptedException {
        Exit local = Exit.of(createRunCommand("local", getDefinitionFileName("points"), getDefinitionFileName("active"))
                .start());
        assertThat(local.code()).as(local.output()).isZero();

        ProcessBuilder onSlurm = createRunCommand(
                "slurm",
                getDefinitionFileName("points"),
                getDefinitionFileName("active"),
                "--on=slurm",
                "--shards=2",
                "--mem=2G");
        Process first = onSlurm.start();
        String cancelled = awaitJob(first, "RUNNING", "cells");
        runSlurmCommand("scancel", cancelled);
        Exit failed = Exit.of(first);

        assertThat(failed.code()).as(failed.output()).isEqualTo(1);
        assertThat(parseSubmittedStages(failed))
                .containsExactly(
                        "proposals (2)",
                        "codebooks (1)",
                        "vectors (2)",
                        "clips (2)",
                        "trajectories (2)",
                        "codebooks (1)",
                        "cells (2)",
                        "cells (2)",
                        "cells (1)",
                        "summary (1)");
        assertThat(failed.output())
                .contains("1 job did not finish", "Job " + cancelled, cancelled + ".log", "CANCELLED");
        assertThat(home.resolve("slurm" + SPECIAL_CHARACTERS)).doesNotExist();
        assertThat(runSlurmCommand("squeue", "--noheader")).isEmpty();

        Exit resumed = Exit.of(onSlurm.start());

        assertThat(resumed.code()).as(resumed.output()).isZero();
        assertThat(parseSubmittedStages(resumed)).containsExactly("cells (1)", "summary (1)");
        assertThat(resumed.output()).contains("Measured, on", "Wrote ");
        List<Path> results = listFiles(home.resolve("local" + SPECIAL_CHARACTERS));
        assertThat(results).hasSize(6);
        for (Path file : results) {
            assertThat(Path.of(file.toString().replace("/local ", "/slurm "))).hasSameBinaryContentAs(file);
        }
        assertThat(listFiles(home)).noneMatch(file -> file.endsWith("hacked"));
        assertThat(readLogs("slurm"))
                .filteredOn(log -> log.contains("threads"))
                .isNotEmpty()
                .allMatch(log -> log.matches("(?s).*\\(threads: 1, heap: 1[34]\\d\\d MB\\).*"));
    }

    @Test
    void anInterruptedCommandNamesItsJobsAndTheNextWaitsForThem() throws IOException, InterruptedException {
        ProcessBuilder heldRun = createRunCommand(
                "held",
                getDefinitionFileName("active"),
                "--on=slurm",
                "--sbatch=--hold",
                "--shards=1",
                "--partition=other",
                "--account=lab",
                "--time=7",
                "--cpus-per-task=2");
        Process first = heldRun.start();
        awaitJob(first, "PENDING", "summary");
        assertThat(runSlurmCommand("squeue", "--noheader", "--format=%P %a %l %c"))
                .containsOnly("other lab 7:00 2");
        String[] jobs = runSlurmCommand("squeue", "--noheader", "--sort=i", "--format=%F")
                .toArray(String[]::new);

        first.toHandle().destroy();
        assertThat(Exit.of(first).output())
                .contains("still run or wait", "scancel")
                .contains(jobs);

        Process second = heldRun.start();
        assertThat(second.inputReader()
                        .lines()
                        .filter(line -> line.matches("(Waiting|Submitted) .*"))
                        .findFirst())
                .contains("Waiting for the jobs that this command submitted earlier");
        second.toHandle().destroy();
        second.waitFor();
        assertThat(runSlurmCommand("squeue", "--noheader", "--format=%F")).containsExactlyInAnyOrder(jobs);
        runSlurmCommand("scancel", "--partition=other");
    }

    @Test
    void aDryRunOrARefusalSubmitsNothing() throws IOException, InterruptedException {
        Exit dry = Exit.of(
                createRunCommand("dry", getDefinitionFileName("points"), "--on=slurm", "--shards=3", "--dry-run")
                        .start());
        Exit refused =
                Exit.of(createRunCommand("dry", getDefinitionFileName("points"), "--on=slurm", "--partition=none")
                        .start());

        assertThat(dry.code()).as(dry.output()).isZero();
        assertThat(dry.output()).contains("# JOB2: proposals", "--dependency=afterok:JOB1:JOB2", "#!/bin/bash");
        assertThat(refused.code()).isEqualTo(2);
        assertThat(refused.output()).containsIgnoringCase("invalid partition");
        assertThat(runSlurmCommand("squeue", "--noheader")).isEmpty();
    }

    /** Uses a cache and an output directory derived from {@code name}. */
    private static ProcessBuilder createRunCommand(String name, String... arguments) {
        ProcessBuilder builder =
                launcher.createProcessBuilder("run", "--data", data, "--out", name + SPECIAL_CHARACTERS);
        builder.command().addAll(List.of(arguments));
        builder.environment().put("FEWCLICKS_CACHE", getCacheDirectory(name).toString());
        return builder.directory(home.toFile());
    }

    private static Path getCacheDirectory(String name) {
        return home.resolve("cache-" + name + SPECIAL_CHARACTERS);
    }

    private static String getDefinitionFileName(String experiment) {
        return experiment + SPECIAL_CHARACTERS + ".yaml";
    }

    private static List<String> parseSubmittedStages(Exit exit) {
        return Pattern.compile("Submitted \\d+: (.*)")
                .matcher(exit.output())
                .results()
                .map(line -> line.group(1))
                .toList();
    }

    private static String awaitJob(Process command, String state, String stage)
            throws IOException, InterruptedException {
        while (command.isAlive()) {
            for (String job :
                    runSlurmCommand("squeue", "--noheader", "--array", "--states=" + state, "--format=%i %j")) {
                if (job.endsWith(stage)) {
                    return job.substring(0, job.indexOf(' '));
                }
            }
            Thread.sleep(500);
        }
        throw new AssertionError(Exit.of(command).output());
    }

    private static List<String> runSlurmCommand(String... command) throws IOException, InterruptedException {
        Exit exit =
                Exit.of(new ProcessBuilder(command).redirectErrorStream(true).start());
        assertThat(exit.code()).as(exit.output()).isZero();
        return exit.output().lines().toList();
    }

    private static List<String> readLogs(String name) throws IOException {
        List<String> logs = new ArrayList<>();
        for (Path file : listFiles(getCacheDirectory(name).resolve("slurm"))) {
            logs.add(Files.readString(file));
        }
        return logs;
    }

    private static List<Path> listFiles(Path directory) throws IOException {
        try (Stream<Path> all = Files.walk(directory)) {
            return all.filter(Files::isRegularFile).toList();
        }
    }
}
