package org.fewclicks.cli;

import java.nio.file.Path;
import org.fewclicks.experiment.ExperimentRegistry;
import org.fewclicks.report.PlainText;
import org.fewclicks.report.StaleResults;
import org.fewclicks.study.Studies;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "stale", description = "List the stored results that the current code or definitions would change.")
final class StaleCommand implements Runnable {
    @Spec
    @SuppressWarnings("NullAway.Init")
    CommandSpec spec;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "The directory that holds results/ (default: the current one).")
    Path outputDirectory = Path.of("");

    @Override
    public void run() {
        spec.commandLine()
                .getOut()
                .print(PlainText.render(
                        StaleResults.buildReport(outputDirectory, ExperimentRegistry.createDefault(), Studies.all())));
    }
}
