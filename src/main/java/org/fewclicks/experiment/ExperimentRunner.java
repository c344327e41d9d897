package org.fewclicks.experiment;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.fewclicks.base.Parallel;
import org.fewclicks.base.Progress;
import org.fewclicks.base.Version;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.DataSettings;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.experiment.Results.Row;
import org.fewclicks.experiment.Results.RunProvenance;
import org.fewclicks.experiment.TrialCache.TrialMeasurements;

/**
 * Runs an experiment: every cell with every seed, then the claims.
 *
 * @param stageCache the cache that studies are given
 * @param measurementCache the cache of finished trials; it differs from {@code stageCache} only in tests that replace a study
 */
public record ExperimentRunner(Cache stageCache, Cache measurementCache) {
    /** Results, and the picture that the definition asked for. */
    public record Run(Results results, Optional<VisualizationSpec> picture) {}

    /** Collects the results of one study after another. */
    private static final class ResultAccumulator {
        final Map<Cell, Replicates> replicates = new HashMap<>();
        final Map<Cell, String> skipReasons = new HashMap<>();
        final Map<String, Double> priorBaselines = new LinkedHashMap<>();
        Optional<VisualizationSpec> picture = Optional.empty();
    }

    public Run run(ResolvedExperiment experiment, Dataset data) {
        return run(experiment, List.of(data));
    }

    /**
     * Runs every cell on each split. Claims are tested on the mean over the splits, and a picture shows the first.
     *
     * @param splits one for each of {@link ResolvedExperiment#getDataSettingsPerSplit}
     */
    public Run run(ResolvedExperiment experiment, List<Dataset> splits) {
        ExperimentDefinition definition = experiment.getDefinition();
        List<Integer> splitNumbers = experiment.getDataSettingsPerSplit().stream()
                .map(DataSettings::split)
                .toList();
        if (splits.size() != splitNumbers.size()) {
            throw new IllegalArgumentException(splits.size() + " data sets were given for splits " + splitNumbers);
        }
        List<ResultAccumulator> perSplit = new ArrayList<>();
        // One split and one study at a time, as each may fill the memory.
        for (Dataset data : splits) {
            ResultAccumulator accumulator = new ResultAccumulator();
            definition
                    .keys()
                    .studies()
                    .forEach(keys -> run(experiment, keys, data, splits, perSplit.isEmpty(), accumulator));
            perSplit.add(accumulator);
        }
        int sourceCount = Bootstrap.Population.of(splits.getFirst(), splits).sourceCount();
        List<Measurements> measurements = perSplit.stream()
                .map(accumulator -> new Measurements(accumulator.replicates, accumulator.skipReasons, sourceCount))
                .toList();
        Measurements mean = Measurements.averageSplits(measurements);
        List<Row> rows = new ArrayList<>();
        for (Cell cell : experiment.getCells()) {
            Row meanRow = mean.createRow(cell, experiment.getMetrics(), experiment.findChartReferences(cell));
            if (splits.size() == 1) {
                rows.add(meanRow);
                continue;
            }
            for (int i = 0; i < splits.size(); i++) {
                rows.add(measurements
                        .get(i)
                        .createRow(cell, experiment.getMetrics(), Map.of())
                        .withCell(
                                cell.with(SettingKeys.SPLIT, splitNumbers.get(i).toString())));
            }
            rows.add(meanRow.withCell(cell.with(SettingKeys.SPLIT, Results.MEAN_SPLIT)));
        }
        Optional<VisualizationSpec> picture = perSplit.getFirst().picture;
        ClaimEvaluator evaluator = new ClaimEvaluator(
                Claim.listTerms(definition.sweep().expandCells(definition.keys()), experiment.getMetrics()),
                Claim.listTerms(experiment.getCells(), experiment.getMetrics()),
                mean,
                experiment.getDatasetIdentity(),
                splits);
        return new Run(
                new Results(
                        experiment.getReportSpec(),
                        createProvenance(experiment, splits, sourceCount),
                        experiment.getMetrics(),
                        rows,
                        SplitAggregator.averageScores(perSplit.stream()
                                .map(accumulator -> accumulator.priorBaselines)
                                .toList()),
                        definition.claims().stream().map(evaluator::evaluate).toList(),
                        picture.map(VisualizationSpec::sampleSelectionRule).orElse("")),
                picture);
    }

