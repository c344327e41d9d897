package org.fewclicks.experiment;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.fewclicks.dataset.Datasets.Identity;

/**
 * An experiment's measurements and verdicts, with the layout that is needed to render them.
 *
 * @param priorBaselines by metric, the score of a prediction that ignores the video's content
 * @param sampleSelectionRule how a picture's examples were picked; empty without a picture
 */
public record Results(
        @JsonProperty("presentation") ReportSpec reportSpec,
        @JsonProperty("provenance") RunProvenance provenance,
        @JsonProperty("metrics") List<String> metrics,
        @JsonProperty("rows") List<Row> rows,
        @JsonProperty("blind") Map<String, Double> priorBaselines,
        @JsonProperty("verdicts") List<Verdict> verdicts,
        @JsonProperty("rule") String sampleSelectionRule) {
    /** In a run on several splits, the {@code split} of the rows that hold the mean over them. */
    static final String MEAN_SPLIT = "mean";

    /**
     * One cell's measurements.
     *
     * @param skipReason why the cell could not run, or empty
     * @param values by metric, one for each seed; NaN where the metric does not apply
     * @param halfWidths by metric, half the width of the mean's 95% interval over seeds and test videos
     * @param differences the intervals of the paired differences that the charts show
     */
    public record Row(
            @JsonProperty("cell") Cell cell,
            @JsonProperty("skipped") String skipReason,
            @JsonProperty("values") Map<String, List<Double>> values,
            @JsonProperty("ci95Total") @OptionalProperty Map<String, Double> halfWidths,
            @JsonProperty("differences") @OptionalProperty List<Difference> differences) {
        public Optional<SeedStatistics> summarize(String metric) {
            return SeedStatistics.of(values.getOrDefault(metric, List.of()));
        }

        /** The mean, with the interval that {@link RunProvenance#describeIntervals} describes. */
        public Optional<Estimate> estimateMean(String metric) {
            return summarize(metric)
                    .map(seeds -> new Estimate(seeds.mean(), halfWidths.getOrDefault(metric, seeds.ci95())));
        }

        /** This row minus {@code reference}, paired by seed and by bootstrap draw. */
        public Optional<Estimate> estimateDifference(Row reference, String metric) {
            List<Double> own = values.getOrDefault(metric, List.of());
            List<Double> other = reference.values.getOrDefault(metric, List.of());
            return SeedStatistics.of(IntStream.range(0, Math.min(own.size(), other.size()))
                            .mapToObj(seed -> own.get(seed) - other.get(seed))
                            .toList())
                    .map(seeds -> new Estimate(
                            seeds.mean(), findHalfWidth(reference.cell, metric).orElse(seeds.ci95())));
        }

        Optional<Double> findHalfWidth(Cell reference, String metric) {
            return differences.stream()
                    .filter(difference -> difference.reference().equals(reference))
                    .flatMap(difference ->
                            Optional.ofNullable(difference.halfWidths().get(metric)).stream())
                    .findFirst();
        }

        Row withCell(Cell newCell) {
            return new Row(newCell, skipReason, values, halfWidths, differences);
        }
    }

    /** By metric, half the width of the 95% interval of a row minus the row of {@code reference}. */
    public record Difference(
            @JsonProperty("from") Cell reference,
            @JsonProperty("ci95Total") Map<String, Double> halfWidths) {}

    /**
     * How the results were produced. It holds no file path, since results are published.
     *
     * @param codeHash the hash of all code that determines the measurements and the verdicts
     * @param configurationHash the hash of everything in the definition that determines the measurements
     * @param settings the settings that have the same value in all cells
     * @param testSourceCount the number of sources of the test videos; 0 if the rows hold no interval over videos
     * @param pretrainedModels the pretrained models that any cell used
     */
    public record RunProvenance(
            @JsonProperty("command") String command,
            @JsonProperty("version") String version,
            @JsonProperty("code") String codeHash,
            @JsonProperty("question") String configurationHash,
            @JsonProperty("data") Identity dataset,
            @JsonProperty("fingerprint") String fingerprint,
            @JsonProperty("trainVideos") int trainVideoCount,
            @JsonProperty("testVideos") int testVideoCount,
            @JsonProperty("seeds") int seedCount,
            @JsonProperty("study") String study,
            @JsonProperty("settings") Map<String, String> settings,
            @JsonProperty("testSources") @OptionalProperty int testSourceCount,
            @JsonProperty("pretrained") @OptionalProperty List<String> pretrainedModels) {
        public boolean hasVideoIntervals() {
            return testSourceCount > 1;
        }

        /** One sentence on what the intervals of tables and charts cover. */
        public String describeIntervals() {
            String videos = "test videos (" + testVideoCount + " from " + testSourceCount + " sources).";
            if (seedCount == 1) {
                return hasVideoIntervals()
                        ? "One seed; 95% intervals cover only the " + videos
                        : "One seed, without intervals.";
            }
            return "Mean over " + seedCount + " seeds; 95% intervals cover "
                    + (hasVideoIntervals() ? "seeds and " + videos : "seeds only, not test videos.");
        }

        /** A sentence with a leading space, or empty without pretrained models. */
        public String describePretrainedModels() {
            return pretrainedModels.isEmpty()
                    ? ""
                    : " Pretrained models used: " + String.join(", ", pretrainedModels) + ".";
        }

        /** Replaces what follows from the configuration and the data, and so needs no measurement. */
        RunProvenance withDescriptions(Identity newDataset, List<String> newPretrainedModels) {
            return new RunProvenance(
                    command,
                    version,
                    codeHash,
                    configurationHash,
                    newDataset,
                    fingerprint,
                    trainVideoCount,
                    testVideoCount,
                    seedCount,
                    study,
                    settings,
                    testSourceCount,
                    newPretrainedModels);
        }
    }

    /** The splits that have rows of their own: none, unless the run had several. */
    public List<String> listSplits() {
        return rows.stream()
                .map(row -> row.cell().getValue(SettingKeys.SPLIT))
                .filter(split -> !split.isEmpty() && !split.equals(MEAN_SPLIT))
                .distinct()
                .toList();
    }

    /** The mean over the splits, with one row per cell of the sweep. The results of a single split are unchanged. */
    public Results selectMean() {
        return listSplits().isEmpty() ? this : select(MEAN_SPLIT, priorBaselines, verdicts);
    }

    /** The rows of one of {@link #listSplits}. The blind baselines and the verdicts belong to the mean. */
    public Results selectSplit(String split) {
        return select(split, Map.of(), List.of());
    }

    private Results select(String split, Map<String, Double> baselines, List<Verdict> keptVerdicts) {
        List<Row> selected = rows.stream()
                .filter(row -> row.cell().getValue(SettingKeys.SPLIT).equals(split))
                .map(row -> row.withCell(row.cell().without(SettingKeys.SPLIT)))
                .toList();
        return new Results(reportSpec, provenance, metrics, selected, baselines, keptVerdicts, sampleSelectionRule);
    }

    public List<Cell> listCells() {
        return rows.stream().map(Row::cell).toList();
    }

    public Optional<Row> findRow(Cell cell) {
        return rows.stream().filter(row -> row.cell().equals(cell)).findFirst();
    }
}
