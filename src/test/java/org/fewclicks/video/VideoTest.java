package org.fewclicks.video;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.fewclicks.video.TestPatterns.BLUE;
import static org.fewclicks.video.TestPatterns.GREEN;
import static org.fewclicks.video.TestPatterns.RED;
import static org.fewclicks.video.TestPatterns.assertPatterns;
import static org.fewclicks.video.TestPatterns.assertQuadrants;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.zip.GZIPInputStream;
import javax.imageio.ImageIO;
import org.fewclicks.base.BadInputException;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.dataset.VideoDirectory;
import org.fewclicks.geometry.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VideoTest {
    private static final Size SIZE = new Size(64, 48);
    private static final int FRAME_COUNT = 12;

    private final Path directory;

    VideoTest(@TempDir Path directory) {
        this.directory = directory;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "index-first.mp4",
                "index-last.mp4",
                "streamed.mkv",
                "bt709.mkv",
                "uneven-rate.mkv",
                "av1-10-bit.mkv",
                "b-frames.avi",
                "with-sound.mov",
                "broadcast.mxf",
                "disc.vob",
                "transport.ts",
                "camera.m2ts",
                "elementary.m2v",
                "program.mpg",
                "windows.asf",
                "flash.flv",
                "theora.ogv",
                "animation.gif",
                "elementary.h264"
            })
    void decodesEveryFrameOnceInOrderWithItsColors(String name) throws IOException {
        assertPatterns(openCopy(name), SIZE, FRAME_COUNT);
        assertThat(new VideoDirectory(directory, new Cache(directory.resolve("cache"))).getNames())
                .hasSize(1);
    }

    /** The expected pictures are those that FFmpeg's own command writes with {@code -fps_mode cfr}. */
    @ParameterizedTest
    @CsvSource({
        "dropped-frames.avi, 0 1 2 3 3 4 5 6 7 7 7 8 8 9 10 11",
        "b-frames.avi,       0 0 1 2 3 4 5 6 7 8 9 10 11",
        "index-last.mp4,     0 1 2 3 4 5 6 7 8 9 10 11"
    })
    void repeatsPicturesToFillTimestampGaps(String name, String expectedPictures) throws IOException {
        Video sequential = openCopy(name);
        Video video = Video.open(
                "clip",
                sequential.path(),
                FrameTiming.TIMESTAMP,
                PixelGrid.DISPLAY,
                new Cache(directory.resolve("cache")));

        String[] expected = expectedPictures.split(" ", -1);
        List<Frame> frames = TestPatterns.readFrames(video, SIZE);
        assertThat(frames).hasSize(expected.length).hasSize(video.frameCount());
        for (int i = 0; i < expected.length; i++) {
            assertQuadrants(frames.get(i), TestPatterns.getQuadrantColors(Integer.parseInt(expected[i])));
        }
        assertPatterns(sequential, SIZE, FRAME_COUNT);
        assertThat(sequential.key())
                .isEqualTo(CacheKey.ofCanonical(CacheKey.ofFile(video.path())))
                .isNotEqualTo(video.key());
    }

    @Test
    void readsOddSizes() throws IOException {
        assertPatterns(openCopy("odd.webm"), new Size(63, 47), FRAME_COUNT);
    }

    @Test
    void readsGrayAsThreeEqualChannels() throws IOException {
        // BT.601's weights of red, green and blue are 76, 150 and 29 in 255.
        assertQuadrants(
                TestPatterns.readFrames(openCopy("grey.mkv"), SIZE).get(5), 0x4C4C4C, 0x969696, 0x1D1D1D, 0x646464);
    }

    /** The expected order of the quadrants is what FFmpeg's own command shows. */
    @ParameterizedTest
    @CsvSource({
        "turned-90.mp4,  48, 64, 1, 3, 0, 2",
        "turned-180.mp4, 64, 48, 3, 2, 1, 0",
        "turned-270.mp4, 48, 64, 2, 0, 3, 1",
        "mirrored.mp4,   64, 48, 1, 0, 3, 2"
    })
    void appliesTheDisplayMatrix(String name, int width, int height, int a, int b, int c, int d) throws IOException {
        Video video = openCopy(name);
        int[] stored = TestPatterns.getQuadrantColors(7);

        assertThat(video.size()).isEqualTo(new Size(width, height));
        for (Size size : List.of(video.size(), new Size(width / 2, height / 2))) {
            assertQuadrants(TestPatterns.readFrames(video, size).get(7), stored[a], stored[b], stored[c], stored[d]);
        }
    }

    @Test
    void readsOnlyTheSelectedFramesAtTheTargetSize() throws IOException {
        Video video = openCopy("b-frames.avi");
        Size small = new Size(31, 21);

        NavigableMap<Integer, Frame> framesByIndex = video.readFrames(small, List.of(11, 2, 2, 6));

        assertThat(framesByIndex.keySet()).containsExactly(2, 6, 11);
        framesByIndex.forEach((frameIndex, frame) -> {
            assertThat(frame.size()).isEqualTo(small);
            assertQuadrants(frame, TestPatterns.getQuadrantColors(frameIndex));
        });
        assertThatThrownBy(() -> video.readFrames(small, List.of(FRAME_COUNT)))
                .isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void readsTheFrameRate() throws IOException {
        assertThat(openCopy("index-last.mp4").readFrameRate()).isEqualTo(30);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "index-first.mp4",
                "index-last.mp4",
                "with-sound.mov",
                "bt709.mkv",
                "odd.webm",
                "b-frames.avi",
                "broadcast.mxf"
            })
    void rejectsAFileTruncatedAtAnyOffset(String name) throws IOException {
        Path file = TestPatterns.copyResource(name, directory);
        byte[] originalBytes = Files.readAllBytes(file);

        for (int length = originalBytes.length - 1; length >= 0; length -= Math.max(7, originalBytes.length / 500)) {
            Files.write(file, Arrays.copyOf(originalBytes, length));
            assertRefused(file, file, "truncated");
        }
    }

    /** These containers declare only the length of each packet, so a cut between two packets can go unnoticed. */
    @ParameterizedTest
    @CsvSource({
        "disc.vob, 2048",
        "program.mpg, 2048",
        "transport.ts, 188",
        "camera.m2ts, 192",
        "flash.flv, 40",
        "theora.ogv, 40",
        "animation.gif, 20",
        "streamed.mkv, 40"
    })
    void rejectsAStreamThatEndsWithinAPacket(String name, int minLastPacketLength) throws IOException {
        Path file = TestPatterns.copyResource(name, directory);
        byte[] originalBytes = Files.readAllBytes(file);
        for (int missingCount = 2; missingCount < Math.min(minLastPacketLength, 2000); missingCount += 7) {
            Files.write(file, Arrays.copyOf(originalBytes, originalBytes.length - missingCount));
            assertRefused(file, file, "truncated");
        }
    }

    @Test
    void rejectsAnAsfFileWithIncompleteData() throws IOException {
        Path file = TestPatterns.copyResource("windows.asf", directory);
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) - 1000));

        assertRefused(file, file, "should have at least");
    }

    @Test
    void rejectsAnElementaryStreamWhoseLastFrameIsIncomplete() throws IOException {
        Path file = TestPatterns.copyResource("elementary.m2v", directory);
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) - 10));

        assertRefused(file, file, "truncated");
    }

    @Test
    void readsDvAndRejectsAnIncompleteFrame() throws IOException {
        byte[] bytes;
        try (InputStream in =
                new GZIPInputStream(Files.newInputStream(TestPatterns.copyResource("tape.dv.gz", directory)))) {
            bytes = in.readAllBytes();
        }
        Path file = Files.write(directory.resolve("tape.DV"), bytes);

        assertPatterns(
                new VideoDirectory(directory, new Cache(directory.resolve("cache"))).open("tape"),
                new Size(768, 576),
                2);
        assertRefused(Files.write(file, Arrays.copyOf(bytes, 200_000)), file, "should have at least 288000");
    }

    @ParameterizedTest
    @CsvSource({
        "wide-pixels.mp4,          96, 48, 64, 48",
        "tall-pixels.mkv,          64, 64, 64, 48",
        "wide-pixels-turned.mp4,   48, 96, 48, 64",
        "almost-square-pixels.mp4, 64, 48, 64, 48"
    })
    void appliesTheSampleAspectRatioUnlessStoredPixelsAreRequested(
            String name, int width, int height, int storedWidth, int storedHeight) throws IOException {
        Video displayed = openCopy(name);
        Video stored =
                Video.open(name, displayed.path(), FrameTiming.SEQUENTIAL, PixelGrid.STORED, new Cache(directory));

        assertThat(displayed.size()).isEqualTo(new Size(width, height));
        assertThat(stored.size()).isEqualTo(new Size(storedWidth, storedHeight)).isEqualTo(displayed.storedSize());
        assertThat(stored.key()).isEqualTo(CacheKey.ofCanonical(CacheKey.ofFile(stored.path())));
        assertThat(displayed.key().equals(stored.key()))
                .isEqualTo(displayed.size().equals(stored.size()));
    }

    @Test
    void stretchesAnamorphicFramesToTheDisplaySize() throws IOException {
        assertPatterns(openCopy("wide-pixels.mp4"), new Size(96, 48), FRAME_COUNT);
    }

    /** J-HMDB's own files claim 3 to 8 frames too many. */
    @Test
    void countsTheFramesOfAnAviWhoseHeaderClaimsMore() throws IOException {
        Path file = TestPatterns.copyResource("b-frames.avi", directory);
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.LITTLE_ENDIAN);
        String text = new String(bytes.array(), StandardCharsets.ISO_8859_1);
        for (int count : List.of(text.indexOf("avih") + 24, text.indexOf("strh") + 40)) {
            assertThat(bytes.getInt(count)).isEqualTo(FRAME_COUNT);
            bytes.putInt(count, FRAME_COUNT + 8);
        }

        assertPatterns(open(Files.write(file, bytes.array())), SIZE, FRAME_COUNT);
    }

    @Test
    void allowsTrailingVendorData() throws IOException {
        Path file = TestPatterns.copyResource("index-last.mp4", directory);
        Files.writeString(file, "a trailer of the maker's own design", StandardOpenOption.APPEND);

        assertPatterns(open(file), SIZE, FRAME_COUNT);
    }

    @Test
    void namesTheCauseOfAFileThatIsNoVideo() throws IOException {
        Path missing = directory.resolve("missing.mp4");
        Path text = Files.writeString(directory.resolve("page.mp4"), "<html>Please sign in to download</html>");
        Path audioFile = TestPatterns.copyResource("only-sound.mov", directory);

        assertRefused(missing, missing, "no such video");
        assertRefused(text, text, "is not a video");
        assertRefused(audioFile, audioFile, "no video track");
    }

    @Test
    void keysByContentAndNotByName() throws IOException {
        Path file = TestPatterns.write(directory.resolve("a.mp4"), SIZE, 5);
        Video before = open(file);

        assertThat(open(Files.copy(file, directory.resolve("b.mp4"))).key()).isEqualTo(before.key());
        Video after = open(TestPatterns.write(file, SIZE, 4));
        assertThat(after.key()).isNotEqualTo(before.key());
        assertThat(after.frameCount()).isEqualTo(4);
        assertThatThrownBy(() -> TestPatterns.readFrames(before, SIZE)).hasMessageContaining("changed while in use");
    }

    @ParameterizedTest
    @ValueSource(strings = {"my clip", "café naïve 動画", "take 12:30", "100%d %20", "a#b?c&d", "-y"})
    void doesNotInterpretFileNames(String name) throws IOException {
        assertPatterns(open(TestPatterns.write(directory.resolve(name + ".mp4"), SIZE, 3)), SIZE, 3);

        Path frames = Files.createDirectory(directory.resolve(name));
        writeImage(frames.resolve(name + ".png"), "png", SIZE, 0);
        assertPatterns(open(frames), SIZE, 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"png", "jpg", "bmp", "tiff"})
    void readsAnImageSequenceInNaturalOrder(String format) throws IOException {
        Path frames = Files.createDirectory(directory.resolve("frames"));
        Size odd = new Size(63, 47);
        for (int frameIndex = 0; frameIndex < FRAME_COUNT; frameIndex++) {
            writeImage(frames.resolve("Frame " + (frameIndex + 1) + "." + format), format, odd, frameIndex);
        }
        Files.writeString(frames.resolve("._Frame 1." + format), "left by a Mac");
        Files.writeString(frames.resolve("Thumbs.db"), "left by Windows");

        assertPatterns(open(frames), odd, FRAME_COUNT);
    }

    @Test
    void readsAnImageWhoseExtensionIsWrong() throws IOException {
        Path frames = Files.createDirectory(directory.resolve("frames"));
        Files.move(TestPatterns.copyResource("full-range.jpg", directory), frames.resolve("0.PNG"));
        writeImage(frames.resolve("1.jpg"), "png", SIZE, 1);

        Video video = open(frames);

        assertPatterns(video, SIZE, 2);
        assertQuadrants(TestPatterns.readFrames(video, SIZE).get(0), RED, GREEN, BLUE, 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"png", "jpg", "bmp", "tiff"})
    void namesTheInvalidImageOfASequence(String format) throws IOException {
        Path frames = Files.createDirectory(directory.resolve("frames"));
        assertRefused(frames, frames, "holds no frames");

        writeImage(frames.resolve("0." + format), format, SIZE, 0);
        Path second = writeImage(frames.resolve("1." + format), format, new Size(32, 48), 1);
        assertRefused(frames, second, "is 32x48, but the frames before it are 64x48");

        byte[] originalBytes = Files.readAllBytes(writeImage(second, format, SIZE, 1));
        Files.write(second, Arrays.copyOf(originalBytes, originalBytes.length - 60));
        assertRefused(frames, second, "truncated");
    }

    private Video openCopy(String name) throws IOException {
        return open(TestPatterns.copyResource(name, directory));
    }

    private Video open(Path path) {
        return Video.open("clip", path, new Cache(directory.resolve("cache")));
    }

    private void assertRefused(Path videoPath, Path expectedPath, String expectedMessage) {
        assertThatThrownBy(() -> open(videoPath))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith(expectedPath + ": ")
                .hasMessageContaining(expectedMessage);
    }

    private static Path writeImage(Path file, String format, Size size, int frameIndex) throws IOException {
        BufferedImage image = new BufferedImage(size.width(), size.height(), BufferedImage.TYPE_3BYTE_BGR);
        for (int y = 0; y < size.height(); y++) {
            for (int x = 0; x < size.width(); x++) {
                image.setRGB(x, y, TestPatterns.getColor(size, frameIndex, x, y));
            }
        }
        assertThat(ImageIO.write(image, format, file.toFile())).isTrue();
        return file;
    }
}
