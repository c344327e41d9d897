package org.fewclicks.study.reviewloop;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.fewclicks.api.TrainOptions;
import org.fewclicks.base.ExternalName;
import org.fewclicks.base.Preconditions;
import org.fewclicks.base.Preset;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.detection.DetectorSettings;
import org.fewclicks.evaluation.Measure;
import org.fewclicks.experiment.Study;
import org.fewclicks.labeling.AnnotationCost;
import org.fewclicks.nn.pretrained.ModelStore;
import org.fewclicks.nn.pretrained.Precision;
import org.fewclicks.nn.pretrained.PretrainedModel;
import org.fewclicks.nn.pretrained.PretrainedNetworks;
import org.fewclicks.nn.pretrained.PretrainedUse;
import org.fewclicks.study.oneclick.OneClickStudy;
import org.fewclicks.study.pointsupervision.DetectionScores;
import org.fewclicks.study.pointsupervision.PointMetric;
import org.fewclicks.study.pointsupervision.PointSettings;
import org.fewclicks.study.pointsupervision.PointSupervisionStudy;
import org.fewclicks.study.pointsupervision.PointTrialMetrics;
import org.fewclicks.study.pointsupervision.SimulatedSupervision;

/** Measures the detector after rounds of review of the training videos, by a {@link SimulatedReviewer}. */
public final class ReviewLoopStudy implements Study<ReviewLoopStudy.Settings> {
    /**
     * The settings that an experiment can vary.
     *
     * @param initialVideosPerClass the videos of each class whose instances get a click before the first round
     * @param cost an item takes the time of a video's label, since both are a clip to watch and a class to choose
     */
    public record Settings(
            ReviewLoop.Procedure procedure,
            @ExternalName("review-rounds") int roundCount,

            @ExternalName("initial-videos") int initialVideosPerClass,
            @ExternalName("pretrained") PretrainedUse pretrained,
            DetectorSettings detector,
            AnnotationCost cost) {
        public Settings {
            Preconditions.checkRange("review-rounds", roundCount, 0, 1000);

            Preconditions.checkRange("initial-videos", initialVideosPerClass, 1, 100_000);
        }
    }

    /** What the first model depends on. */
    private record LoopKey(int initialVideosPerClass, PretrainedUse pretrained, TrainOptions options) {}

    @Override
    public String getName() {
        return "review-loop";
    }

    @Override
    public Settings getDefaults(Preset preset) {
        return new Settings(
                new ReviewLoop.Procedure(ReviewLoop.Queue.OURS, SimulatedReviewer.AnswerTime.DURING_ACTION, 10),
                0,
                2,
                PretrainedUse.DEFAULT,
                DetectorSettings.of(preset),
                AnnotationCost.PUBLISHED);
    }

    @Override
    public void checkMetric(String metric) {
        PointMetric.parse(metric);
    }

    @Override
    public void fetchResources(Settings settings, Cache cache, Consumer<String> messages) {
        if (settings.pretrained == PretrainedUse.DEFAULT) {
            PretrainedNetworks.fetchWeights(ModelStore.openCache(cache, System.getenv(), messages), true);
        }
    }

    @Override
    public List<String> listPretrainedModels(Settings settings, List<String> personDetectors) {
        return settings.pretrained == PretrainedUse.DEFAULT
                ? PretrainedModel.ALL.stream().map(PretrainedModel::name).toList()
                : List.of();
    }

    @Override
    public List<Stage> listStages(Settings settings, Dataset dataset, Cache cache) {
        return List.of(OneClickStudy.createFeatureStage(
                settings.detector,
                Optional.of(Precision.INT8).filter(_ -> settings.pretrained == PretrainedUse.DEFAULT),
                settings.pretrained == PretrainedUse.NONE,
                dataset,
                cache));
    }

    @Override
    public TrialRunner<Settings> open(Dataset dataset, Cache cache) {
        TrialRunner<PointSettings> baselineRunner = new PointSupervisionStudy().open(dataset, cache);
        Map<LoopKey, ReviewLoop> loops = new HashMap<>();
        return new TrialRunner<>() {
            @Override
            public Trial run(Settings settings, int seed) {
                if (SimulatedSupervision.lacksBoxes(dataset)) {
                    return SimulatedSupervision.NO_BOXES;
                }
                LoopKey key = new LoopKey(
                        settings.initialVideosPerClass,
                        settings.pretrained,
                        TrainOptions.DEFAULT.withSettings(settings.detector).withSeed(seed));
                return measureRound(
                        loops.computeIfAbsent(key, _ -> createLoop(key, dataset, cache)), settings, dataset);
            }

            @Override
            public Optional<Measure> measurePriorBaseline(String metric) {
                return baselineRunner.measurePriorBaseline(metric);
            }
        };
    }

    private static ReviewLoop createLoop(LoopKey key, Dataset dataset, Cache cache) {
        return new ReviewLoop(
                dataset.train(),
                key.initialVideosPerClass,
                key.options,
                Optional.of(cache)
                        .filter(_ -> key.pretrained == PretrainedUse.DEFAULT)
                        .map(ModelStore::openDownloaded),
                cache);
    }

    private static Trial.Completed measureRound(ReviewLoop loop, Settings settings, Dataset dataset) {
        ReviewLoop.Round round = loop.getRound(settings.procedure, settings.roundCount);
        DetectionScores scores = new DetectionScores(
                dataset,
                loop.detectActions(
                        round,
                        dataset.test().stream().map(Dataset.Sample::video).toList()),
                PointSettings.of(Preset.DEFAULT).errorIou());
        double hours = settings.cost.computeSeconds(
                        round.labels().clipCount(), round.labels().clickCount(), 0)
                / PointTrialMetrics.SECONDS_AN_HOUR;
        return name -> scores.measure(
                name, metric -> new Measure.Fixed(metric == PointMetric.ScalarMetric.HOURS ? hours : Double.NaN));
    }
}
