package org.fewclicks.nn.pretrained;

import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import org.fewclicks.base.AtomicFiles;
import org.fewclicks.base.BadInputException;
import org.fewclicks.cache.Cache;
import org.jspecify.annotations.Nullable;

/** A directory of pretrained models. A file's SHA-256 is verified on every use. */
public final class ModelStore {
    private static final String CACHE_SUBDIRECTORY = "pretrained";
    private static final String EXPORT_COMMAND = "'fewclicks models download --out DIR'";

    private final Path directory;

    /** Null for a user's directory, which is only read. */
    private final @Nullable ModelDownloader downloader;

    private ModelStore(Path directory, @Nullable ModelDownloader downloader) {
        this.directory = directory;
        this.downloader = downloader;
    }

    /**
     * Opens the store in {@code cache}, which downloads a missing or corrupt model.
     *
     * @param environment the source of the {@code HF_*} and proxy variables
     * @param messages receives the announcement of each download
     */
    public static ModelStore openCache(Cache cache, Map<String, String> environment, Consumer<String> messages) {
        return new ModelStore(
                cache.root().resolve(CACHE_SUBDIRECTORY),
                new ModelDownloader(new HubEnvironment(environment), messages));
    }

    /** Opens a directory that {@link #exportWeights} has filled. It never downloads. */
    public static ModelStore openDirectory(Path directory) {
        return new ModelStore(directory, null);
    }

    /** Opens the models that {@link #openCache} has downloaded into {@code cache}. It opens no connection. */
    public static ModelStore openDownloaded(Cache cache) {
        return openDirectory(cache.root().resolve(CACHE_SUBDIRECTORY));
    }

    public Path getDirectory() {
        return directory;
    }

    /**
     * Returns the verified weights file of {@code model}.
     *
     * @throws BadInputException if it is missing or corrupt, and cannot be downloaded
     */
    public Path fetchWeights(PretrainedModel model) {
        Path file = model.resolveFile(directory);
        if (model.matchesFile(file)) {
            return file;
        }
        if (downloader == null) {
            String cause = Files.exists(file) ? describeMismatch(model) : "no such file";
            throw new BadInputException(file, cause + "; pass --pretrained a directory written by " + EXPORT_COMMAND);
        }
        try {
            downloader.downloadWeights(model, file);
        } catch (DownloadException exception) {
            // Here and below, a concurrent process may have completed the download.
            if (!model.matchesFile(file)) {
                throw new BadInputException("cannot download " + model.getRepository() + ": " + exception.getMessage()
                                + ". Check the network, HF_ENDPOINT, HF_HUB_OFFLINE and HTTPS_PROXY, and run the command"
                                + " again; or run " + EXPORT_COMMAND
                                + " on a machine with a network, copy DIR here, and pass --pretrained DIR")
                        .withCause(exception);
            }
        } catch (UncheckedIOException exception) {
            if (!model.matchesFile(file)) {
                throw exception;
            }
        }
        return file;
    }

    /** Copies the weights of {@code model} into {@code outputDirectory}. It never replaces a different file. */
    public void exportWeights(PretrainedModel model, Path outputDirectory) {
        Path outputFile = model.resolveFile(outputDirectory);
        if (!Files.exists(outputFile)) {
            Path file = fetchWeights(model);
            AtomicFiles.write(outputFile, temporaryFile -> Files.copy(file, temporaryFile));
        } else if (!model.matchesFile(outputFile)) {
            throw new BadInputException(
                    outputFile, describeMismatch(model) + "; delete it, or write to another directory");
        }
    }

    private static String describeMismatch(PretrainedModel model) {
        return "does not have the SHA-256 of " + model.getRepository() + ", " + model.sha256();
    }
}
