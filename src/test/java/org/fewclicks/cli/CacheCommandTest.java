package org.fewclicks.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.fewclicks.base.BadInputException;
import org.fewclicks.cache.BinaryReader;
import org.fewclicks.cache.BinaryWriter;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.cache.CacheScanner;
import org.fewclicks.cache.Codec;
import org.fewclicks.dataset.demo.DemoClip;
import org.fewclicks.dataset.demo.Difficulty;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class CacheCommandTest {
    private static final String KEY = CacheKey.of("other").hex();

    private final Path directory;
    private final Cache cache;

    CacheCommandTest(@TempDir Path directory) {
        this.directory = directory;
        cache = new Cache(directory.resolve("cache"));
    }

    @Test
    void onlyPruneDeletes() throws IOException {
        assertThat(run()).containsIgnoringWhitespaces("total 0 0.0 kB");
        List<Path> entries = List.of(createEntry("models", 1), createEntry("models", 2), createEntry("vectors", 3));

        assertThat(run()).containsIgnoringWhitespaces("models 2 2.0 MB vectors 1 1.0 MB total 3 3.0 MB");
        assertThat(run("--stage=models")).contains("would delete").containsIgnoringWhitespaces("total 2");
        assertThat(entries).allMatch(Files::exists);
    }

    @Test
    void pruningSelectsByAgeSizeAndStage() throws IOException {
        List<Path> entries = List.of(
                createEntry("a", 1),
                createEntry("b", 2),
                createEntry("a", 3),
                createEntry("b", 4),
                createEntry("a", 40));
        Path completionMarker = createEntry(CacheScanner.COMPLETION_MARKER_STAGE, 0);

        run("--prune", "--older-than=30");
        assertThat(entries).map(Files::exists).containsExactly(true, true, true, true, false);
        assertThat(completionMarker).doesNotExist();
        run("--prune", "--keep=3.5M");
        assertThat(entries).map(Files::exists).containsExactly(true, true, true, false, false);
        run("--prune", "--stage=a");
        assertThat(entries).map(Files::exists).containsExactly(false, true, false, false, false);

        for (String invalidOption : List.of("--stage=c", "--keep=5", "--older-than=-1")) {
            assertThatThrownBy(() -> run("--prune", invalidOption)).isInstanceOf(BadInputException.class);
        }
        assertThat(entries.get(1)).exists();
    }

    @Test
    void unrelatedFilesAreNotDeleted() throws IOException {
        String temporaryFile = "models/.draft-" + UUID.randomUUID() + "-" + KEY + ".entry";
        List<Path> cacheFiles = List.of(
                createEntry("models", 0),
                DemoClip.list(Difficulty.STANDARD, "test", 1, 1)
                        .get(0)
                        .render(cache)
                        .file(),
                createFile("slurm/" + KEY + "/12_0.log", 0),
                createFile(temporaryFile, 2));
        List<Path> unrelatedFiles = new ArrayList<>();
        for (String name : List.of(
                "thesis.tex",
                KEY + ".entry",
                "models/best.entry",
                "models/" + KEY,
                "models/old/" + KEY + ".entry",
                "models/.draft-letter.txt",
                "demo/walk/test-00.mp4",
                "demo/" + KEY + "/walk/holiday.mp4",
                "slurm/12_0.log",
                "../outside/" + KEY + ".entry")) {
            unrelatedFiles.add(createFile(name, 99));
        }
        unrelatedFiles.add(createFile(temporaryFile.replace("models", "being-written"), 0));
        unrelatedFiles.add(Files.createSymbolicLink(cache.root().resolve("linked"), directory.resolve("outside")));
        unrelatedFiles.add(
                Files.createSymbolicLink(cache.root().resolve("models/" + KEY + ".entry"), unrelatedFiles.get(0)));

        run("--prune");

        assertThat(cacheFiles).noneMatch(Files::exists);
        assertThat(unrelatedFiles).allMatch(Files::exists);
    }

    private String run(String... arguments) {
        StringWriter out = new StringWriter();
        CacheCommand command = new CacheCommand();
        new CommandLine(command).setOut(new PrintWriter(out)).parseArgs(arguments);
        command.run(cache);
        return out.toString();
    }

    /** Creates an entry of one megabyte. */
    private Path createEntry(String stage, int daysAgo) throws IOException {
        CacheKey key = CacheKey.of(daysAgo);
        cache.put(stage, key, new Codec<>(BinaryWriter::putBytes, BinaryReader::getBytes), new byte[1_000_000]);
        return setLastUsed(cache.root().resolve(stage).resolve(key.hex() + ".entry"), daysAgo);
    }

    private Path createFile(String name, int daysAgo) throws IOException {
        Path file = cache.root().resolve(name).normalize();
        Files.createDirectories(file.getParent());
        return setLastUsed(Files.writeString(file, name), daysAgo);
    }

    private static Path setLastUsed(Path file, int daysAgo) throws IOException {
        FileTime time = FileTime.from(Instant.now().minus(Duration.ofDays(daysAgo)));
        Files.getFileAttributeView(file, BasicFileAttributeView.class).setTimes(time, time, null);
        return file;
    }
}
