package org.fewclicks.api;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.PersonBox;
import org.fewclicks.annotation.PointInstance;
import org.fewclicks.annotation.format.CsvFiles;
import org.fewclicks.base.AtomicFiles;
import org.fewclicks.base.BadInputException;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.DataSettings;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.dataset.Datasets;
import org.fewclicks.dataset.DemoSize;
import org.fewclicks.dataset.EvaluationSplit;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Tube;
import org.fewclicks.labeling.PointSampler;

/** Exports the small demo set as a directory of videos, with annotation files of each kind. */
public final class DemoExporter {
    /** The number of frames between sparse boxes. */
    private static final int BOX_STRIDE = 20;

    private DemoExporter() {}

    /** Writes to {@code directory}, which must be empty or not exist. */
    public static void write(Path directory, Cache cache) {
        try {
            if (Files.exists(directory) && !(Files.isDirectory(directory) && PathUtils.isEmptyDirectory(directory))) {
                throw new BadInputException(directory, "exists and is not an empty directory; name a new one");
            }
        } catch (IOException exception) {
            throw new UncheckedIOException("cannot read " + directory, exception);
        }
        Dataset dataset =
                Datasets.open(Optional.empty(), new DataSettings(1, EvaluationSplit.TEST, DemoSize.SMALL), cache);
        Map<String, String> exportedNames = new HashMap<>();
        copyVideos(dataset.train(), directory.resolve("footage"), exportedNames);
        copyVideos(dataset.test(), directory.resolve("new"), exportedNames);
        UnaryOperator<String> toExportedName = name -> Objects.requireNonNull(exportedNames.get(name));
        List<PointInstance> clicks = new ArrayList<>();
        List<Instance> boxes = new ArrayList<>();
        for (Dataset.Sample sample : dataset.train()) {
            for (Instance annotation : sample.boxes()) {
                List<FramePoint> centers = PointSampler.extractCenters(annotation.tube());
                String video = toExportedName.apply(annotation.video());
                clicks.add(new PointInstance(
                        video, annotation.label(), annotation.track(), List.of(centers.get(centers.size() / 2))));
                boxes.add(
                        new Instance(video, annotation.label(), annotation.track(), subsampleBoxes(annotation.tube())));
            }
        }
        CsvFiles.writePoints(directory.resolve("clicks.csv"), clicks);
        CsvFiles.writeBoxes(directory.resolve("boxes.csv"), boxes);
        CsvFiles.writeBoxes(
                directory.resolve("truth.csv"),
                dataset.listTestTruth().stream()
                        .map(annotation -> new Instance(
                                toExportedName.apply(annotation.video()),
                                annotation.label(),
                                annotation.track(),
                                annotation.tube()))
                        .toList());
        CsvFiles.writePersons(
                directory.resolve("simulated-persons.csv"),
                Stream.concat(dataset.train().stream(), dataset.test().stream())
                        .flatMap(sample -> dataset.persons().orElseThrow().apply(sample.video()).stream())
                        .map(annotation -> new PersonBox(
                                toExportedName.apply(annotation.video()),
                                annotation.frame(),
                                annotation.box(),
                                annotation.score()))
                        .toList());
    }

    private static void copyVideos(List<Dataset.Sample> samples, Path directory, Map<String, String> exportedNames) {
        for (Dataset.Sample sample : samples) {
            String name = String.format(Locale.ROOT, "clip%02d", exportedNames.size() + 1);
            exportedNames.put(sample.video().name(), name);
            AtomicFiles.write(
                    directory.resolve(name + ".mp4"),
                    temporaryFile -> Files.write(
                            temporaryFile, Files.readAllBytes(sample.video().path())));
        }
    }

    private static Tube subsampleBoxes(Tube tube) {
        Tube.Builder keyframes = new Tube.Builder();
        for (int i = 0; i < tube.length(); i++) {
            if (i % BOX_STRIDE == 0 || i == tube.length() - 1) {
                keyframes.add(tube.frame(i), tube.box(i));
            }
        }
        return keyframes.build();
    }
}
