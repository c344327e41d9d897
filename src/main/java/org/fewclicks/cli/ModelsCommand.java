package org.fewclicks.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.fewclicks.nn.pretrained.ModelStore;
import org.fewclicks.nn.pretrained.PretrainedModel;
import org.fewclicks.report.Block;
import org.fewclicks.report.PlainText;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "models",
        description = "List or download the pretrained models.",
        subcommands = {ModelsCommand.ListModelsCommand.class, ModelsCommand.DownloadModelsCommand.class})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ModelsCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Override
    public void run() {
        printModels(spec, PretrainedOption.openCacheStore(spec).getDirectory());
    }

    @Command(name = "list", description = "List the models and verify their files. This is the default.")
    static final class ListModelsCommand implements Runnable {
        @Spec
        private CommandSpec spec;

        @Mixin
        private PretrainedOption pretrained;

        @Override
        public void run() {
            printModels(spec, pretrained.openStore().getDirectory());
        }
    }

    @Command(name = "download", description = "Download the missing models into the cache.")
    static final class DownloadModelsCommand implements Runnable {
        @Spec
        private CommandSpec spec;

        @Option(
                names = "--out",
                paramLabel = "DIR",
                description = "Also copy them to this directory, for --pretrained DIR.")
        private @Nullable Path outputDirectory;

        @Override
        public void run() {
            ModelStore store = PretrainedOption.openCacheStore(spec);
            for (PretrainedModel model : PretrainedModel.ALL) {
                if (outputDirectory == null) {
                    store.fetchWeights(model);
                } else {
                    store.exportWeights(model, outputDirectory);
                }
            }
            printModels(spec, outputDirectory == null ? store.getDirectory() : outputDirectory);
        }
    }

    private static void printModels(CommandSpec command, Path directory) {
        List<List<String>> rows = PretrainedModel.ALL.stream()
                .map(model -> List.of(
                        model.getRepository(),
                        model.revision(),
                        model.license(),
                        getStatus(model, directory),
                        model.getMegabytes() + " MB"))
                .toList();
        command.commandLine()
                .getOut()
                .print(PlainText.render(List.of(
                        new Block.Heading(2, "In " + directory),
                        new Block.TableBlock(List.of("model", "revision", "licence", "status", "size"), rows, 4))));
    }

    private static String getStatus(PretrainedModel model, Path directory) {
        Path file = model.resolveFile(directory);
        if (!Files.exists(file)) {
            return "missing";
        }
        return model.matchesFile(file) ? "verified" : "corrupt";
    }
}
