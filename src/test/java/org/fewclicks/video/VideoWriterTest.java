package org.fewclicks.video;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.fewclicks.cache.Cache;
import org.fewclicks.geometry.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VideoWriterTest {
    private static final Size SIZE = new Size(64, 48);

    @Test
    void writesH264ThatReadsBack(@TempDir Path directory) throws IOException {
        Path file = TestPatterns.write(directory.resolve("a.mp4"), SIZE, 12);

        Video video = Video.open("a", file, new Cache(directory));

        TestPatterns.assertPatterns(video, SIZE, 12);
        assertThat(video.readFrameRate()).isEqualTo(30);
        assertThat(Files.readString(file, StandardCharsets.ISO_8859_1)).containsSubsequence("moov", "avcC", "mdat");
    }

    @Test
    void writesTheSameBytesAgain(@TempDir Path directory) {
        assertThat(TestPatterns.write(directory.resolve("a.mp4"), SIZE, 12))
                .hasSameBinaryContentAs(TestPatterns.write(directory.resolve("b.mp4"), SIZE, 12));
    }

    @Test
    void padsOddAndTinySides(@TempDir Path directory) {
        Cache cache = new Cache(directory);

        TestPatterns.assertPatterns(
                Video.open("a", TestPatterns.write(directory.resolve("a.mp4"), new Size(63, 47), 3), cache), SIZE, 3);
        assertThat(Video.open("b", TestPatterns.write(directory.resolve("b.mp4"), new Size(5, 33), 1), cache)
                        .size())
                .isEqualTo(new Size(16, 34));
    }

    @Test
    void aFailureLeavesTheEarlierFileAndNothingElse(@TempDir Path directory) throws IOException {
        Path file = TestPatterns.write(directory.resolve("a.mp4"), SIZE, 3);
        byte[] earlier = Files.readAllBytes(file);

        assertThatThrownBy(() -> VideoWriter.write(file, SIZE, 25, sink -> {
                    sink.accept(TestPatterns.createFrame(SIZE, 0));
                    sink.accept(TestPatterns.createFrame(new Size(32, 32), 1));
                }))
                .hasMessage("a frame of 32x32 in a video of 64x48");

        assertThat(file).hasBinaryContent(earlier);
        assertThat(directory).isDirectoryNotContaining(other -> !other.equals(file));
    }
}
