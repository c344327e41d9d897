package org.fewclicks.report;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.NameLookup;
import org.fewclicks.base.Parallel;
import org.fewclicks.experiment.ExperimentRegistry;
import org.fewclicks.experiment.Results;
import org.fewclicks.experiment.Staleness;
import org.fewclicks.experiment.Study;

/** Lists the stored results that the current code, definitions or input files would change. */
public final class StaleResults {
    private StaleResults() {}

    /** A table of the stale results under {@code outputDirectory}, followed by their count. */
    public static List<Block> buildReport(Path outputDirectory, ExperimentRegistry registry, List<Study<?>> studies) {
        Path resultsDirectory = outputDirectory.resolve("results");
        List<Path> files = listResultFiles(resultsDirectory);
        List<List<String>> rows =
                Parallel.map(files, file -> describe(resultsDirectory, file, registry, studies)).stream()
                        .flatMap(Optional::stream)
                        .toList();
        Block summary = new Block.Paragraph(rows.size() + " of " + files.size() + " stored results are stale.");
        List<String> header = List.of("result", "changed", "command");
        return rows.isEmpty() ? List.of(summary) : List.of(new Block.TableBlock(header, rows, header.size()), summary);
    }

    /** The row of {@code file}; empty if it is current. */
    private static Optional<List<String>> describe(
            Path resultsDirectory, Path file, ExperimentRegistry registry, List<Study<?>> studies) {
        String name =
                FilenameUtils.removeExtension(resultsDirectory.relativize(file).toString());
        Results.RunProvenance provenance;
        try {
            provenance = ResultsJson.read(file).provenance();
        } catch (BadInputException _) {
            return Optional.of(List.of(name, "cannot read", ""));
        }
        String reasons = Staleness.find(provenance, registry, studies).stream()
                .map(NameLookup::toExternalName)
                .collect(joining(", "));
        return reasons.isEmpty() ? Optional.empty() : Optional.of(List.of(name, reasons, provenance.command()));
    }

    private static List<Path> listResultFiles(Path resultsDirectory) {
        if (!Files.isDirectory(resultsDirectory)) {
            throw new BadInputException(
                    resultsDirectory, "no such directory; name the one that holds results/ with --out");
        }
        try (Stream<Path> files = Files.walk(resultsDirectory, 2, FileVisitOption.FOLLOW_LINKS)) {
            return files.filter(
                            file -> resultsDirectory.relativize(file).toString().matches("[^/]+/[^.].*\\.json"))
                    .sorted(Comparator.comparing(Path::toString, ExperimentRegistry.NAME_ORDER))
                    .toList();
        } catch (IOException exception) {
            throw new UncheckedIOException("cannot list " + resultsDirectory, exception);
        }
    }
}
