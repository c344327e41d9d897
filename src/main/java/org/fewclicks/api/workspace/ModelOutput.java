package org.fewclicks.api.workspace;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.function.Consumer;
import org.fewclicks.api.TrainedModel;
import org.fewclicks.base.AtomicFiles;

/** The file that receives each new model. The model that it held before may be from other labels, so it is backed up. */
final class ModelOutput {
    private final Path file;
    private final Consumer<String> notices;
    private boolean hasWritten;

    ModelOutput(Path file, Consumer<String> notices) {
        this.file = file;
        this.notices = notices;
    }

    synchronized void writeModel(TrainedModel model) {
        if (!hasWritten && file.toFile().length() > 0) {
            Path backup = BackupFiles.findUnusedPath(file, "model");
            AtomicFiles.write(
                    backup, temporaryFile -> Files.copy(file, temporaryFile, StandardCopyOption.REPLACE_EXISTING));
            notices.accept("The earlier model of " + file + " is kept as " + backup + ".");
        }
        model.write(file);
        hasWritten = true;
    }
}
