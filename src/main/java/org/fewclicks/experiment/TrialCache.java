package org.fewclicks.experiment;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.fewclicks.cache.BinaryReader;
import org.fewclicks.cache.BinaryWriter;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.cache.Codec;
import org.fewclicks.cache.ContentHasher;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.dataset.Datasets;
import org.fewclicks.evaluation.Measure;
import org.fewclicks.experiment.Study.Trial;
import org.fewclicks.experiment.Study.TrialRunner;
import org.jspecify.annotations.Nullable;

/**
 * A study's trials on one data set. Each measurement is cached as soon as it is made, so a run resumes at its last
 * finished trial, experiments share equal cells, and an unchanged rerun never opens the study.
 */
final class TrialCache<S extends Record> {
    private static final String STAGE = "trials";

    /**
     * @param skipReason the reason, or empty
     * @param series by metric: the value, followed by its {@link Bootstrap} draws
     */
    record TrialMeasurements(String skipReason, Map<String, double[]> series) {}

    @SuppressWarnings("ArrayRecordComponent")
    private record Entry(String skipReason, double[] series) {
        static final Codec<Entry> CODEC = new Codec<>(
                (out, entry) -> out.putString(entry.skipReason)
                        .putList(Arrays.stream(entry.series).boxed().toList(), BinaryWriter::putDouble),
                in -> new Entry(
                        in.getString(),
                        in.getList(BinaryReader::getDouble).stream()
                                .mapToDouble(value -> value)
                                .toArray()));
    }

    private final Study<S> study;
    private final Dataset data;
    private final Cache stageCache;
    private final Cache measurementCache;
    private final CacheKey inputKey;
    private final Bootstrap.Population population;
    private final CacheKey populationKey;
    private @Nullable TrialRunner<S> runner;

    /** @param allSplits the splits of the run, of which {@code data} is one */
    TrialCache(Study<S> study, Dataset data, List<Dataset> allSplits, Cache stageCache, Cache measurementCache) {
        this.study = study;
        this.data = data;
        this.stageCache = stageCache;
        this.measurementCache = measurementCache;
        population = Bootstrap.Population.of(data, allSplits);
        populationKey = CacheKey.of(population);
        inputKey = CacheKey.of(TrialCache.class, Datasets.class, study.getClass(), study.getName(), data.fingerprint());
    }

    /** False until a cache miss has opened the runner. */
    synchronized boolean supportsConcurrentTrials() {
        return runner != null && runner.supportsConcurrentTrials();
    }

    synchronized TrialRunner<S> getRunner() {
        if (runner == null) {
            runner = study.open(data, stageCache);
        }
        return runner;
    }

    TrialMeasurements measure(S settings, int seed, List<String> metrics) {
        Map<String, double[]> series = new LinkedHashMap<>();
        Trial trial = null;
        CacheKey contentKey = hashInputs(settings, seed);
        for (String metric : metrics) {
            CacheKey key = getMeasurementKey(settings, seed, contentKey, metric);
            Entry entry = find(key).orElse(null);
            if (entry == null) {
                trial = trial == null ? getRunner().run(settings, seed) : trial;
                entry = createEntry(trial, metric);
                measurementCache.put(STAGE, key, Entry.CODEC, entry);
            }
            if (entry.series().length == 0) {
                return new TrialMeasurements(entry.skipReason(), Map.of());
            }
            series.put(metric, entry.series());
        }
        return new TrialMeasurements("", series);
    }

    /** Whether {@link #measure} would find everything in the cache. */
    boolean isFinished(S settings, int seed, List<String> metrics) {
        CacheKey contentKey = hashInputs(settings, seed);
        for (String metric : metrics) {
            Optional<Entry> entry = find(getMeasurementKey(settings, seed, contentKey, metric));
            if (entry.isEmpty() || entry.get().series().length == 0) {
                return entry.isPresent();
            }
        }
        return true;
    }

    /** A cache key that covers the study's bytecode, the data set and {@code identity}. */
    CacheKey createKey(Object... identity) {
        return CacheKey.of(inputKey, List.of(identity));
    }

    /** The key of something that also depends on the videos that the bootstrap resamples. */
    CacheKey getMeasurementKey(Object... identity) {
        return createKey(populationKey, List.of(identity));
    }

    Optional<Double> measurePriorBaseline(String metric) {
        Codec<Double> doubleCodec = new Codec<>(BinaryWriter::putDouble, BinaryReader::getDouble);
        return Optional.of(measurementCache.get(
                        STAGE,
                        createKey("blind", metric),
                        doubleCodec,
                        () -> getRunner()
                                .measurePriorBaseline(metric)
                                .map(Measure::value)
                                .orElse(Double.NaN)))
                .filter(Double::isFinite);
    }

    private CacheKey hashInputs(S settings, int seed) {
        return ContentHasher.computeKey(study.listInputPaths(settings, data.id(), seed));
    }

    private Optional<Entry> find(CacheKey key) {
        return measurementCache.find(STAGE, key, Entry.CODEC);
    }

    private Entry createEntry(Trial trial, String metric) {
        return switch (trial) {
            case Trial.Skipped(String reason) -> new Entry(reason, new double[0]);
            case Trial.Completed measured ->
                new Entry("", Bootstrap.resampleVideos(measured.measure(metric), population));
        };
    }
}
