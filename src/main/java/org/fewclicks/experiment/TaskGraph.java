package org.fewclicks.experiment;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.fewclicks.base.Preconditions;
import org.fewclicks.cache.BinaryReader;
import org.fewclicks.cache.BinaryWriter;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.cache.CacheScanner;
import org.fewclicks.cache.Codec;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.experiment.Study.Stage;
import org.fewclicks.video.Video;

/** Experiments split into tasks for separate processes. A task writes its results only to the cache. */
public final class TaskGraph {
    private static final Codec<String> MARKER_CODEC = new Codec<>(BinaryWriter::putString, BinaryReader::getString);

    /** Its {@code id} hashes the code, the data and the settings, so it is the same in every process. */
    public record ClusterTask(String id, String description, BooleanSupplier finished, Runnable action) {}

    /** Tasks that can run concurrently, once the preceding groups have finished. */
    public record TaskGroup(String name, List<ClusterTask> tasks) {}

    private record TaskDependencies(ClusterTask cell, List<TaskGroup> stages) {}

    private final Cache cache;
    private final int shardCount;
    private final Map<CacheKey, TaskGroup> stages = new LinkedHashMap<>();
    private final Map<CacheKey, TaskDependencies> cells = new LinkedHashMap<>();

    /** @param shardCount the number of tasks per stage, from 1 to 10,000 */
    public TaskGraph(
            List<ResolvedExperiment> experiments,
            Function<ResolvedExperiment, List<Dataset>> openSplits,
            Cache cache,
            int shardCount) {
        Preconditions.checkRange("shards", shardCount, 1, 10_000);
        this.cache = cache;
        this.shardCount = shardCount;
        for (ResolvedExperiment experiment : experiments) {
            List<Dataset> splits = openSplits.apply(experiment);
            splits.forEach(data ->
                    experiment.getDefinition().keys().studies().forEach(keys -> add(experiment, keys, data, splits)));
        }
    }

    /** The unfinished cells, after the unfinished part of the stages that they need. */
    public List<TaskGroup> listPendingGroups() {
        List<TaskDependencies> pendingCells = cells.values().stream()
                .filter(dependencies -> !dependencies.cell.finished.getAsBoolean())
                .toList();
        List<TaskGroup> groups = new ArrayList<>();
        pendingCells.stream()
                .flatMap(dependencies -> dependencies.stages.stream())
                .distinct()
                .forEach(stage -> groups.add(new TaskGroup(
                        stage.name,
                        stage.tasks.stream()
                                .filter(task -> !task.finished.getAsBoolean())
                                .toList())));
        groups.add(new TaskGroup(
                "cells", pendingCells.stream().map(TaskDependencies::cell).toList()));
        groups.removeIf(group -> group.tasks.isEmpty());
        return groups;
    }

    public Optional<ClusterTask> findTask(String id) {
        return Stream.concat(
                        stages.values().stream().flatMap(stage -> stage.tasks.stream()),
                        cells.values().stream().map(TaskDependencies::cell))
                .filter(task -> task.id.equals(id))
                .findFirst();
    }

    private <S extends Record> void add(
            ResolvedExperiment experiment, SettingKeys<S> keys, Dataset data, List<Dataset> splits) {
        TrialCache<S> trials = new TrialCache<>(keys.getStudy(), data, splits, cache, cache);

        for (Cell cell : experiment.listCellsOf(keys)) {
            S settings = keys.bindSettings(experiment.getValues(cell));
            CacheKey key = trials.getMeasurementKey(settings, experiment.getSeedCount(), experiment.getMetrics());
            ClusterTask task = new ClusterTask(
                    key.toShortHex(),
                    (experiment.getName() + " " + cell).strip() + (splits.size() == 1 ? "" : " on " + data.id()),
                    () -> IntStream.rangeClosed(1, experiment.getSeedCount())
                            .allMatch(seed -> trials.isFinished(settings, seed, experiment.getMetrics())),
                    () -> ExperimentRunner.measure(experiment, trials, List.of(settings)));
            List<TaskGroup> requiredStages = keys.getStudy().listStages(settings, data, cache).stream()
                    .map(stage -> stages.computeIfAbsent(
                            trials.createKey(stage.name(), stage.settings()),
                            stageKey -> createShards(stage, stageKey)))
                    .toList();
            cells.putIfAbsent(key, new TaskDependencies(task, requiredStages));
        }
    }

    /** Assigns videos round-robin, since adjacent videos tend to have the same class and length. */
    private TaskGroup createShards(Stage stage, CacheKey stageKey) {
        int count = Math.min(shardCount, stage.videos().size());
        List<ClusterTask> tasks = new ArrayList<>();
        for (int shard = 0; shard < count; shard++) {
            List<Video> videos = IntStream.iterate(
                            shard, i -> i < stage.videos().size(), i -> i + count)
                    .mapToObj(stage.videos()::get)
                    .toList();
            CacheKey key = CacheKey.of(stageKey, shard, count);
            String description = stage.name() + (count == 1 ? "" : ", shard " + (shard + 1) + " of " + count);
            tasks.add(new ClusterTask(
                    key.toShortHex(),
                    description,
                    () -> cache.contains(CacheScanner.COMPLETION_MARKER_STAGE, key),
                    () -> {
                        stage.action().accept(videos);
                        cache.put(CacheScanner.COMPLETION_MARKER_STAGE, key, MARKER_CODEC, description);
                    }));
        }
        return new TaskGroup(stage.name(), tasks);
    }
}
