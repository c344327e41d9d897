package org.fewclicks.study.activelabeling;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.ExternalName;
import org.fewclicks.base.Preset;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.evaluation.Metric;
import org.fewclicks.experiment.Study;
import org.fewclicks.labeling.AnnotationCost;
import org.fewclicks.nn.InputSize;
import org.fewclicks.nn.pretrained.PretrainedUse;

/** Action detection trained on a few actively selected frames (Rana and Rawat, NeurIPS 2022). */
public final class SparseLabelingStudy implements Study<SparseLabelingStudy.Settings> {
    /** The type of annotation that the oracle returns for a frame. */
    public enum AnnotationType {
        /** As published. A video without ground-truth masks falls back to boxes. */
        @ExternalName("mask")
        MASK,
        @ExternalName("box")
        BOX
    }

    /** The presets are identical: the defaults are the published settings. */
    public record Settings(
            ActiveLearningSettings activeLearning,
            @ExternalName("drawn") AnnotationType annotationType,
            InputSettings input,
            AnnotationCost cost) {}

    /** Prefixed to a hit-rate metric, evaluates masks instead of boxes. */
    public static final String MASK_METRIC_PREFIX = "mask-";

    static final String SPREAD = "spread";
    static final String VIDEOS_LABELED = "videos-labelled";
    static final String HOURS = "hours";

    @Override
    public String getName() {
        return "sparse-labeling";
    }

    @Override
    public Settings getDefaults(Preset preset) {
        return new Settings(
                ActiveLearningSettings.createPublished(new BudgetSchedule(9, 0.25, 3, 2, 600, 1)),
                AnnotationType.MASK,
                new InputSettings(new InputSize(64, 48), PretrainedUse.DEFAULT, 1),
                AnnotationCost.PUBLISHED);
    }

    @Override
    public void checkMetric(String metric) {
        if (metric.startsWith(MASK_METRIC_PREFIX)) {
            if (!parseMaskMetric(metric).kind().isHitRate()) {
                throw new BadInputException("the prefix '" + MASK_METRIC_PREFIX
                        + "' applies only to hit rates, got metric '" + metric + "'");
            }
        } else if (!List.of(SPREAD, VIDEOS_LABELED, HOURS).contains(metric)
                && Metric.parse(metric).kind().needsMasks()) {
            throw new BadInputException("metric '" + metric + "' requires the study sparse-segmentation");
        }
    }

    public static Metric parseMaskMetric(String metric) {
        return Metric.parse(metric.substring(MASK_METRIC_PREFIX.length()));
    }

    @Override
    public void fetchResources(Settings settings, Cache cache, Consumer<String> messages) {
        settings.input.fetchWeights(cache, messages);
    }

    @Override
    public List<String> listPretrainedModels(Settings settings, List<String> personDetectors) {
        return settings.input.listPretrainedModels();
    }

    @Override
    public List<Path> listInputPaths(Settings settings, String datasetId, int seed) {
        return settings.activeLearning.frameSelector().listInputFiles();
    }

    @Override
    public List<String> listPictureNames() {
        return List.of("timeline");
    }

    @Override
    public TrialRunner<Settings> open(Dataset dataset, Cache cache) {
        return new SparseLabelingRunner(dataset, cache);
    }

    @Override
    public List<Stage> listStages(Settings settings, Dataset dataset, Cache cache) {
        return new SparseLabelingRunner(dataset, cache).createStages(settings);
    }
}
