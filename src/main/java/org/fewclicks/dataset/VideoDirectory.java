package org.fewclicks.dataset;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.FilenameUtils;
import org.fewclicks.annotation.FrameTimeline;
import org.fewclicks.annotation.VideoFrame;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.annotation.format.VideoNameResolver;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.NameLookup;
import org.fewclicks.base.OutputGuard;
import org.fewclicks.cache.Cache;
import org.fewclicks.geometry.Size;
import org.fewclicks.video.ImageSequence;
import org.fewclicks.video.Video;
import org.fewclicks.video.VideoFile;

/** The video files and directories of frames under a directory, named by their paths without extension. */
public final class VideoDirectory implements VideoMetadataProvider {
    /** Also terminates a cycle of symbolic links. */
    private static final int MAX_DEPTH = 16;

    private final Path root;
    private final Cache cache;
    private final Map<String, Path> paths = new TreeMap<>();
    private final Map<String, VideoFile> hashedVideos = new ConcurrentHashMap<>();
    private final Map<String, Video> openVideos = new ConcurrentHashMap<>();
    private final Map<String, FrameTimeline> timelines = new ConcurrentHashMap<>();

    /** Lists the videos, and opens none. */
    public VideoDirectory(Path root, Cache cache) {
        this.root = root;
        this.cache = cache;
        scan(root, 0);
        if (paths.isEmpty()) {
            throw new BadInputException(root, "holds no video files and no directories of frames");
        }
    }

    /** In alphabetical order. */
    @Override
    public Collection<String> getNames() {
        return Collections.unmodifiableSet(paths.keySet());
    }

    /** Resolves a video name, which may include the file's extension. */
    public Optional<String> find(String requested) {
        String normalized = VideoNameResolver.toNfc(requested);
        return Optional.of(normalized)
                .filter(paths::containsKey)
                .or(() -> Optional.of(normalized)
                        .filter(VideoNameResolver::isVideo)
                        .map(FilenameUtils::removeExtension)
                        .filter(paths::containsKey));
    }

    public Path getPath(String name) {
        Path path = paths.get(name);
        if (path == null) {
            throw new BadInputException(root, NameLookup.formatUnknownNameMessage("video", name, getNames()));
        }
        return path;
    }

    /** Hashes the video, once, and does not decode it. */
    public VideoFile hashVideo(String name) {
        VideoFile file = hashedVideos.get(name);
        if (file == null) {
            file = VideoFile.of(name, getPath(name));
            hashedVideos.put(name, file);
        }
        return file;
    }

    public Video open(String name) {
        Video video = openVideos.get(name);
        if (video == null) {
            video = hashVideo(name).open(cache);
            openVideos.put(name, video);
        }
        return video;
    }

    @Override
    public Optional<Size> findSize(String video) {
        return requireKnown(video).map(Video::size);
    }

    @Override
    public Optional<Size> findStoredSize(String video) {
        return requireKnown(video).map(Video::storedSize);
    }

    @Override
    public Optional<Integer> findFrameCount(String video) {
        return requireKnown(video).map(Video::frameCount);
    }

    @Override
    public Optional<FrameTimeline> findTimeline(String name) {
        return requireKnown(name)
                .filter(video -> !Files.isDirectory(video.path()))
                .map(video -> timelines.computeIfAbsent(name, _ -> {
                    double[] startSeconds = video.readFrameStartSeconds(cache);
                    return new FrameTimeline(video.frameCount(), frame -> startSeconds[frame]);
                }));
    }

    @Override
    public List<String> listImageNames(String name) {
        return paths.containsKey(name) && Files.isDirectory(getPath(name))
                ? ImageSequence.listImages(getPath(name)).stream()
                        .map(Directories::getFileName)
                        .toList()
                : List.of();
    }

    @Override
    public int exportFrames(Path directory, Map<VideoFrame, Path> files) {
        if (!files.isEmpty()) {
            new OutputGuard(List.of(root)).checkRenderings(directory, files.values());
        }
        Map<String, Map<Integer, Path>> filesByVideo = new TreeMap<>();
        files.forEach((frame, file) -> filesByVideo
                .computeIfAbsent(frame.video(), _ -> new TreeMap<>())
                .put(frame.frame(), file));
        filesByVideo.forEach((video, frames) -> FrameExporter.write(open(video), frames));
        return files.size();
    }

    @Override
    public String resolveName(String name) {
        return find(name).orElse(name);
    }

    @Override
    public String getFileName(String video) {
        return paths.containsKey(video)
                ? toRelativeName(getPath(video))
                : VideoMetadataProvider.super.getFileName(video);
    }

    private Optional<Video> requireKnown(String name) {
        return Optional.of(name).filter(paths::containsKey).map(this::open);
    }

    /** Images beside videos are thumbnails, so a directory is an image sequence only if it contains no video. */
    private void scan(Path directory, int depth) {
        if (depth > MAX_DEPTH) {
            throw new BadInputException(directory, "directories nest deeper than the limit of " + MAX_DEPTH);
        }
        int before = paths.size();
        for (Path child : Directories.listChildren(directory)) {
            if (Files.isDirectory(child)) {
                scan(child, depth + 1);
            } else if (VideoNameResolver.isVideo(child.toString())) {
                add(FilenameUtils.removeExtension(toRelativeName(child)), child);
            }
        }
        if (depth > 0
                && paths.size() == before
                && !ImageSequence.listImages(directory).isEmpty()) {
            add(toRelativeName(directory), directory);
        }
    }

    private void add(String onDisk, Path path) {
        String name = VideoNameResolver.toNfc(onDisk);
        Path other = paths.put(name, path);
        if (other != null) {
            throw new BadInputException(
                    root,
                    toRelativeName(other) + " and " + toRelativeName(path) + " would both be video '" + name
                            + "'; rename one");
        }
    }

    private String toRelativeName(Path path) {
        return root.relativize(path).toString().replace(root.getFileSystem().getSeparator(), "/");
    }
}
