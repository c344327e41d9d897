package org.fewclicks.cli;

import static java.util.function.Predicate.not;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.fewclicks.actors.PersonDetectionRunner;
import org.fewclicks.annotation.PersonBox;
import org.fewclicks.annotation.format.CsvFiles;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.FileKind;
import org.fewclicks.base.OutputGuard;
import org.fewclicks.base.Parallel;
import org.fewclicks.base.Preconditions;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.DataSettings;
import org.fewclicks.dataset.Datasets;
import org.fewclicks.dataset.DemoSize;
import org.fewclicks.dataset.EvaluationSplit;
import org.fewclicks.dataset.PrecomputedPersonDetections;
import org.fewclicks.dataset.VideoCollection;
import org.fewclicks.nn.PersonDetector;
import org.fewclicks.nn.YoloxDetector;
import org.fewclicks.nn.pretrained.DetrDetector;
import org.fewclicks.video.Video;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "persons", description = "Find person boxes with a pretrained detector.", sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class PersonsCommand implements Runnable {
    private static final double DETR_INTERVAL_SECONDS = 0.2;
    private static final String STAGE = "Finding persons";

    /** Exactly one of its options is given. */
    static final class Source {
        @Option(
                names = "--videos",
                paramLabel = "DIR",
                description = "A directory of video files or of directories of frames.")
        private Path videosDirectory;

        @Option(
                names = "--data",
                paramLabel = "DIR",
                description = "A data set, whose video names and frame numbers are used.")
        private @Nullable Path dataDirectory;
    }

    @Spec
    private CommandSpec command;

    @ArgGroup(multiplicity = "1")
    private Source source;

    @Option(
            names = "--videos-per-class",
            paramLabel = "N",
            description = "With --data: only its development subset of this size.")
    private int videosPerClass;

    @Option(names = "--out", paramLabel = "FILE", required = true, description = "The CSV file to write.")
    private Path outputFile;

    @Option(
            names = "--interval",
            paramLabel = "SECONDS",
            description = "The time between the frames that the detector sees; 0 is every frame. Boxes between them are"
                    + " interpolated (default: " + DETR_INTERVAL_SECONDS + ", or 0 with --detector).")
    private @Nullable Double intervalSeconds;

    @Mixin
    private PretrainedOption pretrained;

    @Option(names = "--detector", paramLabel = "FILE", description = "A YOLOX model as ONNX, to use instead of DETR.")
    private @Nullable Path detectorFile;

    @Option(
            names = "--side",
            paramLabel = "PIXELS",
            description = "The side of the model's input. DETR gets frames with the area of that square (default: "
                    + DetrDetector.DEFAULT_INPUT_SIDE + "; for YOLOX 416, or 640 if the model needs that).")
    private @Nullable Integer inputSideLength;

    @Override
    public void run() {
        if (inputSideLength != null && (inputSideLength < 32 || inputSideLength > 2048 || inputSideLength % 32 != 0)) {
            throw new BadInputException("--side must be a multiple of 32 up to 2048, not " + inputSideLength);
        }
        double interval = Objects.requireNonNullElse(intervalSeconds, detectorFile == null ? DETR_INTERVAL_SECONDS : 0);
        Preconditions.checkRange("--interval", interval, 0, 60);
        VideosOption.requireCsv(outputFile);
        Cache cache = Cache.from(System.getenv());
        List<Path> inputFiles = Stream.ofNullable(detectorFile).toList();
        Path dataDirectory = source.dataDirectory;
        if (dataDirectory != null) {
            new OutputGuard(inputFiles).checkFile(outputFile, FileKind.PERSONS);
            DataSettings settings = new DataSettings(1, EvaluationSplit.TEST, DemoSize.FULL, videosPerClass, 0);
            List<Video> videos =
                    Datasets.open(Optional.of(dataDirectory), settings, cache).listVideos();
            writePersons(interval, cache, detector -> Parallel.map(STAGE, videos, detector));
        } else if (videosPerClass != 0) {
            throw new BadInputException("--videos-per-class " + videosPerClass + " needs --data instead of --videos");
        } else {
            VideoCollection collection = new VideoCollection(source.videosDirectory, cache, this::printMessage);
            collection.createOutputGuard(inputFiles).checkFile(outputFile, FileKind.PERSONS);
            writePersons(
                    interval, cache, detector -> collection.map(STAGE, collection.openAll(), video -> video, detector));
            collection.throwIfAnyUnreadable();
        }
    }

    private PersonDetector loadDetr() {
        try {
            return new DetrDetector(
                    pretrained.openStore(),
                    Objects.requireNonNullElse(inputSideLength, DetrDetector.DEFAULT_INPUT_SIDE));
        } catch (BadInputException exception) {
            throw new BadInputException(exception.getMessage() + "; or pass a YOLOX model as --detector FILE")
                    .withCause(exception);
        }
    }

    private PersonDetector loadYolox(Path file) {
        return YoloxDetector.load(
                file, inputSideLength == null ? YoloxDetector.DEFAULT_INPUT_SIDES : List.of(inputSideLength));
    }

    /** @param videoMapper applies its argument to every video */
    private void writePersons(
            double interval,
            Cache cache,
            Function<Function<Video, List<PersonBox>>, List<List<PersonBox>>> videoMapper) {
        List<List<PersonBox>> rowsByVideo;
        try (PersonDetector detector = detectorFile == null ? loadDetr() : loadYolox(detectorFile)) {
            PersonDetectionRunner runner = new PersonDetectionRunner(detector, interval, cache);
            rowsByVideo = videoMapper.apply(video -> {
                List<PersonBox> persons = runner.detectPersons(video);
                return persons.isEmpty()
                        ? List.of(PrecomputedPersonDetections.createEmptyVideoMarker(video.name()))
                        : persons;
            });
        }
        List<PersonBox> rows = rowsByVideo.stream().flatMap(List::stream).toList();
        CsvFiles.writePersons(outputFile, rows);
        long personCount = rows.stream()
                .filter(not(PrecomputedPersonDetections::isEmptyVideoMarker))
                .count();
        printMessage("wrote " + personCount + " person boxes to " + outputFile);
    }

    private void printMessage(String message) {
        command.commandLine().getErr().println("fewclicks: " + message);
    }
}
