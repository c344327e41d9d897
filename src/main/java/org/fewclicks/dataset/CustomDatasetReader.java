package org.fewclicks.dataset;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.FilenameUtils;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.AnnotationSetValidator;
import org.fewclicks.annotation.BoxSource;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.PointInstance;
import org.fewclicks.annotation.format.AnnotationFormats;
import org.fewclicks.annotation.format.CsvCursor;
import org.fewclicks.annotation.format.LabelFiles;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.NameLookup;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.DatasetIndex.Entry;
import org.fewclicks.dataset.DatasetIndex.VideoAnnotations;
import org.fewclicks.video.FrameTiming;
import org.fewclicks.video.PixelGrid;

/** The user's own videos, with their boxes or points and a split. */
final class CustomDatasetReader implements DatasetReader {
    private static final String VIDEOS = "videos";
    private static final String SPLIT = "split.csv";
    private static final List<String> LABEL_FILES = List.of("boxes", "points");

    /** The prefix prevents a collision with a benchmark's results, whatever the directory's name. */
    @Override
    public String getId(Path directory) {
        return "own-" + getTitle(directory).toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]+", "-");
    }

    @Override
    public String getTitle(Path directory) {
        return Directories.getFileName(directory.toAbsolutePath().normalize());
    }

    @Override
    public String describeLayout() {
        return "your own videos: " + VIDEOS + "/, boxes.csv or points.csv or both, and " + SPLIT;
    }

    @Override
    public boolean matches(Path directory) {
        return Directories.findFirst(directory, VIDEOS, SPLIT).isPresent();
    }

    @Override
    public DatasetIndex load(Path directory, int split, Cache cache) {
        VideoDirectory videos = new VideoDirectory(directory.resolve(VIDEOS), cache);
        Map<String, VideoAnnotations> labels = getAnnotations(directory, videos);
        Path file = directory.resolve(SPLIT);
        DatasetIndex index =
                new DatasetIndex(new ArrayList<>(), new ArrayList<>(), FrameTiming.SEQUENTIAL, PixelGrid.DISPLAY);
        Map<String, Long> lines = new HashMap<>();
        try (CsvCursor table = CsvCursor.open(file, List.of("video", "split"))) {
            int video = table.findColumn("video");
            int part = table.findColumn("split");
            int source = table.findColumn("source");
            while (table.next()) {
                String videoName = table.getName(video);
                String name = videos.find(videoName)
                        .orElseThrow(() -> table.createError(
                                NameLookup.formatUnknownNameMessage("video", videoName, videos.getNames())));
                Long previousLine = lines.put(name, table.getLineNumber());
                if (previousLine != null) {
                    throw table.createError("video '" + name + "' is already listed on line " + previousLine);
                }
                VideoAnnotations videoAnnotations =
                        labels.getOrDefault(name, VideoAnnotations.ofBoxes(file, List.of()));
                boolean test = isTest(table, part);
                if (test
                        && videoAnnotations.boxes().isEmpty()
                        && !videoAnnotations.points().isEmpty()) {
                    throw table.createError("test video '" + name + "' has only points, and scoring needs boxes");
                }
                String sourceName = table.getText(source).isEmpty() ? name : table.getName(source);
                (test ? index.test() : index.train())
                        .add(new Entry(
                                name,
                                videos.getPath(name),
                                sourceName,
                                videoAnnotations.getClasses(),
                                List.of(),
                                open -> videoAnnotations));
            }
        }
        if (!index.test().isEmpty() && index.test().stream().noneMatch(entry -> labels.containsKey(entry.name()))) {
            throw new BadInputException(file, "no test video has a box, so nothing can be scored");
        }
        index.train().sort(Comparator.comparing(Entry::name));
        index.test().sort(Comparator.comparing(Entry::name));
        return index;
    }

    private static boolean isTest(CsvCursor table, int column) {
        return switch (table.getName(column).toLowerCase(Locale.ROOT)) {
            case "train", "training" -> false;
            case "test", "testing" -> true;
            default -> throw table.createError("split must be train or test, not '" + table.getName(column) + "'");
        };
    }

    private Map<String, VideoAnnotations> getAnnotations(Path directory, VideoDirectory videos) {
        Map<String, VideoAnnotations> byVideo = new HashMap<>();
        List<Path> files = findLabelFiles(directory);
        Path origin = files.size() == 1 ? files.get(0) : directory;
        for (Path file : files) {
            var read = AnnotationSetValidator.requireFrames(file, LabelFiles.read(file, videos));
            for (AnnotatedTrack track : read.tracks()) {
                if (track.isTimeRangeOnly()
                        || track.boxes()
                                .filter(boxes -> boxes.hasSource(BoxSource.FILLED))
                                .isPresent()) {
                    throw new BadInputException(
                            file,
                            track.describe()
                                    + " has model-labeled boxes or only time ranges; a data set needs drawn boxes or points");
                }
            }
            if (read.getBoxes().isEmpty() && !read.detections().isEmpty()) {
                throw new BadInputException(file, "holds detections, which have scores; labels are needed");
            }
            for (Instance instance : read.getBoxes()) {
                String name = listLabeledVideos(file, instance.video(), videos);
                filterByVideo(byVideo, name, origin)
                        .boxes()
                        .add(new Instance(name, instance.label(), instance.track(), instance.tube()));
            }
            for (PointInstance instance : read.getPoints()) {
                String name = listLabeledVideos(file, instance.video(), videos);
                filterByVideo(byVideo, name, origin)
                        .points()
                        .add(new PointInstance(name, instance.label(), instance.track(), instance.points()));
            }
        }
        for (VideoAnnotations labels : byVideo.values()) {
            labels.boxes().sort(Comparator.comparing(Instance::label).thenComparing(Instance::track));
            labels.points().sort(Comparator.comparing(PointInstance::label).thenComparing(PointInstance::track));
        }
        return byVideo;
    }

    private static VideoAnnotations filterByVideo(Map<String, VideoAnnotations> byVideo, String video, Path origin) {
        return byVideo.computeIfAbsent(
                video, name -> new VideoAnnotations(origin, new ArrayList<>(), new ArrayList<>(), Optional.empty()));
    }

    /** One file of boxes, one of points, or one of each, in any format. */
    private List<Path> findLabelFiles(Path directory) {
        Map<String, Path> files = new HashMap<>();
        for (Path file : Directories.listChildren(directory)) {
            String kind =
                    FilenameUtils.getBaseName(Directories.getFileName(file)).toLowerCase(Locale.ROOT);
            if (LABEL_FILES.contains(kind)
                    && Files.isRegularFile(file)
                    && AnnotationFormats.findByExtension(file).isPresent()) {
                Path other = files.put(kind, file);
                if (other != null) {
                    throw new BadInputException(
                            directory,
                            "has both " + Directories.getFileName(other) + " and " + Directories.getFileName(file)
                                    + "; keep one");
                }
            }
        }
        if (files.isEmpty()) {
            throw new BadInputException(directory, "has no labels; the layout is " + describeLayout());
        }
        return files.values().stream().sorted().toList();
    }

    private static String listLabeledVideos(Path file, String videoName, VideoDirectory videos) {
        return videos.find(videoName)
                .orElseThrow(() -> new BadInputException(
                        file, NameLookup.formatUnknownNameMessage("video", videoName, videos.getNames())));
    }
}
