package org.fewclicks.annotation.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.fewclicks.annotation.format.InputErrorAssertions.assertRefused;

import io.jhdf.HdfFile;
import io.jhdf.WritableHdfFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Tube;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

public class AptFileTest {
    @TempDir
    Path directory;

    /** Writes the tables as data sets 0, 1, ... */
    public static Path write(Path file, List<int[][]> tables) throws IOException {
        Files.createDirectories(file.getParent());
        try (WritableHdfFile hdf = HdfFile.write(file)) {
            for (int i = 0; i < tables.size(); i++) {
                hdf.putDataset(Integer.toString(i), tables.get(i));
            }
        }
        return file;
    }

    @Test
    void tubesComeInTheOrderOfTheirNumbers() throws IOException {
        List<int[][]> tables = IntStream.range(0, 12)
                .mapToObj(i -> new int[][] {{i, 1, 2, 3, 4}, {i + 1, 1, 2, 3, 4}})
                .toList();
        Path file = write(directory.resolve("run/a/nn10T50.hdf5"), tables);
        assertThat(AptFile.readTubes(AptFile.findFile(directory, "run/a")))
                .isEqualTo(IntStream.range(0, 12)
                        .mapToObj(i -> Tube.still(i, i + 1, new Box(1, 2, 3, 4)))
                        .toList());
        List<String> warnings = new ArrayList<>();
        assertThat(EvaluationFiles.read(
                                new TruthFile(file, VideoMetadataProvider.UNKNOWN),
                                OptionalInt.empty(),
                                file,
                                warnings::add)
                        .detections())
                .hasSize(12)
                .allMatch(detection -> detection.instance().video().equals("a"));
        assertThat(warnings).contains(file + ": tubes without a score, given the score 1: 12");
    }

    @Test
    void aVideoHasExactlyOneFile() throws IOException {
        Path file = Files.createFile(directory.resolve("a.hdf5"));
        assertThat(AptFile.findFile(directory, "a")).isEqualTo(file);
        assertThatThrownBy(() -> AptFile.findFile(directory, "run/a"))
                .hasMessageContaining("no tubes for video 'run/a'");
        Files.createFile(Files.createDirectory(directory.resolve("a")).resolve("tubes.hdf5"));
        assertThatThrownBy(() -> AptFile.findFile(directory, "a")).hasMessageContaining("keep one");
    }

    @Test
    void otherFilesAreRefused() throws IOException {
        assertRefused(Files.writeString(directory.resolve("text.hdf5"), "text"), "not APT's tubes");
        assertRefused(Files.writeString(directory.resolve("text.mat"), "text"), "not UCF101-24's");
        assertRefused(
                write(directory.resolve("wide.h5"), List.<int[][]>of(new int[2][6])),
                "expected the shape Nx5 or Nx3, got [2, 6]");
        assertRefused(write(directory.resolve("twice.h5"), List.<int[][]>of(new int[2][5])), "repeated");
    }
}
