package org.fewclicks.dataset;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.file.PathUtils;
import org.fewclicks.annotation.MaskInstance;
import org.fewclicks.base.BadInputException;
import org.fewclicks.geometry.Mask;
import org.fewclicks.geometry.Size;
import org.fewclicks.video.ImageSequence;
import org.fewclicks.video.Video;

/** Masks outside a data set, in the layout of DAVIS: a directory for each video, with a PNG file for each frame. */
public final class MaskFiles {
    /** The class of a video that is not in a class's directory. */
    private static final String DEFAULT_LABEL = "object";

    private static final Pattern NUMBER_PADDING = Pattern.compile("^0+(?=\\d+$)");

    private MaskFiles() {}

    /** The relative paths of the directories under {@code root} that hold PNG files, which are the videos' names. */
    public static SortedSet<String> listVideos(Path root) {
        if (!Files.isDirectory(root)) {
            throw new BadInputException(root, "is not a directory; masks need one with a subdirectory for each video");
        }
        try (Stream<Path> files = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
            return files.filter(MaskFiles::isMaskFile)
                    .map(file -> FilenameUtils.getPathNoEndSeparator(
                            root.relativize(file).toString()))
                    .filter(video -> !video.isEmpty() && !("/" + video).contains("/."))
                    .collect(Collectors.toCollection(TreeSet::new));
        } catch (IOException exception) {
            throw new UncheckedIOException("cannot list " + root, exception);
        }
    }

    /** The base name of each frame's mask: that of the frame's image, or for a video file its index. */
    public static List<String> listFrameNames(Video video) {
        return Files.isDirectory(video.path())
                ? ImageSequence.listImages(video.path()).stream()
                        .map(PathUtils::getBaseName)
                        .toList()
                : IntStream.range(0, video.frameCount())
                        .mapToObj(frame -> String.format(Locale.ROOT, "%05d", frame))
                        .toList();
    }

    /** The base names of the masks in {@code directory}, in frame order. */
    public static List<String> listFrameNames(Path directory) {
        return listMaskFiles(directory).stream().map(PathUtils::getBaseName).toList();
    }

    /** {@code objects} of one video with their numbers as tracks: their own if they have one, else counted from 1. */
    public static List<MaskInstance> numberObjects(List<MaskInstance> objects) {
        if (objects.stream()
                        .map(MaskInstance::track)
                        .filter(track -> track.matches("[1-9]\\d?\\d?"))
                        .distinct()
                        .count()
                == objects.size()) {
            return objects;
        }
        return IntStream.range(0, objects.size())
                .mapToObj(index -> new MaskInstance(
                        objects.get(index).video(),
                        objects.get(index).label(),
                        Integer.toString(index + 1),
                        objects.get(index).masks()))
                .toList();
    }

    /** The true objects of {@code video}, each from the frame on which it is first seen. Its parent directory is its class. */
    public static List<MaskInstance> readTruth(Path root, String video) {
        List<Path> files = listMaskFiles(root.resolve(video));
        Size size = MaskImages.readSize(files.getFirst());
        String label = video.contains("/") ? FilenameUtils.getPathNoEndSeparator(video) : DEFAULT_LABEL;
        Mask empty = new Mask(size, new BitSet());
        SortedMap<Integer, MaskInstance> objects = new TreeMap<>();
        for (int frame = 0; frame < files.size(); frame++) {
            Map<Integer, Mask> visible = MaskImages.readObjects(files.get(frame), size);
            visible.keySet()
                    .forEach(number -> objects.putIfAbsent(
                            number, new MaskInstance(video, label, number.toString(), new TreeMap<>())));
            for (Map.Entry<Integer, MaskInstance> object : objects.entrySet()) {
                object.getValue().masks().put(frame, visible.getOrDefault(object.getKey(), empty));
            }
        }
        return List.copyOf(objects.values());
    }

    /**
     * The predicted masks of each object of {@code truth}. A frame without a file has none.
     *
     * @param truth the objects of one video, with their numbers as tracks
     * @param frameNames the base name of each frame's file; leading zeros do not matter
     */
    public static List<MaskInstance> readPredictions(
            Path directory, List<MaskInstance> truth, List<String> frameNames) {
        Map<String, MaskInstance> objects = new LinkedHashMap<>();
        truth.forEach(object -> objects.put(
                object.track(), new MaskInstance(object.video(), object.label(), object.track(), new TreeMap<>())));
        Optional<Size> size = truth.stream()
                .flatMap(object -> object.masks().values().stream())
                .map(Mask::size)
                .findFirst();
        if (size.isEmpty()) {
            return List.of();
        }
        matchFiles(directory, frameNames)
                .forEach((frame, file) -> MaskImages.readObjects(file, size.get())
                        .forEach((number, mask) -> {
                            MaskInstance object = objects.get(number.toString());
                            if (object == null) {
                                throw new BadInputException(
                                        file,
                                        "has the pixel value " + number + ", but the objects of its video are "
                                                + String.join(", ", objects.keySet())
                                                + "; save each object's number, and 0 for the background");
                            }
                            object.masks().put(frame, mask);
                        }));
        return List.copyOf(objects.values());
    }

    /** The files in {@code directory} by frame. Further files are allowed only if every frame has one, as for sparse truth. */
    private static SortedMap<Integer, Path> matchFiles(Path directory, List<String> frameNames) {
        Map<String, Path> unmatched = new LinkedHashMap<>();
        for (Path file : listMaskFiles(directory)) {
            Path duplicate = unmatched.put(removePadding(PathUtils.getBaseName(file)), file);
            if (duplicate != null) {
                throw new BadInputException(file, "is for the same frame as " + duplicate.getFileName());
            }
        }
        SortedMap<Integer, Path> files = new TreeMap<>();
        for (int frame = 0; frame < frameNames.size(); frame++) {
            Path file = unmatched.remove(removePadding(frameNames.get(frame)));
            if (file != null) {
                files.put(frame, file);
            }
        }
        if (!unmatched.isEmpty() && files.size() < frameNames.size()) {
            throw new BadInputException(
                    unmatched.values().iterator().next(),
                    "no frame has this name; the masks of its video are " + frameNames.getFirst() + ".png to "
                            + frameNames.getLast() + ".png");
        }
        return files;
    }

    private static List<Path> listMaskFiles(Path directory) {
        List<Path> images = ImageSequence.listImages(directory);
        List<Path> files = images.stream().filter(MaskFiles::isMaskFile).toList();
        if (files.isEmpty() && !images.isEmpty()) {
            throw new BadInputException(images.getFirst(), "a mask must be a PNG file");
        }
        return files;
    }

    private static boolean isMaskFile(Path file) {
        return String.valueOf(file.getFileName()).matches("(?i)[^.].*\\.png");
    }

    private static String removePadding(String name) {
        return NUMBER_PADDING.matcher(name).replaceFirst("");
    }
}
