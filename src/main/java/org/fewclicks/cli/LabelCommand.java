package org.fewclicks.cli;

import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.fewclicks.api.TrainOptions;
import org.fewclicks.api.workspace.Workspace;
import org.fewclicks.api.workspace.WorkspaceOptions;
import org.fewclicks.base.Preconditions;
import org.fewclicks.web.LabelServer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "label", description = "Label, train and review in a browser.", sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class LabelCommand implements Callable<Integer> {
    private static final int MAX_PORT = 65_535;

    @Spec
    private CommandSpec spec;

    @Mixin
    private VideosOption videos;

    @Option(
            names = "--labels",
            required = true,
            paramLabel = "FILE",
            description = "The CSV file to save labels to; it need not exist. A file in another format is imported.")
    private Path labelFile;

    @Option(
            names = "--model",
            paramLabel = "FILE",
            description = "A model to start from if it exists, which each training replaces after a backup.")
    private @Nullable Path modelFile;

    @Option(names = "--port", paramLabel = "N", description = "The port on 127.0.0.1 (default: any free one).")
    private int port;

    @Mixin
    private PretrainedOption pretrained;

    @Override
    public Integer call() throws InterruptedException {
        Preconditions.checkRange("port", port, 0, MAX_PORT);
        Path pageDirectory = Path.of(System.getProperty("fewclicks.page", "target/fewclicks/lib/page"));
        LabelServer.checkPageDirectory(pageDirectory);
        WorkspaceOptions options = new WorkspaceOptions(
                videos.getDirectory(),
                labelFile,
                Optional.ofNullable(modelFile),
                pretrained.getSource(),
                TrainOptions.DEFAULT);
        try (Workspace workspace = new Workspace(options, videos.getCache(), videos::printMessage);
                LabelServer server = new LabelServer(workspace, pageDirectory, port)) {
            spec.commandLine().getOut().println(server.getAddress());
            videos.printMessage(
                    "open that address in a browser; labels are saved as you go, and Ctrl-C stops the server");
            int boundPort = server.getAddress().getPort();
            videos.printMessage("from another machine, first run: ssh -N -L " + boundPort + ":127.0.0.1:" + boundPort
                    + " THIS_HOST");
            server.awaitTermination();
        }
        return 0;
    }
}
