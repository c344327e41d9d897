package org.fewclicks.video;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.fewclicks.base.BadInputException;
import org.fewclicks.cache.Cache;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random access must give the frames, the numbers and the times of sequential decoding. */
class SeekableVideoTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "seek-open-gop.mp4",
                "seek-edit-list.mp4",
                "seek-variable-rate.mkv",
                "seek-cut.ts",
                "seek-interlaced.ts",
                "seek-hevc.mp4",
                "seek-vp9.webm",
                "seek-h264.avi",
                "seek-mpeg4.avi",
                "seek-program.mpg",
                "seek-elementary.h264",
                "seek-static.avi",
                "almost-square-pixels.mp4",
                "animation.gif",
                "av1-10-bit.mkv",
                "b-frames.avi",
                "broadcast.mxf",
                "camera.m2ts",
                "disc.vob",
                "dropped-frames.avi",
                "elementary.m2v",
                "flash.flv",
                "grey.mkv",
                "mirrored.mp4",
                "odd.webm",
                "streamed.mkv",
                "theora.ogv",
                "turned-90.mp4",
                "uneven-rate.mkv",
                "wide-pixels-turned.mp4",
                "windows.asf",
                "with-sound.mov"
            })
    void anyOrderGivesTheFramesOfSequentialDecoding(String name) throws IOException {
        Path file = TestPatterns.copyResource(name, directory);
        Cache cache = new Cache(directory.resolve("cache"));
        Video video = Video.open(name, file, cache);
        SeekableVideo.open(file, cache);
        SeekableVideo cached = SeekableVideo.open(file, cache);

        assertSameFrames(cached, video);
        assertThat(IntStream.rangeClosed(0, video.frameCount())
                        .mapToDouble(cached::getStartSeconds)
                        .toArray())
                .containsExactly(video.readFrameStartSeconds(cache), within(1e-6));
        assertSameFrames(SeekableVideo.openByDecoding(file, cache), video);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "seek-open-gop.mp4",
                "seek-edit-list.mp4",
                "seek-variable-rate.mkv",
                "seek-cut.ts",
                "seek-hevc.mp4",
                "seek-vp9.webm"
            })
    void commonFormatsAreIndexedWithoutDecoding(String name) throws IOException {
        assertThat(SeekIndexBuilder.scanPackets(TestPatterns.copyResource(name, directory))
                        .orElseThrow()
                        .seekPoints())
                .hasSizeGreaterThan(2);
    }

    /** Decoding from the start would reach the damage, so the last frame can only be read by seeking. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "seek-h264.avi",
                "seek-mpeg4.avi",
                "seek-program.mpg",
                "seek-elementary.h264",
                "seek-interlaced.ts"
            })
    void otherFormatsAreNotDecodedFromTheStart(String name) throws IOException {
        Path file = TestPatterns.copyResource(name, directory);
        Cache cache = new Cache(directory.resolve("cache"));
        Video video = Video.open(name, file, cache);
        Frame expected = TestPatterns.readFrames(video, video.size()).getLast();
        try (SeekableVideo.FrameReader reader = SeekableVideo.open(file, cache).openReader()) {
            byte[] bytes = Files.readAllBytes(file);
            Arrays.fill(bytes, bytes.length / 2, bytes.length * 2 / 3, (byte) 0);
            Files.write(file, bytes);

            assertThat(reader.readFrame(video.frameCount() - 1, video.size()).bgr())
                    .isEqualTo(expected.bgr());
        }
    }

    @Test
    void anImageSequenceIsReadByFile() throws IOException {
        Path images = Files.createDirectory(directory.resolve("images"));
        for (int frame = 0; frame < 12; frame++) {
            Files.writeString(
                    images.resolve(frame + ".ppm"),
                    "P6 1 1 255 " + String.valueOf((char) ('A' + frame)).repeat(3));
        }
        Cache cache = new Cache(directory.resolve("cache"));

        assertSameFrames(SeekableVideo.open(images, cache), Video.open("images", images, cache));
    }

    @Test
    void aTruncatedFileIsRefused() throws IOException {
        Path file = TestPatterns.copyResource("index-first.mp4", directory);
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) - 100));

        assertThatThrownBy(() -> SeekableVideo.open(file, new Cache(directory)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("truncated");
    }

    private static void assertSameFrames(SeekableVideo seekable, Video video) {
        assertThat(seekable.getSize()).isEqualTo(video.size());
        assertThat(seekable.getFrameCount()).isEqualTo(video.frameCount());
        List<Frame> expected = TestPatterns.readFrames(video, video.size());
        int count = video.frameCount();
        Random random = new Random(1);
        for (IntStream order : List.of(
                IntStream.range(0, count).map(i -> count - 1 - i),
                random.ints(30, 0, count),
                random.ints(30, 0, count))) {
            try (SeekableVideo.FrameReader reader = seekable.openReader()) {
                order.forEach(frame -> assertThat(
                                reader.readFrame(frame, video.size()).bgr())
                        .as("frame %d", frame)
                        .isEqualTo(expected.get(frame).bgr()));
            }
        }
    }
}
