package org.fewclicks.report;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.fewclicks.experiment.Results;

/** The paths of one experiment's files under {@code outputDirectory}. */
record ResultFiles(Path outputDirectory, String datasetId, String name) {
    static final String PNG = "png";
    static final String PDF = "pdf";

    Path getResultFile(String extension) {
        return outputDirectory.resolve("results").resolve(datasetId).resolve(name + "." + extension);
    }

    /** @param showsRealFrames whether it shows footage that is not ours to publish; git ignores such files */
    Path getFigureFile(boolean showsRealFrames, String extension) {
        return outputDirectory
                .resolve("figures")
                .resolve(datasetId)
                .resolve(name + (showsRealFrames ? ".frames." : ".") + extension);
    }

    /** The existing figure file with this {@code extension}, if any. */
    Optional<Path> findFigureFile(String extension) {
        return Stream.of(false, true)
                .map(showsRealFrames -> getFigureFile(showsRealFrames, extension))
                .filter(Files::exists)
                .findFirst();
    }

    Optional<Results> readStoredResults() {
        return Optional.of(getResultFile("json")).filter(Files::exists).map(ResultsJson::read);
    }

    List<Path> listResultFiles() {
        return List.of(getResultFile("csv"), getResultFile("md"), getResultFile("json"));
    }

    /** Every name that its figure could have. */
    List<Path> listFigureFiles() {
        return List.of(
                getFigureFile(false, PNG),
                getFigureFile(true, PNG),
                getFigureFile(false, PDF),
                getFigureFile(true, PDF));
    }
}
