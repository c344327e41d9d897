package org.fewclicks.cli;

import java.nio.file.Path;
import org.fewclicks.annotation.format.AnnotationFormats;
import org.fewclicks.api.Fewclicks;
import org.fewclicks.base.BadInputException;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.VideoCollection;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The {@code --videos} option of the commands that process the user's videos. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class VideosOption {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--videos",
            paramLabel = "DIR",
            required = true,
            description = "A directory of video files or of directories of frames.")
    private Path directory;

    /** Lists the videos without opening them. */
    VideoCollection listVideos() {
        return new VideoCollection(directory, getCache(), this::printMessage);
    }

    Path getDirectory() {
        return directory;
    }

    Fewclicks createApi() {
        return new Fewclicks(getCache().root(), this::printMessage);
    }

    Cache getCache() {
        return Cache.from(System.getenv());
    }

    /** Rejects a file extension that denotes another format. */
    static void requireCsv(Path outputFile) {
        if (!AnnotationFormats.findByExtension(outputFile)
                .orElse(AnnotationFormats.CSV)
                .equals(AnnotationFormats.CSV)) {
            throw new BadInputException(
                    outputFile, "only CSV is written, so end its name in .csv; 'convert' makes other formats");
        }
    }

    void printMessage(String message) {
        command.commandLine().getErr().println("fewclicks: " + message);
    }
}
