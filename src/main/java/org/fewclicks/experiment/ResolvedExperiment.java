package org.fewclicks.experiment;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.fewclicks.base.CanonicalText;
import org.fewclicks.base.ShellWords;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.cache.CodeFingerprint;
import org.fewclicks.dataset.DataSettings;
import org.fewclicks.dataset.Datasets;
import org.fewclicks.dataset.Datasets.Identity;

/** A definition with the {@code --set} overrides applied and validated. Constructing it reads no video. */
public final class ResolvedExperiment {
    private static final int MAX_SUFFIX_LENGTH = 120;

    private final ExperimentRegistry.ExperimentFile source;
    private final ExperimentDefinition definition;
    private final Map<String, ParameterValues> overrides = new TreeMap<>();
    private final SweepKeys keys;
    private final Sweep sweep;
    private final List<Cell> cells;
    private final int seedCount;
    private final Identity data;
    private final List<String> personDetectors;

    /** @param overrideOptions {@code KEY=VALUE} strings; the last one for a key takes precedence */
    public ResolvedExperiment(
            ExperimentRegistry.ExperimentFile source,
            List<String> overrideOptions,
            Optional<Path> dataDirectory,
            List<Study<?>> studies) {
        this(
                source,
                overrideOptions,
                ExperimentDefinition.read(
                        source.file(),
                        Datasets.identify(dataDirectory).id(),
                        Datasets.getBaseId(dataDirectory),
                        studies),
                (settings, splits) -> Datasets.identify(dataDirectory, settings, splits),
                Datasets.listPersonDetectors(dataDirectory));
    }

    /** @param identifier gives the data set's identity under the data settings and the splits */
    ResolvedExperiment(
            ExperimentRegistry.ExperimentFile source,
            List<String> overrideOptions,
            ExperimentDefinition definition,
            BiFunction<DataSettings, List<Integer>, Identity> identifier,
            List<String> personDetectors) {
        this.source = source;
        this.definition = definition;
        keys = definition.keys();
        int count = definition.seedCount();
        for (String option : overrideOptions) {
            ParameterValues override = ParameterValues.parseOption(option);
            if (override.key().equals(SettingKeys.SEEDS)) {
                count = override.callWithLocation(
                        () -> ExperimentDefinition.parseSeedCount(String.join(",", override.values())));
                overrides.put(
                        override.key(),
                        new ParameterValues(override.key(), List.of(String.valueOf(count)), override.location()));
            } else {
                overrides.put(override.key(), override.normalize(keys::normalizeValue));
            }
        }
        seedCount = count;
        Sweep overridden = definition.sweep();
        for (ParameterValues override : overrides.values()) {
            overridden =
                    override.key().equals(SettingKeys.SEEDS) ? overridden : overridden.withOverride(override, keys);
        }
        sweep = overridden;
        cells = sweep.expandCells(keys);
        data = identifier.apply(getDataSettings(), sweep.getSplits());
        this.personDetectors = personDetectors;
    }

    /** The experiment's name, with the overrides as a suffix, as in {@code table1+stride=5}. */
    public String getName() {
        String suffix =
                overrides.values().stream().map(override -> "+" + override).collect(joining());
        return source.name()
                + (suffix.length() > MAX_SUFFIX_LENGTH || !suffix.matches("[\\w+=,.-]*")
                        ? "+set=" + CacheKey.ofCanonical(suffix).toShortHex()
                        : suffix);
    }

    public Identity getDatasetIdentity() {
        return data;
    }

    /** The data settings of the first split. */
    public DataSettings getDataSettings() {
        return getDataSettingsPerSplit().getFirst();
    }

    public List<DataSettings> getDataSettingsPerSplit() {
        DataSettings settings = SettingKeys.bindDataSettings(sweep.getValues(Cell.EMPTY));
        return sweep.getSplits().stream().map(settings::withSplit).toList();
    }

    public List<Cell> getCells() {
        return cells;
    }

    public int getSeedCount() {
        return seedCount;
    }

    public List<String> getMetrics() {
        return definition.metrics();
    }

    public ReportSpec getReportSpec() {
        return definition.reportSpec();
    }

    public List<ChartSpec> getCharts() {
        return definition.charts();
    }

    public Optional<String> getPictureName() {
        return definition.picture();
    }

    /** Every setting that has one value in all the cells whose study has it. */
    public Map<String, String> getSharedSettings() {
        Map<String, String> shared = new LinkedHashMap<>();
        cells.forEach(cell -> resolveAllValues(cell)
                .forEach((key, value) -> shared.merge(key, value, (first, other) -> first.equals(other) ? first : "")));
        shared.values().removeIf(String::isEmpty);
        return shared;
    }

