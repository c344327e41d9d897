package org.fewclicks.experiment;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.fewclicks.base.Preset;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.evaluation.Measure;
import org.fewclicks.video.Video;

/**
 * A function from settings, data and a seed to measurements. An experiment names one, and says what to vary and show.
 *
 * @param <S> its settings: a record of numbers, strings, enums and further records, whose leaves and enum constants each
 *     have an {@link org.fewclicks.base.ExternalName}
 */
public interface Study<S extends Record> {
    /** The name that definitions use. */
    String getName();

    S getDefaults(Preset preset);

    /** Throws a {@link org.fewclicks.base.BadInputException} for a metric that this study cannot measure. */
    void checkMetric(String metric);

    /** The names that a definition's {@code picture} key may take. */
    default List<String> listPictureNames() {
        return List.of();
    }

    /**
     * Downloads into {@code cache} what trials with {@code settings} need, and announces that to {@code messages}. It runs
     * before any trial, on the user's machine.
     */
    default void fetchResources(S settings, Cache cache, Consumer<String> messages) {}

    /**
     * The user's files and directories that a trial reads, apart from the data set. Their content is part of the trial's
     * cache key and of the configuration hash. They need not exist yet.
     *
     * @param datasetId the {@link Dataset#id} of the trial's split
     */
    default List<Path> listInputPaths(S settings, String datasetId, int seed) {
        return List.of();
    }

    /** The pretrained models of a cell, including {@code personDetectors} if it reads the data set's person boxes. */
    default List<String> listPretrainedModels(S settings, List<String> personDetectors) {
        return List.of();
    }

    /** Creates the runner that all cells of a sweep share. It computes costly stages lazily, and stores them in {@code cache}. */
    TrialRunner<S> open(Dataset data, Cache cache);

    /**
     * The costly stages that a trial will look for in the cache, in order, so that a cluster can spread them over jobs
     * beforehand. Listing them does no work. A stage that is left out is computed by each trial that misses it.
     */
    default List<Stage> listStages(S settings, Dataset data, Cache cache) {
        return List.of();
    }

    /**
     * A stage that can be sharded by video. A stage that runs once for the whole data set lists a single video.
     *
     * @param name one word, for the names of jobs
     * @param settings all that the stage depends on, so that cells that agree in them share it
     * @param action fills the cache for some of the videos
     */
    record Stage(String name, List<?> settings, List<Video> videos, Consumer<List<Video>> action) {}

    /** Runs a study's trials on one data set. They are requested cell by cell, with seeds 1, 2, ..., unless they are cached. */
    interface TrialRunner<S> {
        Trial run(S settings, int seed);

        /**
         * Whether trials may run concurrently, one on each core, after the first has run alone and computed the shared stages. Otherwise they run one at a time, and each should use all cores.
         */
        default boolean supportsConcurrentTrials() {
            return false;
        }

        /** The labels that {@link #run} trains on; empty if the trial has none that another method could train on. */
        default Optional<TrainingLabels> collectLabels(S settings, int seed) {
            return Optional.empty();
        }

        /** The score of a prediction that ignores the video's content; empty if {@code metric} has no such baseline. */
        Optional<Measure> measurePriorBaseline(String metric);

        /**
         * One of the study's {@link Study#listPictureNames()}, requested after all trials have run.
         *
         * @param cells the settings of each cell that was not skipped, in the sweep's order
         * @param seed the first seed
         */
        default VisualizationSpec createPicture(String name, List<S> cells, int seed) {
            throw new UnsupportedOperationException("no picture " + name);
        }
    }

    /** The outcome of one setting and one seed. */
    sealed interface Trial {
        /** Measures are over the data set's test videos, in their order. A metric that does not apply is NaN. */
        @FunctionalInterface
        non-sealed interface Completed extends Trial {
            Measure measure(String metric);
        }

        /** The data lacks what the setting needs, such as person boxes; the rest of the sweep goes on. */
        record Skipped(String reason) implements Trial {}
    }
}
