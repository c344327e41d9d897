package org.fewclicks.cli;

import java.util.Optional;
import org.fewclicks.base.BadInputException;
import org.fewclicks.cache.Cache;
import org.fewclicks.nn.pretrained.ModelStore;
import org.fewclicks.nn.pretrained.PretrainedSource;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The {@code --pretrained} option of the commands that read pretrained models. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class PretrainedOption {

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--pretrained",
            paramLabel = "default|none|DIR",
            description =
                    "Where the pretrained models come from: 'default' downloads them on first use, DIR is a copy from 'models download --out', and 'none' does without them.")
    private String source = "default";

    PretrainedSource getSource() {
        return PretrainedSource.parse(source);
    }

    ModelStore openStore() {
        return openStore(getSource(), command)
                .orElseThrow(() -> new BadInputException(
                        "--pretrained must be 'default' or a directory for this command, not 'none'"));
    }

    /** Downloads are announced on the standard error of {@code command}. */
    static ModelStore openCacheStore(CommandSpec command) {
        return openStore(PretrainedSource.DEFAULT, command).orElseThrow();
    }

    private static Optional<ModelStore> openStore(PretrainedSource source, CommandSpec command) {
        return source.openStore(
                Cache.from(System.getenv()),
                message -> command.commandLine().getErr().println("fewclicks: " + message));
    }
}
