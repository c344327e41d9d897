package org.fewclicks;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.fewclicks.Launcher.Exit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The JVM options that the launcher selects. {@code -XX:MaxRAM} simulates a machine's or a container's memory. */
@EnabledOnOs(OS.LINUX)
class LauncherTest {
    /** Prints the maximum heap size in megabytes. */
    public static final class HeapSizeMain {
        private HeapSizeMain() {}

        public static void main(String[] arguments) {
            String bytes = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                    .getVMOption("MaxHeapSize")
                    .getValue();
            System.out.println(Long.parseLong(bytes) >> 20);
        }
    }

    public static final class SharedArchiveMain {
        private SharedArchiveMain() {}

        public static void main(String[] arguments) {
            System.out.println(ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                    .filter(option -> option.startsWith("-XX:SharedArchiveFile="))
                    .toList());
        }
    }

    private final Launcher launcher;

    LauncherTest(@TempDir Path home) throws IOException {
        launcher = Launcher.install(home, HeapSizeMain.class);
    }

    @ParameterizedTest
    @CsvSource({
        "train,  -XX:MaxRAM=64g,          4864",
        "detect, -XX:MaxRAM=64g,          1408",
        "train,  -XX:MaxRAM=2000m,        1400",
        "train,  -XX:MaxRAM=2g -Xmx8000m, 8000"
    })
    void theHeapFollowsTheCommandAndTheMemoryButNotOpenMp(String command, String javaOptions, int expectedMegabytes)
            throws IOException, InterruptedException {
        ProcessBuilder builder = launcher.createProcessBuilder(command);
        builder.environment().put("OMP_NUM_THREADS", "64");
        builder.command()
                .addAll(0, List.of("bash", "-c", "exec taskset -c $(cut -d' ' -f39 /proc/self/stat) \"$@\"", "-"));

        assertThat(readHeapMegabytes(builder, javaOptions)).isEqualTo(expectedMegabytes);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "echo 50000 100000 >cpu.max",
                "mkdir cpu; echo 100000 >cpu/cpu.cfs_quota_us; echo 100000 >cpu/cpu.cfs_period_us"
            })
    void aCpuQuotaLimitsTheCoreCount(String quotaScript) throws IOException, InterruptedException {

        ProcessBuilder builder = launcher.createProcessBuilder("train");
        String script = "mount -t tmpfs none /sys/fs/cgroup; cd /sys/fs/cgroup; " + quotaScript + "; exec \"$@\"";
        builder.command().addAll(0, List.of("bash", "-ec", script, "-"));
        MountNamespace.wrapCommand(builder);

        assertThat(readHeapMegabytes(builder, "-XX:MaxRAM=64g")).isEqualTo(4864);
    }

    @Test
    void aRebuiltJarGetsANewClassArchive(@TempDir Path home) throws IOException, InterruptedException {
        ProcessBuilder builder = Launcher.install(home, SharedArchiveMain.class).createProcessBuilder("label");
        builder.environment().put("TMPDIR", home.toString());
        String before = Exit.of(builder.start()).output();
        String unchanged = Exit.of(builder.start()).output();

        Files.setLastModifiedTime(home.resolve("lib/fewclicks.jar"), FileTime.fromMillis(0));

        assertThat(unchanged).contains(".jsa").isEqualTo(before);
        assertThat(Exit.of(builder.start()).output()).contains(".jsa").isNotEqualTo(before);
    }

    private static int readHeapMegabytes(ProcessBuilder builder, String javaOptions)
            throws IOException, InterruptedException {
        builder.environment().put("JAVA_OPTS", javaOptions);
        Exit exit = Exit.of(builder.start());
        assertThat(exit.code()).as(exit.output()).isZero();
        return Integer.parseInt(exit.output().strip().lines().toList().getLast());
    }
}
