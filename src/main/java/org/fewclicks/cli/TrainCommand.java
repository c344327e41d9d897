package org.fewclicks.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.fewclicks.api.Fewclicks;
import org.fewclicks.evaluation.EventMetric;
import org.fewclicks.evaluation.ScoreSheet;
import org.fewclicks.report.EventTables;
import org.fewclicks.report.ScoreTables;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "train", description = "Train a detector from points, boxes or time ranges.", sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class TrainCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Mixin
    private VideosOption videos;

    @Option(
            names = "--labels",
            required = true,
            paramLabel = "FILE",
            description = "Points, boxes or time ranges, in any format. May be given more than once.")
    private List<Path> labelFiles;

    @Option(names = "--model", required = true, paramLabel = "FILE", description = "The model to write.")
    private Path modelFile;

    @Option(
            names = "--persons",
            paramLabel = "FILE",
            description = "Person boxes from 'persons' or another detector, which replace the learned actor detector.")
    private @Nullable Path personsFile;

    @Option(names = "--csv", description = "Print only metric,value of the validation.")
    private boolean csv;

    @Mixin
    private PretrainedOption pretrained;

    @Override
    public void run() {
        Fewclicks.Trained trained = videos.createApi()
                .withPretrained(pretrained.getSource())
                .train(videos.getDirectory(), labelFiles, Optional.ofNullable(personsFile), modelFile);
        PrintWriter out = spec.commandLine().getOut();
        if (csv) {
            out.print("metric,value\n"
                    + trained.quality().map(TrainCommand::formatCsvRows).orElse(""));
            return;
        }
        out.printf("Wrote %s, trained on %d videos.%n", modelFile, trained.videos());
        trained.quality()
                .ifPresentOrElse(
                        quality -> printQuality(quality, trained.thresholds(), out),
                        () -> out.println(
                                "There are too few instances to hold some out, so its quality is unknown, and its scores are not calibrated."));
        if (!trained.advice().isEmpty()) {
            out.println("\nThe labels that would help most:");
            trained.advice().forEach(sentence -> out.println("- " + sentence));
        }
    }

    private static String formatCsvRows(Fewclicks.Quality quality) {
        return EventTables.formatCsvRows(quality.events(), List.of(EventMetric.values()))
                + (quality.boxed() ? ScoreTables.formatCsvRows(scoreTubes(quality)) : "");
    }

    private static void printQuality(Fewclicks.Quality quality, Map<String, Double> thresholds, PrintWriter out) {
        out.printf(
                Locale.ROOT,
                "Events in %.1f minutes of %d videos, held out by %s from models that were trained on the rest:%n",
                quality.events().total().minutes(),
                quality.videos(),
                quality.isSplitByTime() ? "time" : "video");
        out.print(EventTables.formatPerClass(quality.events(), thresholds));
        out.println(
                quality.isLimitedToReviewed()
                        ? "False alarms are counted only in footage that is marked as reviewed or empty."
                        : "An event at an unlabeled instance counts as a false alarm.");
        if (quality.isSplitByTime()) {
            out.println("These videos were also trained on, so expect less in other scenes.");
        }
        if (quality.boxed()) {
            out.print("\n" + ScoreTables.formatPerClass(scoreTubes(quality)));
        }
    }

    private static ScoreSheet scoreTubes(Fewclicks.Quality quality) {
        return ScoreSheet.of(quality.evaluation(), List.of(Fewclicks.Quality.METRIC));
    }
}
