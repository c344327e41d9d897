package org.fewclicks.video;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheScanner;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VideoSplitterTest {
    private static final Size SIZE = new Size(64, 48);

    @TempDir
    private Path directory;

    @Test
    void fastVideoIsSubsampledAndItsChunksCoverEverySourceFrameOnce() {
        List<VideoChunk> chunks = VideoSplitter.splitVideo(writeVideo(1603, 120, 1000), 1, getCache());

        assertThat(chunks)
                .extracting(VideoChunk::getSourceFrames)
                .containsExactly(new FrameInterval(0, 799), new FrameInterval(800, 1602));
        assertThat(chunks).extracting(VideoChunk::getFrameRate).containsOnly(24.0);
        assertThat(chunks.getLast().shots()).isEqualTo(Shots.of(161, List.of(40)));
        Tube tube = chunks.getLast().toVideoCoordinates(Tube.generate(0, 1, frame -> new Box(10 * frame, 0, 20, 20)));
        assertThat(FrameInterval.of(tube)).isEqualTo(new FrameInterval(800, 809));
        assertThat(tube.interpolateBox(802).x1()).isEqualTo(4);
    }

    @Test
    void aCutOnAChunkBoundaryStartsAShot() {
        assertThat(VideoSplitter.splitVideo(writeVideo(900, 25, 300), 1, getCache()))
                .extracting(VideoChunk::startsShot)
                .containsExactly(true, true, false);
    }

    @Test
    void onlyMissingChunksAreEncodedAgainAndAllCanBePruned() throws IOException {
        Video video = writeVideo(900, 25, 300);
        List<VideoChunk> chunks = VideoSplitter.splitVideo(video, 1, getCache());
        List<Path> files = chunks.stream().map(chunk -> chunk.video().path()).toList();
        FileTime longAgo = FileTime.fromMillis(0);
        Files.setLastModifiedTime(files.getFirst(), longAgo);
        Files.setLastModifiedTime(files.getLast(), longAgo);
        Files.delete(files.get(1));

        assertThat(VideoSplitter.splitVideo(video, 1, getCache())).isEqualTo(chunks);
        assertThat(List.of(Files.getLastModifiedTime(files.getFirst()), Files.getLastModifiedTime(files.getLast())))
                .containsOnly(longAgo);
        assertThat(CacheScanner.of(getCache()).items())
                .extracting(CacheScanner.Item::file)
                .contains(files.get(1).toRealPath());
    }

    @ParameterizedTest
    @CsvSource({"1,1", "300,300", "301,150 151", "450,225 225", "451,300 151", "749,300 224 225", "901,300 300 150 151"
    })
    void theLastTwoChunksShareAShortRemainder(int frameCount, String expectedLengths) {
        assertThat(VideoSplitter.splitVideo(writeVideo(frameCount, 25, 0), 1, getCache()).stream()
                        .map(chunk -> Integer.toString(chunk.video().frameCount()))
                        .collect(Collectors.joining(" ")))
                .isEqualTo(expectedLengths);
    }

    @Test
    void onePassOpensAVideoAndGivesEachFrameOnceWithoutWritingAChunk() {
        Video video = writeVideo(700, 25, 310);
        List<byte[]> expectedPixels = new ArrayList<>();
        video.read(SIZE, (frame, _) -> expectedPixels.add(frame.bgr()));
        Cache cache = new Cache(directory.resolve("empty"));
        VideoFile file = VideoFile.of("video", video.path());

        List<ChunkReader.DecodedChunk> chunks = ChunkReader.mapChunks(file, 1, cache, decoded -> decoded);

        assertThat(chunks.stream()
                        .flatMap(decoded -> decoded.frames().stream())
                        .map(Frame::bgr)
                        .toArray())
                .isEqualTo(expectedPixels.toArray());
        assertThat(chunks.get(1).chunk().shots()).isEqualTo(Shots.of(200, List.of(10)));
        assertThat(file.findVideo(cache)).contains(video);
        assertThat(ChunkLayout.findChunks(video, 1, cache).orElseThrow().getLast())
                .isEqualTo(chunks.getLast().chunk());
        assertThat(cache.root().resolve("chunks")).doesNotExist();
    }

    @Test
    void overlappingClipsHoldExactlyTheirFrames() {
        Video video = writeVideo(60, 25, 30);
        List<ClipWriter.Clip> clips = List.of(
                new ClipWriter.Clip(new FrameInterval(10, 30), directory.resolve("first.mp4")),
                new ClipWriter.Clip(new FrameInterval(25, 59), directory.resolve("second.mp4")),
                new ClipWriter.Clip(new FrameInterval(3, 3), directory.resolve("single.mp4")));
        List<ClipWriter.Clip> written = new ArrayList<>();

        ClipWriter.writeClips(video, clips, written::add);

        assertThat(written).containsExactlyInAnyOrderElementsOf(clips);
        assertThat(clips)
                .extracting(clip -> ShotDetector.detectShots(Video.open("clip", clip.file(), getCache()), getCache()))
                .containsExactly(Shots.of(21, List.of(20)), Shots.of(35, List.of(5)), Shots.of(1, List.of()));
    }

    /** Two still scenes of random blocks. */
    private Video writeVideo(int frameCount, double frameRate, int cutFrame) {
        List<Frame> scenes = List.of(renderScene(1), renderScene(2));
        Path file = directory.resolve("video.mp4");
        VideoWriter.write(
                file,
                SIZE,
                frameRate,
                sink -> IntStream.range(0, frameCount)
                        .forEach(frame -> sink.accept(scenes.get(frame < cutFrame ? 0 : 1))));
        return Video.open("video", file, getCache());
    }

    private static Frame renderScene(int seed) {
        int[] levels = new SplittableRandom(seed).ints(SIZE.area(), 0, 256).toArray();
        byte[] bgr = new byte[3 * SIZE.area()];
        for (int i = 0; i < bgr.length; i++) {
            bgr[i] = (byte) levels[i / 3 / SIZE.width() / 4 * SIZE.width() + i / 3 % SIZE.width() / 4];
        }
        return new Frame(SIZE, bgr);
    }

    private Cache getCache() {
        return new Cache(directory.resolve("cache"));
    }
}
