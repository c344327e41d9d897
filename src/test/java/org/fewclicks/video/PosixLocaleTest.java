package org.fewclicks.video;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.fewclicks.Launcher;
import org.fewclicks.cache.Cache;
import org.fewclicks.geometry.Size;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The JVM fixes its file name encoding at startup, so this test uses the launcher. */
@DisabledOnOs(OS.WINDOWS)
@Tag("slow")
class PosixLocaleTest {
    /** Opens the video in its argument, and prints its name and frame count. */
    public static final class Probe {
        private Probe() {}

        public static void main(String[] arguments) {
            Video video = Video.open(arguments[0], Path.of(arguments[0]), new Cache(Path.of("cache")));
            System.out.println(video.name() + ": " + video.frameCount());
        }
    }

    @Test
    void opensAndPrintsANonAsciiName(@TempDir Path home) throws IOException, InterruptedException {
        String name = "café naïve.mp4";
        TestPatterns.write(home.resolve(name), new Size(64, 48), 3);
        ProcessBuilder builder =
                Launcher.install(home, Probe.class).createProcessBuilder(name).directory(home.toFile());
        builder.environment().put("LC_ALL", "POSIX");

        Process process = builder.start();

        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8)).contains(name + ": 3");
        assertThat(process.waitFor()).isZero();
    }
}
