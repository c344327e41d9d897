package org.fewclicks.cli;

import java.nio.file.Path;
import org.fewclicks.report.ReportPage;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "report", description = "Write all results as one self-contained page, report.html.")
final class ReportCommand implements Runnable {
    @Spec
    @SuppressWarnings("NullAway.Init")
    CommandSpec spec;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "The directory that holds results/ and receives the page (default: the current one).")
    Path outputDirectory = Path.of("");

    @Override
    public void run() {
        spec.commandLine().getOut().println(ReportPage.write(outputDirectory));
    }
}
