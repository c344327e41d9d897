package org.fewclicks.report;

import static org.fewclicks.report.ResultFiles.PDF;
import static org.fewclicks.report.ResultFiles.PNG;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.fewclicks.base.AtomicFiles;
import org.fewclicks.base.FileKind;
import org.fewclicks.base.OutputGuard;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.DataSettings;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.dataset.Datasets;
import org.fewclicks.experiment.ExperimentRunner;
import org.fewclicks.experiment.ExperimentRunner.Run;
import org.fewclicks.experiment.ResolvedExperiment;
import org.fewclicks.experiment.Results;
import org.fewclicks.report.figure.Figure;

/** Runs experiments or reuses their stored results, and writes the result files once all of them are rendered. */
public final class ExperimentService {
    /**
     * The input and output locations of a run.
     *
     * @param dataDirectory empty for the demo set
     * @param reuse if true, stored results with the same configuration hash are rendered without measuring
     */
    public record Options(Optional<Path> dataDirectory, Path outputDirectory, boolean reuse, boolean pdf) {}

    private final Options options;
    private final Cache cache;
    private final PrintWriter messages;
    private final Map<DataSettings, Dataset> openDatasets = new HashMap<>();

    public ExperimentService(Options options, Cache cache, PrintWriter messages) {
        this.options = options;
        this.cache = cache;
        this.messages = messages;
    }

    /** The report of a dry run. */
    public List<Block> preview(ResolvedExperiment experiment) {
        options.dataDirectory()
                .ifPresent(directory -> experiment
                        .getDataSettingsPerSplit()
                        .forEach(settings -> Datasets.checkFiles(directory, settings, cache)));
        ResultFiles files = new ResultFiles(
                options.outputDirectory(), experiment.getDatasetIdentity().id(), experiment.getName());
        List<Path> paths = new ArrayList<>(files.listResultFiles());
        if (experiment.getPictureName().isPresent() || !experiment.getCharts().isEmpty()) {
            boolean showsRealFrames = experiment.getPictureName().isPresent()
                    && !experiment.getDatasetIdentity().synthetic();
            listFigureFormats(files).forEach(format -> paths.add(files.getFigureFile(showsRealFrames, format)));
        }
        return ReportBuilder.build(experiment, paths);
    }

    /** Downloads what the trials of {@code experiment} need. */
    public void fetchResources(ResolvedExperiment experiment) {
        experiment.fetchResources(cache, message -> messages.println("fewclicks: " + message));
    }

    /** Writes the result files of {@code experiment}, and returns the report to print. */
    public List<Block> publish(ResolvedExperiment experiment) {
        ResultFiles files = resolveFiles(experiment);
        for (String extension : List.of("csv", "json")) {
            new OutputGuard(List.of()).checkFile(files.getResultFile(extension), FileKind.RESULTS);
        }
        Optional<Results> reused = options.reuse() ? findReusableResults(experiment, files) : Optional.empty();
        if (reused.isEmpty()) {
            fetchResources(experiment);
        }
        Run run = reused.map(results -> new Run(results, Optional.empty()))
                .orElseGet(() -> new ExperimentRunner(cache, cache).run(experiment, openDataset(experiment)));
        boolean keepsStoredPicture =
                reused.isPresent() && experiment.getPictureName().isPresent();

        Map<Path, byte[]> contents = new LinkedHashMap<>();
        Figure.of(experiment, run).ifPresent(figure -> {
            boolean showsRealFrames =
                    figure.showsFrames() && !experiment.getDatasetIdentity().synthetic();
            for (String format : listFigureFormats(files)) {
                contents.put(
                        files.getFigureFile(showsRealFrames, format),
                        format.equals(PDF) ? figure.toPdf() : figure.toPng());
            }
        });
        Optional<Path> publishableFigure = Optional.of(files.getFigureFile(false, PNG))
                .filter(png -> keepsStoredPicture ? Files.exists(png) : contents.containsKey(png));
        List<Block> report =
                ReportBuilder.build(run.results(), publishableFigure.map(options.outputDirectory()::relativize));
        contents.put(
                files.getResultFile("csv"), ResultsCsv.format(run.results()).getBytes(StandardCharsets.UTF_8));
        contents.put(files.getResultFile("md"), Markdown.render(report).getBytes(StandardCharsets.UTF_8));
        contents.put(
                files.getResultFile("json"), ResultsJson.format(run.results()).getBytes(StandardCharsets.UTF_8));
        writeTogether(contents.entrySet().iterator());
        contents.keySet().forEach(file -> messages.println("Wrote " + file));
        if (!keepsStoredPicture) {
            // A figure that was not drawn again would no longer match the tables.
            files.listFigureFiles().stream()
                    .filter(file -> !contents.containsKey(file))
                    .forEach(ExperimentService::delete);
        }
        return report;
    }

    /** Every temporary file is written before any is renamed, so a full disk leaves the old files, and not a mixture. */
    private static void writeTogether(Iterator<Map.Entry<Path, byte[]>> files) {
        if (files.hasNext()) {
            Map.Entry<Path, byte[]> file = files.next();
            AtomicFiles.write(file.getKey(), temporaryFile -> {
                Files.write(temporaryFile, file.getValue());
                writeTogether(files);
            });
        }
    }

    /** Adds the data fingerprint to the name if the stored results have another, so that they are not replaced. */
    private ResultFiles resolveFiles(ResolvedExperiment experiment) {
        ResultFiles defaultFiles = new ResultFiles(
                options.outputDirectory(), experiment.getDatasetIdentity().id(), experiment.getName());
        if (experiment.getDatasetIdentity().synthetic()) {
            return defaultFiles;
        }
        String fingerprint =
                Dataset.combineFingerprints(openDataset(experiment)).toShortHex();
        if (defaultFiles
                .readStoredResults()
                .filter(stored -> !stored.provenance().fingerprint().equals(fingerprint))
                .isEmpty()) {
            return defaultFiles;
        }
        messages.println(defaultFiles.getResultFile("json")
                + " is from other data, so it is kept. Delete it to replace those results.");
        return new ResultFiles(
                options.outputDirectory(), defaultFiles.datasetId(), defaultFiles.name() + "+data=" + fingerprint);
    }

    private Optional<Results> findReusableResults(ResolvedExperiment experiment, ResultFiles files) {
        boolean lacksPicture = experiment.getPictureName().isPresent()
                && listFigureFormats(files).stream()
                        .anyMatch(format -> files.findFigureFile(format).isEmpty());
        Optional<Results> reused =
                files.readStoredResults().filter(stored -> !lacksPicture).flatMap(experiment::reuse);
        reused.ifPresent(results -> messages.println(experiment.getName() + ": redrawn from the stored results"
                + (results.provenance().codeHash().equals(experiment.computeCodeHash())
                        ? ""
                        : ", which another build measured; run it without --reuse (make NAME) to measure again")));
        return reused;
    }

    private static void delete(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException failure) {
            throw new UncheckedIOException("cannot delete " + file, failure);
        }
    }

    /** An existing PDF is rewritten even without {@code --pdf}, so that it never goes stale. */
    private List<String> listFigureFormats(ResultFiles files) {
        return options.pdf() || files.findFigureFile(PDF).isPresent() ? List.of(PNG, PDF) : List.of(PNG);
    }

    /** The data set of {@code experiment} in each of its splits, opened once. */
    public List<Dataset> openDataset(ResolvedExperiment experiment) {
        return experiment.getDataSettingsPerSplit().stream()
                .map(split -> openDatasets.computeIfAbsent(
                        split, settings -> Datasets.open(options.dataDirectory(), settings, cache)))
                .toList();
    }
}
