package org.fewclicks.annotation.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.fewclicks.annotation.format.InputErrorAssertions.assertRefused;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.base.BadInputException;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The resources were written by Python's pickle module from NumPy arrays of several types and orders. */
class PickleTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(ints = {0, 2, 4, 5})
    void actCountsFramesFromOneAndIncludesBothCorners(int protocol) throws IOException {
        AnnotationSet labels = LabelFiles.read(
                writeFile(readResource("act-protocol" + protocol + ".pkl")), VideoMetadataProvider.UNKNOWN);
        assertThat(labels.getBoxes())
                .containsExactly(
                        new Instance("a", "jump", "0", createTube(0, new Box(2, 3, 12, 13), 2, new Box(4, 5, 14, 15))),
                        new Instance("b/ü", "run", "0", createTube(1, new Box(0, 1, 10, 9), 2, new Box(1, 2, 10, 9))));
        assertThat(labels.getSizes()).containsEntry("a", new Size(64, 48));
        assertThat(labels.getFrameCounts()).containsEntry("b/ü", 5);
        assertThat(labels.splits()).containsExactly(new AnnotationSet.Split(List.of("a"), List.of("b/ü")));
    }

    @Test
    void unsignedBytesDoNotOverflow() throws IOException {
        assertThat(LabelFiles.read(writeFile(readResource("pyannot.pkl")), VideoMetadataProvider.UNKNOWN)
                        .getBoxes())
                .containsExactly(new Instance(
                        "Diving/v_Diving_g01_c01",
                        "Diving",
                        "0",
                        createTube(1, new Box(200, 100, 300, 220), 2, new Box(201, 100, 301, 220))));
    }

    @Test
    void nothingIsCalledOrBuilt() throws IOException {
        Path sideEffect = directory.resolve("made");
        assertRefused(writeFile("cos\nmkdir\n(V" + sideEffect + "\ntR."), "references os.mkdir");
        assertRefused(writeFile("Vos\nVmkdir\n\u0093(V" + sideEffect + "\ntR."), "references os.mkdir");
        assertRefused(writeFile("(V" + sideEffect + "\nios\nmkdir\n."), "opcode 0x69");
        assertRefused(writeFile("cdatetime\ndate\n(I2020\nI1\nI1\ntR."), "references datetime.date");
        assertRefused(writeFile("cnumpy\ndtype\n(VO8\ntR."), "neither numbers nor text");
        assertRefused(writeFile("cnumpy\nndarray\n)\u0081."), "opcode 0x81");
        assertThat(sideEffect).doesNotExist();
    }

    @Test
    void falseLengthsCyclesAndDeepNestingAreRejected() throws IOException {
        assertRefused(writeFile("Bÿÿÿ\u007f."), "truncated");
        assertRefused(writeFile("}]p0\ng0\naNs."), "key is neither");
        assertRefused(writeFile(")" + "\u0085".repeat(100_000) + "."), "is not a dict");
    }

    @Test
    void aCorruptPickleIsBadInput() throws IOException {
        byte[] original = readResource("act-protocol4.pkl");
        SplittableRandom random = new SplittableRandom(1);
        for (int trial = 0; trial < 300; trial++) {
            assertRefused(
                    writeFile(Arrays.copyOf(original, random.nextInt(original.length))), "cannot load this pickle");
            byte[] corrupt = original.clone();
            corrupt[random.nextInt(original.length)] = (byte) random.nextInt(256);
            Path file = writeFile(corrupt);
            assertThat(catchThrowable(() -> LabelFiles.read(file, VideoMetadataProvider.UNKNOWN)))
                    .matches(thrown -> thrown == null || thrown instanceof BadInputException);
        }
    }

    private static Tube createTube(int first, Box firstBox, int second, Box secondBox) {
        return new Tube.Builder().add(first, firstBox).add(second, secondBox).build();
    }

    private static byte[] readResource(String name) throws IOException {
        try (InputStream input = Objects.requireNonNull(PickleTest.class.getResourceAsStream(name))) {
            return input.readAllBytes();
        }
    }

    private Path writeFile(String opcodes) throws IOException {
        return writeFile(opcodes.getBytes(ISO_8859_1));
    }

    private Path writeFile(byte[] bytes) throws IOException {
        return Files.write(directory.resolve("truth.pkl"), bytes);
    }
}
