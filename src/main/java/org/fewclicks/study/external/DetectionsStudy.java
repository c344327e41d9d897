package org.fewclicks.study.external;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.ExternalName;
import org.fewclicks.base.PathSettings;
import org.fewclicks.base.Preconditions;
import org.fewclicks.base.Preset;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.evaluation.Measure;
import org.fewclicks.experiment.Study;
import org.fewclicks.study.activelabeling.SegmentationScores;
import org.fewclicks.study.activelabeling.SparseLabelingStudy;
import org.fewclicks.study.pointsupervision.PointMetric;

/** Scores the detections or masks that another program wrote for the test videos, by the metrics of the other studies. */
public final class DetectionsStudy implements Study<DetectionsStudy.Settings> {
    private static final String SEED_PLACEHOLDER = "{seed}";
    private static final String DATASET_PLACEHOLDER = "{data}";

    /**
     * In a path, {@value #SEED_PLACEHOLDER} stands for the seed and {@value #DATASET_PLACEHOLDER} for the data set's id.
     *
     * @param detectionsPath a CSV file of scored boxes
     * @param masksPath a directory in the layout of {@link MaskFiles}
     * @param labelHours the annotation time of the method's labels, which the metric {@code hours} reports; 0 if unknown
     */
    public record Settings(
            @ExternalName("detections") String detectionsPath,
            @ExternalName("masks") String masksPath,
            @ExternalName("label-hours") double labelHours) {
        public Settings {
            checkPath("detections", detectionsPath);
            checkPath("masks", masksPath);
            Preconditions.checkRange("label-hours", labelHours, 0, 1e6);
        }

        private static void checkPath(String key, String path) {
            PathSettings.requirePlainText(key, path);
            PathSettings.requireRelative(key, path);
            if (StringUtils.containsAny(path.replace(SEED_PLACEHOLDER, "").replace(DATASET_PLACEHOLDER, ""), "{}")) {
                throw new BadInputException(key + " may hold only the placeholders " + SEED_PLACEHOLDER + " and "
                        + DATASET_PLACEHOLDER + ", got '" + path + "'");
            }
        }
    }

    @Override
    public String getName() {
        return "detections";
    }

    @Override
    public Settings getDefaults(Preset preset) {
        return new Settings(PathSettings.NONE, PathSettings.NONE, 0);
    }

    @Override
    public void checkMetric(String metric) {
        if (metric.startsWith(SparseLabelingStudy.MASK_METRIC_PREFIX)) {
            new SparseLabelingStudy().checkMetric(metric);
        } else if (!SegmentationScores.METRICS.contains(metric)) {
            PointMetric.parse(metric);
        }
    }

    @Override
    public List<Path> listInputPaths(Settings settings, String datasetId, int seed) {
        List<Path> paths = Stream.of(settings.detectionsPath, settings.masksPath)
                .flatMap(path -> resolvePath(path, datasetId, seed).stream())
                .toList();
        if (paths.isEmpty()) {
            throw new BadInputException("a cell of the study detections needs the setting detections or masks");
        }
        return paths;
    }

    @Override
    public TrialRunner<Settings> open(Dataset dataset, Cache cache) {
        TrialRunner<?> baselineRunner = new SparseLabelingStudy().open(dataset, cache);
        return new TrialRunner<>() {
            @Override
            public Trial run(Settings settings, int seed) {
                Optional<BoxPredictions> boxes = resolvePath(settings.detectionsPath, dataset.id(), seed)
                        .map(file -> BoxPredictions.read(file, dataset));
                Optional<MaskPredictions> masks = resolvePath(settings.masksPath, dataset.id(), seed)
                        .filter(_ -> dataset.masks().isPresent())
                        .map(directory -> MaskPredictions.read(directory, dataset));
                return (Trial.Completed)
                        metric -> measure(metric, settings, boxes, masks).orElse(new Measure.Fixed(Double.NaN));
            }

            @Override
            public Optional<Measure> measurePriorBaseline(String metric) {
                return metric.startsWith(PointMetric.ERRORS_PREFIX)
                        ? Optional.empty()
                        : baselineRunner.measurePriorBaseline(metric);
            }
        };
    }

    /** Empty if the cell lacks what {@code metric} is computed from. */
    private static Optional<Measure> measure(
            String metric, Settings settings, Optional<BoxPredictions> boxes, Optional<MaskPredictions> masks) {
        if (metric.startsWith(SparseLabelingStudy.MASK_METRIC_PREFIX) || SegmentationScores.METRICS.contains(metric)) {
            return masks.map(predictions -> predictions.measure(metric));
        }
        if (PointMetric.parse(metric) == PointMetric.ScalarMetric.HOURS) {
            return settings.labelHours > 0 ? Optional.of(new Measure.Fixed(settings.labelHours)) : Optional.empty();
        }
        return boxes.map(predictions -> predictions.measure(metric));
    }

    private static Optional<Path> resolvePath(String pattern, String datasetId, int seed) {
        return pattern.equals(PathSettings.NONE)
                ? Optional.empty()
                : Optional.of(Path.of(pattern.replace(SEED_PLACEHOLDER, Integer.toString(seed))
                        .replace(DATASET_PLACEHOLDER, datasetId)));
    }
}
