package org.fewclicks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.fewclicks.Launcher.Exit;
import org.fewclicks.base.AtomicFiles;
import org.fewclicks.cli.Main;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The install script, on a package with the real launcher. */
@Tag("slow")
class InstallTest {
    @TempDir
    private Path directory = Path.of("");

    private Path prefix = Path.of("");

    @BeforeEach
    void createPackage() throws IOException {
        prefix = directory.resolve("my tools");
        Path home = directory.resolve("package");
        Launcher.install(home, Main.class);
        Files.copy(Path.of("src/main/sh/install"), home.resolve("install"));
        AtomicFiles.writeString(
                home.resolve("experiments/mine.yaml"), Files.readString(Path.of("experiments/table1.yaml")));
        AtomicFiles.writeString(home.resolve("completion/fewclicks"), "");
    }

    @Test
    void anInstalledCommandFindsItsExperimentsFromAnyDirectoryAndCanBeRemoved() throws Exception {
        assertThat(install(prefix.toString()).code()).isZero();
        assertThat(install(prefix.toString()).code()).as("again").isZero();

        Launcher installed = new Launcher(prefix.resolve("bin/fewclicks"));
        Exit completion = Exit.of(installed
                .createProcessBuilder("generate-completion")
                .directory(directory.toFile())
                .start());
        assertThat(completion.output()).contains("\"mine\"", "--budget").doesNotContain("table1");

        assertThat(install("--remove", prefix.toString()).code()).isZero();
        try (Stream<Path> remainingPaths = Files.walk(prefix)) {
            assertThat(remainingPaths).allMatch(Files::isDirectory);
        }
    }

    @Test
    void unrelatedFilesAreNotModified() throws Exception {
        Path unrelatedFile = prefix.resolve("lib/fewclicks/notes.txt");
        AtomicFiles.writeString(unrelatedFile, "mine");
        assertThat(install(prefix.toString()).code()).isEqualTo(2);
        assertThat(install("--remove", prefix.toString()).code()).isEqualTo(2);
        assertThat(unrelatedFile).hasContent("mine");
    }

    private Exit install(String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(
                List.of("bash", directory.resolve("package/install").toString()));
        command.addAll(List.of(arguments));
        return Exit.of(new ProcessBuilder(command).redirectErrorStream(true).start());
    }
}
