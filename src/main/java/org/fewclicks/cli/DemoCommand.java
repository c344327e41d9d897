package org.fewclicks.cli;

import java.nio.file.Path;
import org.apache.commons.text.StringEscapeUtils;
import org.fewclicks.api.DemoExporter;
import org.fewclicks.cache.Cache;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "demo", description = "Write synthetic footage and labels to try the other commands on.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class DemoCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "DIR", description = "A new or empty directory.")
    private Path outputDirectory;

    @Override
    public void run() {
        DemoExporter.write(outputDirectory, Cache.from(System.getenv()));
        spec.commandLine()
                .getErr()
                .println(
                        "fewclicks: its figures jump, kick, squat and walk; to label them in a browser, run: fewclicks label --videos "
                                + quoteArgument(outputDirectory.resolve("footage")) + " --labels "
                                + quoteArgument(outputDirectory.resolve("labels.csv")));
    }

    private static String quoteArgument(Path path) {
        return StringEscapeUtils.escapeXSI(path.toString());
    }
}
