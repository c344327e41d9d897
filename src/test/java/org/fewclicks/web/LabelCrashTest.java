package org.fewclicks.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.fewclicks.Launcher;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.annotation.format.LabelFiles;
import org.fewclicks.api.workspace.LabelEdit;
import org.fewclicks.api.workspace.WorkspaceFixture;
import org.fewclicks.cli.Main;
import org.fewclicks.geometry.Point;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class LabelCrashTest {
    private static final int KILL_COUNT = 3;
    private static final int CLIENT_COUNT = 3;

    /** Several clients keep the server writing, so that SIGKILL arrives at any point of a save. */
    @Test
    void everyConfirmedLabelSurvivesSigkill(@TempDir Path directory) throws Exception {
        WorkspaceFixture fixture = WorkspaceFixture.create(directory);
        Files.writeString(fixture.getLabelFile(), "video,frame,label,track,x,y\n,,wave,,,\n");
        Launcher launcher = Launcher.install(directory.resolve("home"), Main.class);
        LabelServerTest.createPageDirectory(directory.resolve("home/lib/page"));
        Random random = new Random(1);
        Set<Point> confirmedPoints = ConcurrentHashMap.newKeySet();

        for (int round = 0; round < KILL_COUNT; round++) {
            Process server = launcher.createProcessBuilder(
                            "label",
                            "--videos",
                            fixture.getVideoDirectory(),
                            "--labels",
                            fixture.getLabelFile(),
                            "--pretrained",
                            "none")
                    .redirectErrorStream(false)
                    .start();
            CountDownLatch remainingEdits = new CountDownLatch(random.nextInt(10, 40));
            try (ExecutorService clients = Executors.newVirtualThreadPerTaskExecutor()) {
                try {
                    PageClient client = PageClient.connect(server);
                    for (int i = 0; i < CLIENT_COUNT; i++) {
                        clients.execute(() -> clickUntilKilled(client, random, confirmedPoints, remainingEdits));
                    }
                    assertThat(remainingEdits.await(2, TimeUnit.MINUTES)).isTrue();
                    Thread.sleep(Duration.ofNanos(random.nextInt(10_000_000)));
                } finally {
                    server.destroyForcibly().waitFor();
                }
            }

            assertThat(LabelFiles.read(fixture.getLabelFile(), VideoMetadataProvider.UNKNOWN)
                            .getPoints())
                    .extracting(instance -> instance.points().getFirst().point())
                    .containsAll(confirmedPoints);
        }
    }

    private static void clickUntilKilled(
            PageClient client, Random random, Set<Point> confirmedPoints, CountDownLatch remainingEdits) {
        try {
            while (true) {
                Point point = new Point(random.nextDouble(64), random.nextDouble(48));
                client.postJson("edit", new LabelEdit.AddClick("a", "wave", 3, point));
                confirmedPoints.add(point);
                remainingEdits.countDown();
            }
        } catch (IOException | InterruptedException expected) {
            // The server was killed.
        }
    }
}
