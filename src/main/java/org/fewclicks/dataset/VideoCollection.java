package org.fewclicks.dataset;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.AnnotationSetValidator;
import org.fewclicks.annotation.ForwardingMetadataProvider;
import org.fewclicks.annotation.FrameTimeline;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.annotation.format.LabelFiles;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.NameLookup;
import org.fewclicks.base.OutputGuard;
import org.fewclicks.base.Parallel;
import org.fewclicks.cache.Cache;
import org.fewclicks.geometry.Size;
import org.fewclicks.video.Video;
import org.fewclicks.video.VideoFile;

/**
 * The user's videos, for the duration of one command. An unreadable video is skipped, and {@link #throwIfAnyUnreadable}
 * reports it after the others are processed and the output is written.
 */
public final class VideoCollection {
    private final Path root;
    private final VideoDirectory directory;
    private final Consumer<String> warnings;
    private final Map<String, String> errorsByUnreadableVideo = new ConcurrentSkipListMap<>();
    private final Map<Path, AnnotationSet> annotationsByFile = new HashMap<>();

    /** @param warnings receives what is skipped in a label file */
    public VideoCollection(Path root, Cache cache, Consumer<String> warnings) {
        this.root = root;
        this.warnings = warnings;
        directory = new VideoDirectory(root, cache);
    }

    /** Returns the guard of a command that reads these videos and {@code inputFiles}. */
    public OutputGuard createOutputGuard(Collection<Path> inputFiles) {
        List<Path> inputs = new ArrayList<>();
        inputFiles.forEach(input -> inputs.addAll(LabelFiles.listFiles(input)));
        inputs.add(root);
        directory.getNames().forEach(name -> inputs.add(directory.getPath(name)));
        return new OutputGuard(inputs);
    }

    /** Every readable video, in alphabetical order. */
    public List<Video> openAll() {
        return open(directory.getNames());
    }

    /** Every readable video, with whatever labels these files give it. */
    public List<AnnotatedVideo> openAll(List<Path> labelFiles) {
        Map<String, AnnotatedVideo> labeled = read(labelFiles);
        return openAll().stream()
                .map(video -> labeled.getOrDefault(video.name(), AnnotatedVideo.of(video, AnnotationSet.EMPTY)))
                .toList();
    }

    /** The readable videos that these files label, of which there must be one. The others are not opened. */
    public List<AnnotatedVideo> openLabeled(List<Path> labelFiles) {
        List<AnnotatedVideo> labeled = List.copyOf(read(labelFiles).values());
        if (labeled.isEmpty()) {
            throwIfAnyUnreadable();
            throw new BadInputException(labelFiles.get(0), "holds no labels");
        }
        return labeled;
    }

    /** The readable videos that {@code annotations} labels, of which there must be one. Errors name the directory. */
    public List<AnnotatedVideo> openAnnotated(AnnotationSet annotations) {
        AnnotationSet validated = AnnotationSetValidator.validate(root, annotations, new TolerantMetadataProvider());
        List<AnnotatedVideo> videos =
                List.copyOf(groupByVideo(retainReadable(root, validated)).values());
        if (videos.isEmpty()) {
            throwIfAnyUnreadable();
            throw new BadInputException("the annotations contain no points or boxes");
        }
        return videos;
    }

    /** Applies {@code task} to each readable video in parallel. Throws if no video is readable. */
    public <T, R> List<R> map(String stage, List<T> items, Function<T, Video> video, Function<T, R> task) {
        return requireAnyResult(
                Parallel.map(stage, items, item -> tryCompute(video.apply(item).name(), () -> task.apply(item))));
    }

    /** As {@link #map}, for every video, in alphabetical order and without opening it first. */
    public <R> List<R> mapFiles(String stage, Function<VideoFile, R> task) {
        return requireAnyResult(Parallel.map(
                stage,
                List.copyOf(directory.getNames()),
                name -> tryCompute(name, () -> task.apply(directory.hashVideo(name)))));
    }

    /** Sizes, lengths and file names, for writing other tools' formats. */
    public VideoMetadataProvider getMetadataProvider() {
        return directory;
    }

    /** Call after writing the output. Throws an error that lists the skipped videos, if there are any. */
    public void throwIfAnyUnreadable() {
        if (!errorsByUnreadableVideo.isEmpty()) {
            throw new BadInputException("left out " + errorsByUnreadableVideo.size() + " of "
                    + directory.getNames().size() + " videos, which could not be read:\n  "
                    + String.join("\n  ", errorsByUnreadableVideo.values()));
        }
    }

    private Map<String, AnnotatedVideo> read(List<Path> files) {
        return groupByVideo(readAnnotations(files));
    }

