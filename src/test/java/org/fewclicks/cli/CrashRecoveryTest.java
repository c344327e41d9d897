package org.fewclicks.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.fewclicks.Launcher;
import org.fewclicks.Launcher.Exit;
import org.fewclicks.MountNamespace;
import org.fewclicks.dataset.RenderedDatasetFixture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Real processes that are killed, share a cache, or run out of disk or memory. */
@EnabledOnOs(OS.LINUX)
@Tag("slow")
class CrashRecoveryTest {
    private static final int EXIT_SIGKILL = 128 + 9;
    private static final int NEVER = Integer.MAX_VALUE;
    private static final String QUICK_START = "-XX:TieredStopAtLevel=1";

    @TempDir
    Path directory;

    private RenderedDatasetFixture data;
    private Launcher staged;
    private Map<String, String> expected;

    @BeforeEach
    void computeExpectedOutput() throws IOException {
        data = RenderedDatasetFixture.create(directory);
        StagedRunMain.prepare(data);
        staged = Launcher.install(directory.resolve("staged"), StagedRunMain.class);
        assertThat(resume(createCache("whole"), directory.resolve("out"))).isEqualTo(StagedRunMain.STEP_COUNT);
        expected = readContents(directory.resolve("out"));
        assertThat(expected).hasSize(3);
    }

    @Test
    void aKilledRunResumesToTheSameBytesAndRedoesNothingThatWasFinished() throws IOException, InterruptedException {
        Set<Integer> progress = new HashSet<>();
        for (int seed = 1; seed <= 20; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            int killStep = Math.min(StagedRunMain.STEP_COUNT, random.nextInt(1, StagedRunMain.STEP_COUNT + 4));
            Path cache = createCache("killed" + seed);
            Path out = directory.resolve("out" + seed);
            // The process blocks one step after killStep, in case this thread is delayed.
            Process process =
                    start(staged.createProcessBuilder(data.root(), cache, out, killStep + 1), "-Dfewclicks.stay=true");
            for (int completedSteps = 0, read = 0;
                    completedSteps < killStep && read >= 0;
                    completedSteps += read == '*' ? 1 : 0) {
                read = process.getInputStream().read();
            }
            while (killStep == StagedRunMain.STEP_COUNT && process.isAlive() && !Files.exists(out)) {
                Thread.sleep(1);
            }
            LockSupport.parkNanos(random.nextLong(4_000_000));
            assertThat(process.destroyForcibly().waitFor()).isEqualTo(EXIT_SIGKILL);
            assertThat(expected).containsAllEntriesOf(readContents(out));
            int finished =
                    Math.min(StagedRunMain.STEP_COUNT, listEntries(cache).size()); // The blind baselines come last.

            assertThat(resume(cache, out)).as("seed " + seed).isEqualTo(StagedRunMain.STEP_COUNT - finished);
            assertThat(readContents(out)).as("seed " + seed).isEqualTo(expected);
            progress.add(finished);
        }
        assertThat(progress).hasSizeGreaterThan(5).contains(StagedRunMain.STEP_COUNT);
    }

    @Test
    void twoRunsShareOneCache() throws IOException, InterruptedException {
        Path cache = createCache("shared");
        Path first = directory.resolve("first");
        Process other = start(staged.createProcessBuilder(data.root(), cache, first, NEVER), "");
        // Both then miss the same entries at the same time.
        assertThat(other.getInputStream().read()).isNotNegative();

        resume(cache, directory.resolve("second"));

        assertThat(Exit.of(other).code()).isZero();
        assertThat(readContents(first)).isEqualTo(expected);
        assertThat(readContents(directory.resolve("second"))).isEqualTo(expected);
        assertThat(resume(cache, directory.resolve("third"))).isZero();
    }

    @Test
    void corruptEntriesAreRecomputed() throws IOException {
        Path cache = directory.resolve("whole");
        byte[] otherEntry = Files.readAllBytes(listEntries(cache).get(0));
        List<UnaryOperator<byte[]>> corruptions = List.of(
                bytes -> new byte[0],
                bytes -> Arrays.copyOf(bytes, bytes.length / 2),
                bytes -> new byte[bytes.length],
                bytes -> Arrays.equals(bytes, otherEntry) ? new byte[1] : otherEntry,
                bytes -> {
                    bytes[bytes.length / 2] ^= 1;
                    return bytes;
                });
        for (UnaryOperator<byte[]> corruption : corruptions) {
            for (Path entry : listEntries(cache)) {
                Files.write(entry, corruption.apply(Files.readAllBytes(entry)));
            }

            assertThat(resume(cache, directory.resolve("out"))).isEqualTo(StagedRunMain.STEP_COUNT);
            assertThat(readContents(directory.resolve("out"))).isEqualTo(expected);
        }
    }

    /** The disk has room for one more small file, and a run writes three. */
    @Test
    void aFullDiskKeepsEarlierResultsAndLabels() throws IOException, InterruptedException {
        Path out = createEarlierFiles();
        Path labels = Files.writeString(directory.resolve("labels.csv"), createBoxesCsv(1000));
        String fill = "head -c 1M /dev/zero >\"$0/filler\" 2>/dev/null; truncate -s -4096 \"$0/filler\"";
        for (ProcessBuilder command : List.of(
                staged.createProcessBuilder(data.root(), directory.resolve("whole"), out, NEVER),
                staged.createProcessBuilder(data.root(), out.resolve("cache"), out, NEVER),
                installProduct().createProcessBuilder("convert", labels, out.resolve("labels.csv")))) {
            assertFailureMessage(runOnSmallDisk(out, fill, command), "No space left", "free some space");
        }
    }

