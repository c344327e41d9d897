package org.fewclicks.nn.pretrained;

import static org.fewclicks.nn.pretrained.PretrainedModel.BYTES_PER_MEGABYTE;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.Consumer;
import org.fewclicks.base.Progress;

/** Downloads weights: resumably, atomically, and concurrently with other processes. */
record ModelDownloader(HubEnvironment environment, Consumer<String> messages) {
    private static final int BUFFER_BYTES = 1 << 16;

    /** Replaces {@code target} only with a file that has the pinned SHA-256. */
    void downloadWeights(PretrainedModel model, Path target) throws DownloadException {
        if (environment.isOffline()) {
            throw new DownloadException("HF_HUB_OFFLINE is set, and " + target + " is missing or corrupt");
        }
        URI url = URI.create(environment.getEndpoint() + model.getUrlPath());
        messages.accept("downloading " + model.getRepository() + " (" + model.getMegabytes() + " MB, licence "
                + model.license() + ") from " + url + " to " + target);
        try (PartialFile partial = PartialFile.claim(target)) {
            // The bytes of an earlier download may be corrupt, so a mismatch after resuming gets a second attempt.
            boolean isResumed = partial.getByteCount() > 0;
            if (!completeAndVerify(model, url, partial) && !(isResumed && completeAndVerify(model, url, partial))) {
                throw new DownloadException("the file from " + url + " does not have the SHA-256 " + model.sha256());
            }
            partial.publish();
        } catch (IOException exception) {
            throw new UncheckedIOException("cannot write " + target, exception);
        }
    }

    /** Reconnects as long as each connection adds bytes. On a hash mismatch, truncates the file and returns false. */
    private boolean completeAndVerify(PretrainedModel model, URI url, PartialFile partial)
            throws IOException, DownloadException {
        for (long offset = partial.getByteCount(); offset < model.byteCount(); offset = partial.getByteCount()) {
            try (RangeResponse response = RangeResponse.open(environment, url, offset, model.byteCount())) {
                appendResponse(model, response, partial);
            } catch (DownloadException exception) {
                if (partial.getByteCount() <= offset) {
                    throw exception;
                }
            }
        }
        if (model.matchesFile(partial.path())) {
            return true;
        }
        partial.truncate();
        return false;
    }

    private static void appendResponse(PretrainedModel model, RangeResponse response, PartialFile partial)
            throws IOException, DownloadException {
        if (response.getPosition() == 0) {
            partial.truncate();
        }
        long megabyteCount = response.getPosition() / BYTES_PER_MEGABYTE;
        byte[] buffer = new byte[BUFFER_BYTES];
        try (OutputStream out = Files.newOutputStream(partial.path(), StandardOpenOption.APPEND);
                Progress progress =
                        new Progress("Downloading " + model.name() + ", MB", model.getMegabytes() - megabyteCount)) {
            while (response.getPosition() < model.byteCount()) {
                out.write(buffer, 0, response.read(buffer));
                if (response.getPosition() / BYTES_PER_MEGABYTE > megabyteCount
                        || response.getPosition() == model.byteCount()) {
                    megabyteCount++;
                    progress.step();
                    if (!Files.exists(partial.path())) {
                        throw new IOException("another process deleted " + partial.path());
                    }
                }
            }
        }
    }
}
