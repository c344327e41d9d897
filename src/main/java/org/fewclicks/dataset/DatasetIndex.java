package org.fewclicks.dataset;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.MaskInstance;
import org.fewclicks.annotation.PointInstance;
import org.fewclicks.video.FrameTiming;
import org.fewclicks.video.PixelGrid;
import org.fewclicks.video.Video;

/** What a {@link DatasetReader} finds in a directory, before any video is opened. */
public record DatasetIndex(List<Entry> train, List<Entry> test, FrameTiming timing, PixelGrid grid) {
    public DatasetIndex(List<Entry> train, List<Entry> test, FrameTiming timing) {
        this(train, test, timing, PixelGrid.STORED);
    }

    public DatasetIndex(List<Entry> train, List<Entry> test) {
        this(train, test, FrameTiming.SEQUENTIAL);
    }

    /** The training entries, then the test entries. */
    List<Entry> getEntries() {
        return Stream.concat(train.stream(), test.stream()).toList();
    }

    /**
     * One video.
     *
     * @param path a video file or a directory of frames
     * @param source the footage that it was cut from, or else its name; a validation split never separates clips that share one
     * @param classes the classes of its labels, as far as they are known without opening the video
     * @param annotationPaths the files and directories that {@code annotationReader} will read
     * @param annotationReader reads the labels of the opened video; must be thread-safe
     */
    public record Entry(
            String name,
            Path path,
            String source,
            List<String> classes,
            List<Path> annotationPaths,
            Function<Video, VideoAnnotations> annotationReader) {}

    /** One video's labels, and the file to name when they do not fit it. */
    public record VideoAnnotations(
            Path file,
            List<Instance> boxes,
            List<PointInstance> points,
            Optional<LazyResource<List<MaskInstance>>> masks) {
        public static VideoAnnotations ofBoxes(Path file, List<Instance> boxes) {
            return new VideoAnnotations(file, boxes, List.of(), Optional.empty());
        }

        /** The distinct classes of the boxes and points, in alphabetical order. */
        List<String> getClasses() {
            return Stream.concat(
                            boxes.stream().map(Instance::label), points.stream().map(PointInstance::label))
                    .distinct()
                    .sorted()
                    .toList();
        }
    }
}
