package org.fewclicks.api.workspace;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.AnnotationSetValidator;
import org.fewclicks.annotation.FrameTimeline;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.Parallel;
import org.fewclicks.base.Preconditions;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.AnnotatedVideo;
import org.fewclicks.dataset.VideoDirectory;
import org.fewclicks.geometry.Size;
import org.fewclicks.video.JpegEncoder;
import org.fewclicks.video.SeekableVideo;
import org.fewclicks.video.Video;

/** The videos of a workspace, opened on demand. A name is only ever looked up in the directory listing. Thread-safe. */
public final class VideoLibrary implements AutoCloseable {
    /** Each open reader holds up to 150 MB of decoded frames. */
    private static final int MAX_READER_COUNT = 3;

    private static final int MIN_FRAME_SIDE = 16;
    private static final int MAX_FRAME_SIDE = 8192;

    /**
     * What a player needs to know of a video.
     *
     * @param startMilliseconds the start of each frame, followed by the end of the last one
     * @param keyframes as {@link SeekableVideo#listKeyframes}
     */
    @SuppressWarnings("ArrayRecordComponent")
    public record VideoInfo(
            String name, Size size, int frameCount, long[] startMilliseconds, List<Integer> keyframes) {}

    private record OpenReader(SeekableVideo video, SeekableVideo.FrameReader reader) {}

    private final VideoDirectory directory;
    private final Cache cache;
    private final Consumer<String> notices;
    private final Map<String, Object> indexLocks = new ConcurrentHashMap<>();
    private final Map<String, Object> decodeLocks = new ConcurrentHashMap<>();
    private final Map<String, SeekableVideo> seekableVideos = new ConcurrentHashMap<>();
    private final Map<String, String> errorsByVideo = new ConcurrentHashMap<>();

    /** Readers that no request is using, least recently used first. Guarded by itself. */
    private final List<OpenReader> idleReaders = new ArrayList<>();

    VideoLibrary(VideoDirectory directory, Cache cache, Consumer<String> notices) {
        this.directory = directory;
        this.cache = cache;
        this.notices = notices;
    }

    public VideoInfo readInfo(String name) {
        SeekableVideo video = openSeekable(name);
        return new VideoInfo(
                name,
                video.getSize(),
                video.getFrameCount(),
                IntStream.rangeClosed(0, video.getFrameCount())
                        .mapToLong(frame -> Math.round(1000 * video.getStartSeconds(frame)))
                        .toArray(),
                video.listKeyframes());
    }

    /** Returns a JPEG image whose longer side is at most {@code maxSide} pixels. */
    public byte[] readJpeg(String name, int frame, int maxSide) {
        SeekableVideo video = openSeekable(name);
        Preconditions.checkRange("frame", frame, 0, video.getFrameCount() - 1);
        Preconditions.checkRange("max-side", maxSide, MIN_FRAME_SIDE, MAX_FRAME_SIDE);
        return JpegEncoder.encode(callWithReader(
                video, reader -> reader.readFrame(frame, limitLongSide(video.getSize(), maxSide))));
    }

    /** Lends the reader that the player last used, if that is idle, so frames near the one on screen need no decoding. */
    <T> T callWithReader(SeekableVideo video, Function<SeekableVideo.FrameReader, T> task) {
        OpenReader open = acquireReader(video);
        try {
            return task.apply(open.reader);
        } finally {
            releaseReader(open);
        }
    }

    @Override
    public void close() {
        synchronized (idleReaders) {
            idleReaders.forEach(open -> open.reader.close());
            idleReaders.clear();
        }
    }

    static Size limitLongSide(Size size, int maxSide) {
        double scale = Math.min(1, (double) maxSide / Math.max(size.width(), size.height()));
        return new Size((int) Math.max(1, Math.round(scale * size.width())), (int)
                Math.max(1, Math.round(scale * size.height())));
    }

    Collection<String> getNames() {
        return directory.getNames();
    }

    /** Why each video that an attempt has failed on cannot be read. */
    Map<String, String> getErrors() {
        return Map.copyOf(errorsByVideo);
    }

