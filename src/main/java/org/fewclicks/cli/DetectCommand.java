package org.fewclicks.cli;

import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalDouble;
import org.fewclicks.api.DetectOptions;
import org.fewclicks.api.DetectionResult;
import org.fewclicks.base.BadInputException;
import org.fewclicks.report.EventTables;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "detect", description = "Find actions in videos with a trained model.", sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class DetectCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Mixin
    private VideosOption videos;

    @Option(names = "--model", required = true, paramLabel = "FILE", description = "What 'train' wrote.")
    private Path modelFile;

    @Option(names = "--events", paramLabel = "FILE", description = "The CSV file to write one row per event to.")
    private @Nullable Path eventsFile;

    @Option(names = "--clips", paramLabel = "DIR", description = "Cut each event out as a video.")
    private @Nullable Path clipDirectory;

    @Option(
            names = "--threshold",
            paramLabel = "P",
            description = "The score that an event needs (default: the model's own for each class).")
    private @Nullable Double threshold;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "The tubes to write: all as CSV, or the events as .xml for CVAT or .json for Label Studio.")
    private @Nullable Path outputFile;

    @Option(names = "--persons", paramLabel = "FILE", description = "Person boxes, if the model was trained with them.")
    private @Nullable Path personsFile;

    @Option(names = "--draw", paramLabel = "DIR", description = "Also write each video with its events drawn in.")
    private @Nullable Path visualizationDirectory;

    @Option(
            names = "--least-score",
            paramLabel = "P",
            description = "Leave out tubes that score less (default: ${DEFAULT-VALUE}).")
    private double minScore = DetectOptions.DEFAULT.leastScore();

    @Mixin
    private PretrainedOption pretrained;

    @Override
    public void run() {
        if (outputFile == null && eventsFile == null && clipDirectory == null && visualizationDirectory == null) {
            throw new BadInputException("there is nothing to write: give --events, --out, --clips or --draw");
        }
        DetectOptions options = new DetectOptions(
                Optional.ofNullable(personsFile),
                Optional.ofNullable(visualizationDirectory),
                minScore,
                Optional.ofNullable(eventsFile),
                Optional.ofNullable(clipDirectory),
                threshold == null ? OptionalDouble.empty() : OptionalDouble.of(threshold));
        DetectionResult result = videos.createApi()
                .withPretrained(pretrained.getSource())
                .findEvents(videos.getDirectory(), modelFile, Optional.ofNullable(outputFile), options);
        if (eventsFile != null || clipDirectory != null) {
            spec.commandLine().getOut().print(EventTables.formatCounts(result.events(), result.thresholds()));
        }
        videos.printMessage("found " + result.events().size() + " events among "
                + result.detections().size() + " tubes");
    }
}
