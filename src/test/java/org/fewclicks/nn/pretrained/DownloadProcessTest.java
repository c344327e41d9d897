package org.fewclicks.nn.pretrained;

import static org.assertj.core.api.Assertions.assertThat;
import static org.fewclicks.nn.pretrained.FakeHub.sendFile;
import static org.fewclicks.nn.pretrained.FakeHub.sendWithPause;
import static org.fewclicks.nn.pretrained.FakeModel.CONTENT;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.fewclicks.Launcher;
import org.fewclicks.Launcher.Exit;
import org.fewclicks.MountNamespace;
import org.fewclicks.cli.Main;
import org.fewclicks.geometry.Size;
import org.fewclicks.labeling.propagation.SpriteVideo;
import org.fewclicks.video.Frame;
import org.fewclicks.video.VideoWriter;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Downloads in real processes that are concurrent, are killed, or have no disk space or network. */
@EnabledOnOs(OS.LINUX)
@Timeout(120)
@Tag("slow")
class DownloadProcessTest {
    private static final int PAUSE_OFFSET = 1_200_000;

    @AutoClose
    private final FakeHub hub = new FakeHub();

    private final CountDownLatch resumeLatch = new CountDownLatch(1);

    @TempDir
    private Path directory;

    @Test
    void twoConcurrentProcessesBothSucceedAndLeaveOneFile() throws IOException, InterruptedException {
        Launcher launcher = Launcher.install(directory.resolve("app"), FakeModel.class);
        hub.enqueue(sendWithPause(CONTENT, PAUSE_OFFSET, resumeLatch), sendFile(CONTENT));
        Process pausedProcess = startUntilPaused(launcher);

        assertSuccess(createProcessBuilder(launcher).start());
        resumeLatch.countDown();
        assertSuccess(pausedProcess);

        assertThat(hub.getRequestedOffsets()).containsExactly(0, PAUSE_OFFSET);
    }

    @Test
    void theDownloadOfAKilledProcessResumes() throws IOException, InterruptedException {
        Launcher launcher = Launcher.install(directory.resolve("app"), FakeModel.class);
        hub.enqueue(sendWithPause(CONTENT, PAUSE_OFFSET, resumeLatch), sendFile(CONTENT));
        startUntilPaused(launcher).destroyForcibly().waitFor();
        assertThat(getModelDirectory().resolve("model.safetensors")).doesNotExist();

        assertSuccess(createProcessBuilder(launcher).start());

        assertThat(hub.getRequestedOffsets()).containsExactly(0, PAUSE_OFFSET);
    }

    /** The cache is a private tmpfs of 256 kB, which is listed after the command. */
    @Test
    void aFullDiskExitsWith1AndKeepsOnlyAPartialFile() throws IOException, InterruptedException {

        hub.enqueue(exchange -> {
            exchange.sendResponseHeaders(200, PretrainedModel.DETR_RESNET_50.byteCount());
            exchange.getResponseBody().write(CONTENT);
        });
        Path cacheDirectory = Files.createDirectory(directory.resolve("cache"));
        ProcessBuilder builder =
                createProcessBuilder(Launcher.install(directory.resolve("app"), Main.class), "models", "download");
        builder.command().addAll(0, List.of("bash", "-c", """
                mount -t tmpfs -o size=256k none "$0" || exit 8
                "$@"
                status=$?
                echo "files: $(ls -A "$0"/pretrained/*)"
                exit $status
                """, cacheDirectory.toString()));
        MountNamespace.wrapCommand(builder);

        Exit exit = Exit.of(builder.start());

        assertThat(exit.code()).as(exit.output()).isEqualTo(1);
        assertThat(exit.output())
                .contains("No space left", "free some space")
                .doesNotContain("\tat ")
                .endsWith("files: model.safetensors.part\n");
    }