    /**
     * {@code stored} with this experiment's titles and layout, if the configuration hashes are equal and it has the
     * interval of every difference that the charts show.
     */
    public Optional<Results> reuse(Results stored) {
        if (!stored.provenance().configurationHash().equals(computeConfigurationHash())
                || (stored.provenance().hasVideoIntervals() && !hasChartDifferences(stored.selectMean()))) {
            return Optional.empty();
        }
        List<Claim> claims = definition.claims();
        return Optional.of(new Results(
                getReportSpec(),
                stored.provenance().withDescriptions(data, listPretrainedModels()),
                stored.metrics(),
                stored.rows(),
                stored.priorBaselines(),
                IntStream.range(0, stored.verdicts().size())
                        .mapToObj(i -> stored.verdicts()
                                .get(i)
                                .withStatement(claims.get(i).statement()))
                        .toList(),
                stored.sampleSelectionRule()));
    }

    private boolean hasChartDifferences(Results stored) {
        for (Results.Row row : stored.rows()) {
            for (Map.Entry<Cell, List<String>> entry :
                    findChartReferences(row.cell()).entrySet()) {
                Cell reference = entry.getKey();
                boolean measured = !row.values().isEmpty()
                        && stored.findRow(reference)
                                .filter(other -> !other.values().isEmpty())
                                .isPresent();
                if (measured
                        && entry.getValue().stream()
                                .anyMatch(metric ->
                                        row.findHalfWidth(reference, metric).isEmpty())) {
                    return false;
                }
            }
        }
        return true;
    }

    /** The cells that charts subtract from {@code cell}, each with the metrics that they show. */
    Map<Cell, List<String>> findChartReferences(Cell cell) {
        Map<Cell, List<String>> references = new LinkedHashMap<>();
        for (ChartSpec chart : getCharts()) {
            chart.findSubtrahend(cell, cells)
                    .ifPresent(reference -> references
                            .computeIfAbsent(reference, _ -> new ArrayList<>())
                            .addAll(chart.y()));
        }
        return references;
    }

    /** The pretrained models that any cell uses. */
    List<String> listPretrainedModels() {
        return cells.stream()
                .flatMap(cell -> listPretrainedModels(keys.of(cell), cell).stream())
                .distinct()
                .toList();
    }

    private <S extends Record> List<String> listPretrainedModels(SettingKeys<S> studyKeys, Cell cell) {
        return studyKeys.getStudy().listPretrainedModels(studyKeys.bindSettings(getValues(cell)), personDetectors);
    }

    /** The hash of all code that determines the measurements and the verdicts. */
    public String computeCodeHash() {
        return CodeFingerprint.computeKey(Staleness.listCodeRoots(keys)).toShortHex();
    }

    /** Calls {@link Study#fetchResources} for each cell. */
    public void fetchResources(Cache cache, Consumer<String> messages) {
        cells.forEach(cell -> fetchResources(keys.of(cell), cell, cache, messages));
    }

    private <S extends Record> void fetchResources(
            SettingKeys<S> studyKeys, Cell cell, Cache cache, Consumer<String> messages) {
        studyKeys.getStudy().fetchResources(studyKeys.bindSettings(getValues(cell)), cache, messages);
    }

    ExperimentDefinition getDefinition() {
        return definition;
    }

    List<Cell> listCellsOf(SettingKeys<?> study) {
        return cells.stream().filter(cell -> keys.of(cell).equals(study)).toList();
    }

    String getStudyName() {
        return keys.studies().stream()
                .map(studyKeys -> studyKeys.getStudy().getName())
                .collect(joining(" and "));
    }

    Map<String, String> getValues(Cell cell) {
        return sweep.getValues(cell);
    }

    private Map<String, String> resolveAllValues(Cell cell) {
        return withAllSplits(keys.of(cell).resolveAllValues(getValues(cell)));
    }

    /** Replaces the one split in {@code settings} by the list of all splits of the run. */
    private Map<String, String> withAllSplits(Map<String, String> settings) {
        settings.put(
                SettingKeys.SPLIT,
                sweep.getSplits().stream().map(String::valueOf).collect(joining(",")));
        return settings;
    }

    String formatCommand() {
        return "fewclicks run " + ShellWords.quote(source.commandArgument()) + (data.synthetic() ? "" : " --data DIR")
                + overrides.values().stream()
                        .map(override -> " --set " + ShellWords.quote(override.toString()))
                        .collect(joining());
    }

    /** Hashes everything that determines the measurements. A picture cannot be redrawn from them, so its labels are included. */
    String computeConfigurationHash() {
        return CacheKey.ofCanonical(
                        getStudyName() + ExperimentInputs.describeContent(this),
                        cells,
                        cells.stream()
                                .map(cell -> withAllSplits(keys.of(cell).getHashedSettings(getValues(cell))))
                                .toList(),
                        seedCount,
                        getMetrics(),
                        definition.claims().stream().map(Claim::listHashedParts).toList(),
                        getPictureName()
                                .map(name -> name
                                        + CanonicalText.encode(getReportSpec().labels())))
                .toShortHex();
    }
}