    FrameTimeline readTimeline(String name) {
        return directory.getTimeline(name);
    }

    /** The readable videos that {@code labels} has labels of, validated against them. */
    List<AnnotatedVideo> openAnnotated(AnnotationSet labels) {
        AnnotationSet present = labels.withDetections(List.of()).retainVideos(getNames()::contains);
        List<Video> videos =
                openDecoded(present.getVideoNames().stream().sorted().toList());
        Set<String> readableNames = videos.stream().map(Video::name).collect(Collectors.toSet());
        Map<String, AnnotationSet> labelsByVideo = AnnotationSetValidator.validate(
                        Path.of("labels"), present.retainVideos(readableNames::contains), directory)
                .groupByVideo();
        return videos.stream()
                .map(video -> AnnotatedVideo.of(video, labelsByVideo.getOrDefault(video.name(), AnnotationSet.EMPTY)))
                .toList();
    }

    /** Omits the unreadable videos. */
    List<Video> openDecoded(List<String> names) {
        return Parallel.map("Opening videos", names, this::tryOpenDecoded).stream()
                .flatMap(Optional::stream)
                .toList();
    }

    /** Empty if the video is unreadable, which {@link #getErrors} then reports. */
    Optional<Video> tryOpenDecoded(String name) {
        try {
            return errorsByVideo.containsKey(name) ? Optional.empty() : Optional.of(openDecoded(name));
        } catch (BadInputException exception) {
            return Optional.empty();
        }
    }

    SeekableVideo openSeekable(String name) {
        return openExclusively(name, indexLocks, path -> {
            SeekableVideo video =
                    Objects.requireNonNullElseGet(seekableVideos.get(name), () -> SeekableVideo.open(path, cache));
            seekableVideos.put(name, video);
            return video;
        });
    }

    /** Decodes the whole video unless that is cached, and checks the player's frame count against it. */
    private Video openDecoded(String name) {
        return openExclusively(name, decodeLocks, path -> {
            Video video = directory.open(name);
            SeekableVideo seekable = seekableVideos.get(name);
            if (seekable != null && seekable.getFrameCount() != video.frameCount() && Files.isRegularFile(path)) {
                seekableVideos.put(name, SeekableVideo.openByDecoding(path, cache));
                notices.accept(
                        "Video '" + name + "' lists " + seekable.getFrameCount() + " frames, but " + video.frameCount()
                                + " can be decoded. Reload the page, and check the labels that you have just added to it.");
            }
            return video;
        });
    }

    /** Knows the size and the length of the video {@code name} only, so that validation opens no other. */
    VideoMetadataProvider createProvider(String name) {
        SeekableVideo seekable = openSeekable(name);
        return new VideoMetadataProvider() {
            @Override
            public Optional<Size> findSize(String video) {
                return Optional.of(seekable.getSize()).filter(_ -> video.equals(name));
            }

            @Override
            public Optional<Integer> findFrameCount(String video) {
                return Optional.of(seekable.getFrameCount()).filter(_ -> video.equals(name));
            }
        };
    }

    private <T> T openExclusively(String name, Map<String, Object> locks, Function<Path, T> opener) {
        Path path = directory.getPath(name);
        synchronized (locks.computeIfAbsent(name, _ -> new Object())) {
            try {
                return opener.apply(path);
            } catch (BadInputException exception) {
                errorsByVideo.put(name, ErrorMessages.describe(exception));
                throw exception;
            }
        }
    }

    private OpenReader acquireReader(SeekableVideo video) {
        synchronized (idleReaders) {
            for (int i = idleReaders.size() - 1; i >= 0; i--) {
                if (idleReaders.get(i).video.equals(video)) {
                    return idleReaders.remove(i);
                }
            }
        }
        return new OpenReader(video, video.openReader());
    }

    private void releaseReader(OpenReader open) {
        synchronized (idleReaders) {
            idleReaders.add(open);
            if (idleReaders.size() > MAX_READER_COUNT) {
                idleReaders.removeFirst().reader.close();
            }
        }
    }
}
