package org.fewclicks.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.fewclicks.Launcher;
import org.fewclicks.Launcher.Exit;
import org.fewclicks.cli.Main;
import org.fewclicks.dataset.RenderedDatasetFixture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Submits to another cluster, with mock Slurm commands whose jobs are visible only with {@code --clusters=far}. */
@DisabledOnOs(OS.WINDOWS)
@Tag("slow")
class RemoteClusterTest {
    private static final String MOCK_SCRIPT = """
            #!/usr/bin/env bash
            case ${0##*/} in
              sbatch)
                cat >/dev/null
                id=$(($(wc -l <queue) + 100))
                for option; do [[ $option == --job-name=* ]] && echo "$id ${option#*=}" >>queue; done
                echo "$id;far" ;;
              squeue) [[ " $* " != *" --clusters=far "* ]] || { echo 'CLUSTER: far'; cat queue; } ;;
            esac
            """;

    @Test
    void theCommandWaitsForRemoteJobsAndARerunSubmitsNoDuplicates(@TempDir Path home)
            throws IOException, InterruptedException {
        RenderedDatasetFixture data = RenderedDatasetFixture.create(home);
        data.writeFrames("videos/a", "1");
        data.writeFrames("videos/b", "1");
        data.writeText("boxes.csv", "video,frame,label,x1,y1,x2,y2\na,0,run,1,1,9,9\nb,0,run,1,1,9,9\n");
        data.writeText("split.csv", "video,split\na,train\nb,test\n");
        Files.writeString(
                home.resolve("trial.yaml"),
                "{title: A, source: B, study: fill-quality, seeds: 1, metrics: [mean-iou]}");
        ProcessBuilder builder = Launcher.install(home, Main.class)
                .createProcessBuilder("run", "trial.yaml", "--data", data.root(), "--on=slurm", "--sbatch=-Mfar")
                .directory(home.toFile());
        for (String program : List.of("sbatch", "squeue", "scontrol")) {
            Path mock = Files.writeString(home.resolve("bin").resolve(program), MOCK_SCRIPT);
            Files.setPosixFilePermissions(mock, PosixFilePermissions.fromString("rwx------"));
        }
        Path queue = Files.createFile(home.resolve("queue"));
        builder.environment().merge("PATH", home.resolve("bin").toString(), (path, bin) -> bin + ":" + path);
        builder.environment().put("FEWCLICKS_CACHE", data.cache().root().toString());

        assertThat(interruptAfter(builder, "Logs are in")).contains("scancel --clusters=far 100 101");
        List<String> submittedJobs = Files.readAllLines(queue);

        assertThat(interruptAfter(builder, "Waiting for the jobs")).contains("scancel --clusters=far 100 101");
        assertThat(Files.readAllLines(queue)).isEqualTo(submittedJobs);
    }

    @ParameterizedTest
    @CsvSource({
        "--clusters=far, '',   scancel --clusters=far 7",
        "-M far,         near, scancel --clusters=far 7",
        "--mem=1G,       near, scancel --clusters=near 7",
        "--mem=1G,       '',   scancel 7"
    })
    void anOptionOverridesTheEnvironment(String option, String variable, String expected) {
        Slurm slurm = new Slurm(List.of(option), Map.of("SBATCH_CLUSTERS", variable));

        assertThat(slurm.formatCancelCommand(List.of("7"))).isEqualTo(expected);
    }

    @Test
    void aListOfClustersIsRejected() {
        assertThatThrownBy(() -> new Slurm(List.of("--clusters=a,b"), Map.of())).hasMessageContaining("one cluster");
    }

    /** Terminates the command at the first line that starts with {@code linePrefix}, and returns the later output. */
    private static String interruptAfter(ProcessBuilder builder, String linePrefix)
            throws IOException, InterruptedException {
        Process process = builder.start();
        StringBuilder output = new StringBuilder();
        for (int next = 0; next >= 0 && output.indexOf(linePrefix) < 0; output.append((char) next)) {
            next = process.getInputStream().read();
        }
        process.toHandle().destroy();
        assertThat(output).contains(linePrefix);
        return Exit.of(process).output();
    }
}
