package org.fewclicks.annotation.format;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.io.file.PathUtils;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.BoxSource;
import org.fewclicks.annotation.VideoFrame;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.base.AtomicFiles;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.NameLookup;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Size;
import org.yaml.snakeyaml.Yaml;

/** Writes the directory that {@link YoloFormat} describes, with an image and a label file for each frame that has a box. */
final class YoloWriter {
    private YoloWriter() {}

    static void write(
            Path directory, AnnotationSet annotations, VideoMetadataProvider provider, WarningCollector warnings) {
        List<String> classes = TrainingExports.listClasses(annotations);
        NameIndex classIndex = new NameIndex(classes);
        Set<String> testVideos = annotations.splits().isEmpty()
                ? Set.of()
                : Set.copyOf(annotations.splits().getFirst().test());
        warnings.add("dropped splits after the first", annotations.splits().size() - 1L);
        Map<Path, String> labelFiles = new LinkedHashMap<>();
        Map<VideoFrame, Path> imageFiles = new LinkedHashMap<>();
        var framesByVideo = TrainingExports.groupByFrame(directory, annotations.tracks(), provider);
        framesByVideo.forEach((video, frames) -> {
            Size size = TrainingExports.requireSize(directory, video, provider);
            String subset = testVideos.contains(video) ? "val" : "train";
            frames.forEach((frame, boxes) -> {
                String name = YoloFormat.formatFrameName(video, frame);
                labelFiles.put(
                        directory.resolve("labels", subset, name + ".txt"),
                        boxes.stream()
                                .map(box -> formatRow(box, classIndex, size, warnings))
                                .collect(Collectors.joining()));
                if (provider.getNames().contains(video)) {
                    imageFiles.put(new VideoFrame(video, frame), directory.resolve("images", subset, name + ".jpg"));
                }
            });
        });
        boolean hasTestVideos = !Collections.disjoint(framesByVideo.keySet(), testVideos);
        requireEmpty(directory);
        int imageCount = provider.exportFrames(directory, imageFiles);
        labelFiles.forEach(AtomicFiles::writeString);
        // Written last, so that an interrupted export is no data set.
        AtomicFiles.writeString(
                directory.resolve(YoloFormat.CONFIG_FILE),
                formatConfig(classes, hasTestVideos, TrainingExports.hasModelLabeledBoxes(annotations)));
        warnings.add("images not written, since their video is not in --videos", labelFiles.size() - imageCount);
    }

    private static String formatRow(
            TrainingExports.BoxReference reference, NameIndex classIndex, Size size, WarningCollector warnings) {
        Box box = TrainingExports.toFractions(reference.getBox(), size, warnings);
        return TrainingExports.joinNumbers(
                        " ",
                        classIndex.indexOf(reference.track().label()),
                        box.center().x(),
                        box.center().y(),
                        box.width(),
                        box.height())
                + "\n";
    }

    private static String formatConfig(List<String> classes, boolean hasTestVideos, boolean modelLabeled) {
        Map<String, Object> config = new LinkedHashMap<>();
        config.put("train", "images/train");
        config.put("val", hasTestVideos ? "images/val" : "images/train");
        config.put("names", new ArrayList<>(classes));
        config.put(YoloFormat.SOURCE_KEY, NameLookup.toExternalName(modelLabeled ? BoxSource.FILLED : BoxSource.DRAWN));
        return (hasTestVideos ? "" : "# The labels have no split, so val is the training set.\n")
                + new Yaml().dumpAsMap(config);
    }

    /** Files of an earlier export would become part of the data set. */
    private static void requireEmpty(Path directory) {
        try {
            if (Files.exists(directory) && !(Files.isDirectory(directory) && PathUtils.isEmptyDirectory(directory))) {
                throw new BadInputException(
                        directory, "already exists; name a new or empty directory for the YOLO data set");
            }
        } catch (IOException exception) {
            throw new UncheckedIOException("cannot list " + directory, exception);
        }
    }
}
