package org.fewclicks.video;

import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.Parallel;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.geometry.Size;

/**
 * A video file or an image sequence that is hashed, but may not be decoded yet. {@link ChunkReader} takes one, so that
 * opening the video needs no pass of its own.
 *
 * @param key the hash of the content and the timing
 */
public record VideoFile(String name, Path path, FrameTiming timing, PixelGrid grid, CacheKey key) {
    private static final String SCAN_STAGE = "videos";
    private static final String TIMESTAMP_STAGE = "timestamps";

    /** In display pixels, with one frame per decoded picture. */
    public static VideoFile of(String name, Path path) {
        return of(name, path, FrameTiming.SEQUENTIAL, PixelGrid.DISPLAY);
    }

    public static VideoFile of(String name, Path path, FrameTiming timing, PixelGrid grid) {
        CacheKey key = timing == FrameTiming.SEQUENTIAL || Files.isDirectory(path)
                ? CacheKey.ofCanonical(hashContent(path))
                : CacheKey.ofCanonical(hashContent(path), timing);
        return new VideoFile(name, path, timing, grid, key);
    }

    /** Decodes the video to its end, unless the cache shows that this content has been decoded before. */
    public Video open(Cache cache) {
        return findVideo(cache).orElseGet(() -> {
            try (VideoScanner scanner = new VideoScanner(path, timing, Parallel.getAvailableThreadCount())) {
                scanner.skipToEnd();
                return storeScan(scanner, cache);
            }
        });
    }

    /** Empty unless the cache shows that this content has been decoded before. */
    public Optional<Video> findVideo(Cache cache) {
        return cache.find(SCAN_STAGE, CacheKey.of(VideoFile.class, key), VideoScan.CODEC)
                .map(this::toVideo);
    }

    Video toVideo(VideoScan scan) {
        Size size = grid == PixelGrid.DISPLAY ? scan.displaySize() : scan.storedSize();
        CacheKey gridKey = size.equals(scan.storedSize()) ? key : CacheKey.ofCanonical(key, size);
        return new Video(name, path, size, scan.storedSize(), scan.frameCount(), gridKey, timing);
    }

    /** @param scanner after the last frame */
    Video storeScan(VideoScanner scanner, Cache cache) {
        Video video = toVideo(scanner.getScan());
        cache.put(
                TIMESTAMP_STAGE,
                CacheKey.of(VideoFile.class, video.key()),
                VideoScan.TIMESTAMPS_CODEC,
                scanner.getFrameStartSeconds());
        cache.put(SCAN_STAGE, CacheKey.of(VideoFile.class, key), VideoScan.CODEC, scanner.getScan());
        return video;
    }

    static double[] readFrameStartSeconds(Video video, Cache cache) {
        return cache.get(TIMESTAMP_STAGE, CacheKey.of(VideoFile.class, video.key()), VideoScan.TIMESTAMPS_CODEC, () -> {
            try (VideoScanner scanner =
                    new VideoScanner(video.path(), video.timing(), Parallel.getAvailableThreadCount())) {
                scanner.skipToEnd();
                video.checkFrameCount(scanner.getScan().frameCount(), video.frameCount());
                return scanner.getFrameStartSeconds();
            }
        });
    }

    private static Object hashContent(Path path) {
        if (!Files.isDirectory(path) && !Files.isRegularFile(path)) {
            throw new BadInputException(path, "there is no such video");
        }
        try {
            return Files.isDirectory(path)
                    ? ImageSequence.listImages(path).stream()
                            .map(CacheKey::ofFile)
                            .toList()
                    : CacheKey.ofFile(path);
        } catch (UncheckedIOException exception) {
            throw new BadInputException(path, "cannot be read (" + exception.getCause() + ")", exception);
        }
    }
}