    @Test
    void aReadOnlyDirectoryKeepsEarlierResultsAndLabels() throws IOException, InterruptedException {
        Path out = createEarlierFiles();
        ProcessBuilder run = staged.createProcessBuilder(data.root(), directory.resolve("whole"), out, NEVER);
        assertFailureMessage(
                runOnSmallDisk(out, "mount -o remount,ro \"$0\"", run), "Read-only", "choose a writable directory");

        ProcessBuilder convert = installProduct()
                .createProcessBuilder("convert", data.resolveFile("boxes.csv"), out.resolve("labels.csv"));
        // In a namespace of its own, even root must obey permissions.
        convert.command().addAll(0, List.of("unshare", "--user"));
        assertFailureMessage(
                runOnSmallDisk(out, "chmod -R a-w \"$0\"", convert), "no permission", "choose another directory");
    }

    @Test
    void tooLittleMemoryKeepsEarlierLabels() throws IOException, InterruptedException {
        Path out = createEarlierFiles();
        Map<String, String> earlier = readContents(out);
        Path labels = Files.writeString(directory.resolve("labels.csv"), createBoxesCsv(500_000));

        Exit exit = Exit.of(
                start(installProduct().createProcessBuilder("convert", labels, out.resolve("labels.csv")), "-Xmx16m"));

        assertFailureMessage(exit, "out of memory", "JAVA_OPTS=-Xmx");
        assertThat(readContents(out)).isEqualTo(earlier);
    }

    /** JavaCPP unpacks FFmpeg under a file lock, by default in the home directory. */
    @Test
    void nothingIsLockedInTheHomeDirectory() throws IOException, InterruptedException {
        Path home = Files.createDirectory(directory.resolve("home"));
        ProcessBuilder run =
                staged.createProcessBuilder(data.root(), directory.resolve("empty"), directory.resolve("out"), NEVER);

        assertThat(Exit.of(start(run, "-Duser.home=" + home)).code()).isZero();
        assertThat(home).isEmptyDirectory();
    }

    private static void assertFailureMessage(Exit exit, String cause, String hint) {
        assertThat(exit.code()).as(exit.output()).isEqualTo(1);
        assertThat(exit.output()).contains(cause, hint).doesNotContain("\tat ", "differ");
    }

    /** Runs the command with the directory's files on a private tmpfs of 256 kB, and exits with 9 if any has changed. */
    private Exit runOnSmallDisk(Path out, String preparation, ProcessBuilder command)
            throws IOException, InterruptedException {

        command.command().addAll(0, List.of("bash", "-c", """
                cd "$0" && mount -t tmpfs -o size=256k none "$0" && cp -r . "$0" || exit 8
                %s
                (cd / && "$@")
                status=$?
                diff -r -x filler -x cache . "$0" || exit 9
                exit $status
                """.formatted(preparation), out.toString()));
        MountNamespace.wrapCommand(command);
        return Exit.of(start(command, ""));
    }

    /** Labels, and results that the next run would change. */
    private Path createEarlierFiles() throws IOException {
        Path out = directory.resolve("out");
        Files.writeString(out.resolve("labels.csv"), createBoxesCsv(3));
        Path definition = data.resolveFile("staged.yaml");
        Files.writeString(definition, Files.readString(definition).replace("seeds: 2", "seeds: 1"));
        return out;
    }

    private static String createBoxesCsv(int count) {
        StringBuilder text = new StringBuilder("video,frame,label,x1,y1,x2,y2\n");
        for (int frame = 0; frame < count; frame++) {
            text.append("a,").append(frame).append(",run,1,2,3,4\n");
        }
        return text.toString();
    }

    private Launcher installProduct() throws IOException {
        return Launcher.install(directory.resolve("product"), Main.class);
    }

    private static Process start(ProcessBuilder builder, String options) throws IOException {
        builder.environment().put("JAVA_OPTS", QUICK_START + " " + options);
        return builder.start();
    }

    /** Returns the number of steps that were computed. */
    private int resume(Path cache, Path out) {
        AtomicInteger work = new AtomicInteger();
        new StagedRunMain(work::incrementAndGet).publish(data.root(), cache, out);
        return work.get();
    }

    /** Creates a cache with only the video metadata, so that a process need not load FFmpeg. */
    private Path createCache(String name) throws IOException {
        PathUtils.copyDirectory(data.cache().root(), directory.resolve(name));
        return directory.resolve(name);
    }

    /** Lists the entries of the study's stages. */
    private static List<Path> listEntries(Path cache) throws IOException {
        List<Path> entries = new ArrayList<>();
        for (String stage : List.of("parts", "models", "trials")) {
            entries.addAll(listFiles(cache.resolve(stage)));
        }
        return entries;
    }

    private static Map<String, String> readContents(Path root) throws IOException {
        Map<String, String> contents = new TreeMap<>();
        for (Path file : listFiles(root)) {
            contents.put(root.relativize(file).toString(), Files.readString(file, ISO_8859_1));
        }
        return contents;
    }

    /** Excludes temporary files. */
    private static List<Path> listFiles(Path root) throws IOException {
        try (Stream<Path> all = Files.exists(root) ? Files.walk(root) : Stream.empty()) {
            return all.filter(file ->
                            Files.isRegularFile(file) && !file.toString().contains("/.draft-"))
                    .toList();
        }
    }
}
