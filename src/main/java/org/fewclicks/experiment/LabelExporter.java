package org.fewclicks.experiment;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.MaskInstance;
import org.fewclicks.annotation.PointInstance;
import org.fewclicks.annotation.format.CsvFiles;
import org.fewclicks.annotation.format.CsvTables;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.Parallel;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.dataset.MaskFiles;
import org.fewclicks.dataset.MaskImages;
import org.fewclicks.dataset.VideoListWriter;
import org.fewclicks.video.Video;

/** Writes the videos, and the labels of each trial, so that another program can train on the same supervision. */
public final class LabelExporter {
    private final ResolvedExperiment experiment;
    private final Dataset data;
    private final Cache cache;

    /** @param data one split of {@code experiment} */
    public LabelExporter(ResolvedExperiment experiment, Dataset data, Cache cache) {
        this.experiment = experiment;
        this.data = data;
        this.cache = cache;
    }

    /** Throws if the export to {@code root} would replace a file. */
    public void checkDestination(Path root) {
        Path directory = root.resolve(data.id());
        if (Files.exists(directory, LinkOption.NOFOLLOW_LINKS)) {
            throw new BadInputException(directory, "exists; export to another directory, or delete this one first");
        }
    }

    /** Creates the data set's directory under {@code root}, whole or not at all, and returns the directory of each cell. */
    public List<Path> export(Path root) {
        checkDestination(root);
        Path directory = root.resolve(data.id());
        Path temporaryDirectory = root.resolve(".draft-" + UUID.randomUUID());
        try {
            writeVideoLists(temporaryDirectory);
            List<String> cellNames = experiment.getDefinition().keys().studies().stream()
                    .flatMap(keys -> writeCells(keys, temporaryDirectory).stream())
                    .toList();
            if (cellNames.isEmpty()) {
                throw new BadInputException(
                        "no cell of " + experiment.getName() + " trains on labels that can be exported");
            }
            Files.move(temporaryDirectory, directory);
            return cellNames.stream().map(directory::resolve).toList();
        } catch (IOException exception) {
            throw new UncheckedIOException("cannot write " + directory, exception);
        } finally {
            FileUtils.deleteQuietly(temporaryDirectory.toFile());
        }
    }

    /** The block's name, followed by the values that tell {@code cell} from the other {@code cells} of that name. */
    static String getDirectoryName(Cell cell, List<Cell> cells) {
        List<Cell> namesakes = cells.stream()
                .filter(other -> other.getValue(Cell.NAME).equals(cell.getValue(Cell.NAME)))
                .toList();
        String name = cell.values().entrySet().stream()
                .filter(entry -> entry.getKey().equals(Cell.NAME)
                        || namesakes.stream()
                                .anyMatch(
                                        other -> !other.getValue(entry.getKey()).equals(entry.getValue())))
                .map(entry -> entry.getKey().equals(Cell.NAME)
                        ? entry.getValue()
                        : entry.getKey() + "="
                                + URLEncoder.encode(entry.getValue(), StandardCharsets.UTF_8)
                                        .replace("+", "%20"))
                .collect(joining("+"));
        return name.isEmpty() ? "default" : name;
    }

    private void writeVideoLists(Path directory) {
        VideoListWriter.write(
                directory.resolve("train.csv"),
                data.train().stream().map(Dataset.Sample::video).toList());
        VideoListWriter.write(
                directory.resolve("test.csv"),
                data.test().stream().map(Dataset.Sample::video).toList());
        CsvTables.write(
                directory.resolve("video-labels.csv"),
                List.of("video", "label"),
                data.train().stream()
                        .flatMap(sample -> Stream.concat(
                                        sample.boxes().stream().map(Instance::label),
                                        sample.points().stream().map(PointInstance::label))
                                .distinct()
                                .map(label -> List.of(sample.video().name(), label)))
                        .toList());
        CsvFiles.writeBoxes(directory.resolve("test-truth.csv"), data.listTestTruth());
    }

    /** Returns the directory names of the cells that have labels. */
    private <S extends Record> List<String> writeCells(SettingKeys<S> keys, Path directory) {
        Study.TrialRunner<S> runner = keys.getStudy().open(data, cache);
        Set<String> cellNames = new LinkedHashSet<>();
        for (Cell cell : experiment.listCellsOf(keys)) {
            S settings = keys.bindSettings(experiment.getValues(cell));
            String cellName = getDirectoryName(cell, experiment.getCells());
            for (int seed = 1; seed <= experiment.getSeedCount(); seed++) {
                Path seedDirectory = directory.resolve(cellName).resolve("seed" + seed);
                runner.collectLabels(settings, seed).ifPresent(labels -> {
                    writeLabels(seedDirectory, labels);
                    cellNames.add(cellName);
                });
            }
        }
        return List.copyOf(cellNames);
    }

    private void writeLabels(Path directory, TrainingLabels labels) {
        CsvFiles.write(directory.resolve("labels.csv"), labels.annotations());
        Map<String, List<MaskInstance>> masksByVideo =
                labels.masks().stream().collect(Collectors.groupingBy(MaskInstance::video));
        List<Video> videos = data.listVideos().stream()
                .filter(video -> masksByVideo.containsKey(video.name()))
                .toList();
        Parallel.forEach(videos.size(), index -> {
            Video video = videos.get(index);
            List<String> frameNames = MaskFiles.listFrameNames(video);
            for (MaskInstance object : masksByVideo.getOrDefault(video.name(), List.of())) {
                Path objectDirectory =
                        directory.resolve("masks").resolve(video.name()).resolve(object.track());
                object.masks()
                        .forEach((frame, mask) ->
                                MaskImages.write(objectDirectory.resolve(frameNames.get(frame) + ".png"), mask));
            }
        });
    }
}