    private <S extends Record> void run(
            ResolvedExperiment experiment,
            SettingKeys<S> keys,
            Dataset data,
            List<Dataset> splits,
            boolean drawPicture,
            ResultAccumulator accumulator) {
        List<Cell> cells = experiment.listCellsOf(keys);
        List<S> settings = cells.stream()
                .map(cell -> keys.bindSettings(experiment.getValues(cell)))
                .toList();

        TrialCache<S> trials = new TrialCache<>(keys.getStudy(), data, splits, stageCache, measurementCache);
        List<TrialMeasurements> measured = measure(experiment, trials, settings);

        List<S> completedSettings = new ArrayList<>();
        for (int i = 0; i < settings.size(); i++) {
            Cell cell = cells.get(i);
            List<TrialMeasurements> seeds =
                    measured.subList(i * experiment.getSeedCount(), (i + 1) * experiment.getSeedCount());
            Optional<TrialMeasurements> skipped =
                    seeds.stream().filter(seed -> seed.series().isEmpty()).findFirst();
            if (skipped.isPresent()) {
                accumulator.skipReasons.put(cell, skipped.get().skipReason());
            } else {
                completedSettings.add(settings.get(i));
                experiment
                        .getMetrics()
                        .forEach(metric -> accumulator.replicates.put(
                                cell.with(Claim.METRIC, metric), Replicates.of(collectSeries(seeds, metric))));
            }
        }
        if (completedSettings.isEmpty()) {
            return;
        }
        for (String metric : experiment.getMetrics()) {
            trials.measurePriorBaseline(metric)
                    .ifPresent(value -> accumulator.priorBaselines.putIfAbsent(metric, value));
        }
        if (drawPicture && keys.equals(experiment.getDefinition().keys().of(Cell.EMPTY))) {
            accumulator.picture = experiment
                    .getPictureName()
                    .map(name -> trials.getRunner().createPicture(name, completedSettings, 1));
        }
    }

    static <S extends Record> List<TrialMeasurements> measure(
            ResolvedExperiment experiment, TrialCache<S> trials, List<S> settings) {
        int count = settings.size() * experiment.getSeedCount();
        try (Progress progress = new Progress(experiment.getName(), count)) {
            IntFunction<TrialMeasurements> trial = i -> {
                TrialMeasurements measurements = trials.measure(
                        settings.get(i / experiment.getSeedCount()),
                        1 + i % experiment.getSeedCount(),
                        experiment.getMetrics());
                progress.step();
                return measurements;
            };
            List<TrialMeasurements> measured = new ArrayList<>();
            while (measured.size() < count && !trials.supportsConcurrentTrials()) {
                measured.add(trial.apply(measured.size()));
            }
            measured.addAll(
                    Parallel.map(IntStream.range(measured.size(), count).boxed().toList(), trial::apply));
            return measured;
        }
    }

    private static List<double[]> collectSeries(List<TrialMeasurements> seeds, String metric) {
        return seeds.stream()
                .map(seed -> Objects.requireNonNull(seed.series().get(metric)))
                .toList();
    }

    private static int countDistinctVideos(List<Dataset> splits, Function<Dataset, List<Dataset.Sample>> part) {
        return (int) splits.stream()
                .flatMap(split -> part.apply(split).stream())
                .map(sample -> sample.video().name())
                .distinct()
                .count();
    }

    private static RunProvenance createProvenance(
            ResolvedExperiment experiment, List<Dataset> splits, int sourceCount) {
        return new RunProvenance(
                experiment.formatCommand(),
                Version.NUMBER,
                experiment.computeCodeHash(),
                experiment.computeConfigurationHash(),
                experiment.getDatasetIdentity(),
                Dataset.combineFingerprints(splits).toShortHex(),
                countDistinctVideos(splits, Dataset::train),
                countDistinctVideos(splits, Dataset::test),
                experiment.getSeedCount(),
                experiment.getStudyName(),
                experiment.getSharedSettings(),
                sourceCount,
                experiment.listPretrainedModels());
    }
}