    /** The endpoint is a port that this test binds without listening, so the connection is refused. */
    @Test
    void personsWithoutNetworkOrModelExitsWith2AndNamesTheRemedies() throws IOException, InterruptedException {
        Size size = new Size(64, 64);
        VideoWriter.write(
                directory.resolve("videos/a.mp4"),
                size,
                25,
                sink -> sink.accept(new Frame(size, new byte[3 * size.area()])));
        Path outputFile = directory.resolve("persons.csv");
        ProcessBuilder builder = createProcessBuilder(
                Launcher.install(directory.resolve("app"), Main.class),
                "persons",
                "--videos",
                directory.resolve("videos"),
                "--out",
                outputFile);
        try (Socket socket = new Socket()) {
            socket.bind(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0));
            builder.environment().put("HF_ENDPOINT", "http://127.0.0.1:" + socket.getLocalPort());

            Exit exit = Exit.of(builder.start());

            assertThat(exit.code()).as(exit.output()).isEqualTo(2);
            assertThat(exit.output())
                    .contains(
                            "Apache-2.0",
                            "Connection refused",
                            "models download --out DIR",
                            "--pretrained DIR",
                            "--detector FILE")
                    .doesNotContain("\tat ");
            assertThat(outputFile).doesNotExist();
        }
    }

    @Test
    void trainWithoutNetworkOrModelsExitsWith2AndNamesTheRemedies() throws IOException, InterruptedException {
        SpriteVideo.createOscillating(10).write(directory.resolve("videos/a.mp4"));
        Path labelsFile =
                Files.writeString(directory.resolve("clicks.csv"), "video,frame,label,x,y\na,5,swing,80,60\n");
        Path modelFile = directory.resolve("actions.model");
        ProcessBuilder builder = createProcessBuilder(
                Launcher.install(directory.resolve("app"), Main.class),
                "train",
                "--videos",
                directory.resolve("videos"),
                "--labels",
                labelsFile,
                "--model",
                modelFile);
        builder.environment().put("HF_HUB_OFFLINE", "1");

        Exit exit = Exit.of(builder.start());

        assertThat(exit.code()).as(exit.output()).isEqualTo(2);
        assertThat(exit.output())
                .contains("HF_HUB_OFFLINE", "--pretrained DIR", "--pretrained none")
                .doesNotContain("\tat ");
        assertThat(modelFile).doesNotExist();
        assertThat(hub.getRequestedOffsets()).isEmpty();
    }

    private Process startUntilPaused(Launcher launcher) throws IOException, InterruptedException {
        File modelDirectory = Files.createDirectories(getModelDirectory()).toFile();
        Process process = createProcessBuilder(launcher).start();
        while (Stream.of(modelDirectory.listFiles()).noneMatch(file -> file.length() == PAUSE_OFFSET)) {
            assertThat(process.isAlive()).isTrue();
            Thread.sleep(10);
        }
        return process;
    }

    private void assertSuccess(Process process) throws IOException, InterruptedException {
        Exit exit = Exit.of(process);
        assertThat(exit.code()).as(exit.output()).isZero();
        assertThat(getModelDirectory().toFile().list()).containsExactly("model.safetensors");
        assertThat(getModelDirectory().resolve("model.safetensors")).hasBinaryContent(CONTENT);
    }

    private ProcessBuilder createProcessBuilder(Launcher launcher, Object... arguments) {
        ProcessBuilder builder = launcher.createProcessBuilder(arguments);
        builder.environment().keySet().removeIf(name -> name.matches("(?i)HF_.*|.*_proxy"));
        builder.environment()
                .putAll(Map.of(
                        "HF_ENDPOINT",
                        hub.getUrl(),
                        "FEWCLICKS_CACHE",
                        directory.resolve("cache").toString(),
                        "JAVA_OPTS",
                        "-XX:TieredStopAtLevel=1"));
        return builder;
    }

    private Path getModelDirectory() {
        return directory.resolve("cache/pretrained/tiny");
    }
}
