package org.fewclicks.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.fewclicks.Launcher;
import org.fewclicks.annotation.format.CsvFiles;
import org.fewclicks.cli.Main;
import org.fewclicks.evaluation.Metric;
import org.fewclicks.experiment.ExperimentFixture;

/** Runs the commands of docs/own-videos.md in a shell. */
final class GuideRunner {
    private GuideRunner() {}

    /**
     * Returns the directory {@code try} that the commands write under {@code home}.
     *
     * @param trainOptions is appended to each {@code train} command
     */
    static Path runCommands(Path home, String trainOptions) throws IOException, InterruptedException {
        Launcher launcher = Launcher.install(home, Main.class);
        List<String> commands = Files.readAllLines(Path.of("docs/own-videos.md")).stream()
                .filter(line -> line.startsWith("fewclicks ") && !line.contains("="))
                .map(line -> line.startsWith("fewclicks train ") ? line + trainOptions : line)
                .toList();
        assertThat(commands).hasSize(9);
        ProcessBuilder shell = new ProcessBuilder("bash", "-ec", String.join("\n", commands))
                .directory(home.toFile())
                .redirectErrorStream(true);
        shell.environment().putAll(launcher.createProcessBuilder().environment());
        shell.environment().merge("PATH", launcher.script().getParent().toString(), (path, bin) -> bin + ":" + path);
        shell.environment()
                .put(
                        "FEWCLICKS_CACHE",
                        ExperimentFixture.CACHE.root().toAbsolutePath().toString());
        Launcher.Exit exit = Launcher.Exit.of(shell.start());
        assertThat(exit.code()).as(exit.output()).isZero();
        assertThat(exit.output()).contains("of 20 videos, held out by video", "false-alarms-per-minute");
        return home.resolve("try");
    }

    static double computeMap(Path demoDirectory, String detectionsFile, Metric metric) {
        return new Fewclicks(ExperimentFixture.CACHE.root(), _ -> {})
                .evaluate(
                        demoDirectory.resolve("truth.csv"),
                        CsvFiles.readDetections(demoDirectory.resolve(detectionsFile)))
                .measure(metric)
                .value();
    }
}