    private Map<String, AnnotatedVideo> groupByVideo(AnnotationSet allAnnotations) {
        Map<String, AnnotatedVideo> annotatedVideos = new TreeMap<>();
        allAnnotations.groupByVideo().forEach((name, annotations) -> {
            if (!annotations.isEmpty()) {
                tryOpen(name).ifPresent(video -> annotatedVideos.put(name, AnnotatedVideo.of(video, annotations)));
            }
        });
        return annotatedVideos;
    }

    /** The joined labels of {@code files} on the readable videos, in pixels and frames. Predictions are no labels. */
    public AnnotationSet readAnnotations(List<Path> files) {
        AnnotationSet merged = AnnotationSet.EMPTY;
        for (Path file : files) {
            AnnotationSet annotations = annotationsByFile.computeIfAbsent(file, this::readFile);
            merged = AnnotationSetValidator.merge(merged, file, annotations);
        }
        for (AnnotatedTrack track : merged.tracks()) {
            if (track.boxes().isPresent() && track.getLabeledFrames().isEmpty()) {
                throw new BadInputException(
                        files.stream().map(Path::toString).collect(Collectors.joining(", ")) + ": no box of "
                                + track.describe() + " is drawn; give the clicks that it was filled from, or set the"
                                + " source of the boxes that you have checked to 'drawn' in a CSV file");
            }
        }
        return merged;
    }

    private AnnotationSet readFile(Path file) {
        AnnotationSet annotations = LabelFiles.read(file, new TolerantMetadataProvider());
        AnnotationSet labels = annotations.withDetections(List.of());
        if (labels.isEmpty() && !annotations.isEmpty()) {
            throw new BadInputException(file, "holds detections, which have scores; labels are needed");
        }
        labels.warnings().forEach(warnings);
        return retainReadable(file, labels);
    }

    private AnnotationSet retainReadable(Path file, AnnotationSet annotations) {
        AnnotationSet labels = annotations.retainVideos(
                name -> directory.find(name).isPresent() && !errorsByUnreadableVideo.containsKey(name));
        // A directory of frames has no timestamps, so its times are converted by the file's rate, and checked only
        // then.
        return AnnotationSetValidator.validate(
                file, AnnotationSetValidator.requireFrames(file, labels), new TolerantMetadataProvider());
    }

    private List<Video> open(Collection<String> names) {
        return requireAnyResult(Parallel.map("Opening videos", List.copyOf(names), this::tryOpen));
    }

    private Optional<Video> tryOpen(String name) {
        return tryCompute(name, () -> directory.open(name));
    }

    private <R> Optional<R> tryCompute(String name, Supplier<R> task) {
        try {
            return errorsByUnreadableVideo.containsKey(name) ? Optional.empty() : Optional.of(task.get());
        } catch (BadInputException error) {
            errorsByUnreadableVideo.put(name, String.valueOf(error.getMessage()));
            return Optional.empty();
        }
    }

    private <R> List<R> requireAnyResult(List<Optional<R>> attempts) {
        List<R> done = attempts.stream().flatMap(Optional::stream).toList();
        if (done.isEmpty() && !attempts.isEmpty()) {
            throwIfAnyUnreadable();
        }
        return done;
    }

    /** Rejects unknown videos, and records an unreadable one instead of failing on it. */
    private final class TolerantMetadataProvider extends ForwardingMetadataProvider {
        TolerantMetadataProvider() {
            super(directory);
        }

        @Override
        public Optional<String> findNameError(String video) {
            return directory.find(video).isPresent()
                    ? Optional.empty()
                    : Optional.of(NameLookup.formatUnknownNameMessage("video", video, directory.getNames()));
        }

        @Override
        public void preload(Collection<String> videos) {
            Parallel.map(
                    "Opening videos",
                    videos.stream()
                            .flatMap(video -> directory.find(video).stream())
                            .toList(),
                    VideoCollection.this::tryOpen);
        }

        /** Any size will do for an unreadable video, since its labels are skipped. */
        @Override
        public Optional<Size> findSize(String video) {
            return directory
                    .find(video)
                    .map(name -> tryOpen(name).map(Video::size).orElse(new Size(1, 1)));
        }

        @Override
        public Optional<Integer> findFrameCount(String video) {
            return findReadable(video).map(Video::frameCount);
        }

        @Override
        public Optional<FrameTimeline> findTimeline(String video) {
            return findReadable(video).flatMap(readable -> directory.findTimeline(readable.name()));
        }

        @Override
        public Optional<Size> findStoredSize(String video) {
            return findReadable(video).map(Video::storedSize);
        }

        private Optional<Video> findReadable(String video) {
            return directory.find(video).flatMap(VideoCollection.this::tryOpen);
        }
    }
}
