package org.fewclicks.study.oneclick;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.BoxSource;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.PersonBox;
import org.fewclicks.annotation.PointInstance;
import org.fewclicks.annotation.TrackBoxes;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.ExternalName;
import org.fewclicks.base.NameLookup;
import org.fewclicks.base.Parallel;
import org.fewclicks.base.Preset;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.dataset.Dataset.Sample;
import org.fewclicks.detection.ActionDetector;
import org.fewclicks.detection.ActionDetectorTrainer;
import org.fewclicks.detection.DetectorSettings;
import org.fewclicks.detection.TrainingVideo;
import org.fewclicks.detection.WeakAnnotation;
import org.fewclicks.evaluation.Measure;
import org.fewclicks.experiment.Study;
import org.fewclicks.experiment.TrainingLabels;
import org.fewclicks.flow.FlowCache;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;
import org.fewclicks.labeling.AnnotationCost;
import org.fewclicks.labeling.PointSampler;
import org.fewclicks.labeling.selection.AcquisitionFunction;
import org.fewclicks.nn.pretrained.ModelStore;
import org.fewclicks.nn.pretrained.Precision;
import org.fewclicks.nn.pretrained.PretrainedModel;
import org.fewclicks.nn.pretrained.PretrainedNetworks;
import org.fewclicks.nn.pretrained.PretrainedUse;
import org.fewclicks.proposals.PipelineSettings;
import org.fewclicks.study.pointsupervision.DetectionScores;
import org.fewclicks.study.pointsupervision.PointMetric;
import org.fewclicks.study.pointsupervision.PointSettings;
import org.fewclicks.study.pointsupervision.PointSupervisionStudy;
import org.fewclicks.study.pointsupervision.PointTrialMetrics;
import org.fewclicks.study.pointsupervision.SimulatedSupervision;
import org.fewclicks.study.pointsupervision.SupervisionType;
import org.fewclicks.video.ShotDetector;
import org.fewclicks.video.Video;

/** Compares {@link ActionDetector} with Mettes and Snoek's method, both trained on the same simulated points. */
public final class OneClickStudy implements Study<OneClickStudy.Settings> {
    /** Longer than any instance, so that each instance gets one point. */
    private static final int SINGLE_POINT_STRIDE = 1_000_000;

    /** Which detector is trained. */
    public enum Method {
        /** Proposal mining, as in the point supervision study. */
        @ExternalName("paper")
        PAPER,
        /** Tracks from a network that is trained on the same points. Nothing is pretrained. */
        @ExternalName("ours")
        OURS,
        /** Tracks from the data set's person boxes. */
        @ExternalName("ours-persons")
        OURS_PERSONS,
        /** The default of {@code train}: tracks and features from a pretrained backbone. Skipped without one. */
        @ExternalName("ours-pretrained")
        OURS_PRETRAINED
    }

    /** The annotation on each labeled frame. */
    public enum AnnotationType {
        @ExternalName("point")
        POINT,
        @ExternalName("box")
        BOX,

        /** The control without a click: each class of a video gets one point, at the center of its middle frame. */
        @ExternalName("video-label")
        VIDEO_LABEL
    }

    /** The settings that an experiment can vary. */
    public record Settings(
            @ExternalName("method") Method method,
            @ExternalName("drawn") AnnotationType drawn,

            @ExternalName(value = "pretrained", omitFromHashAt = "default")
            PretrainedUse pretrained,

            @ExternalName(value = "precision", omitFromHashAt = "int8")
            Precision precision,

            PointSampler clicks,
            ExtraLabels extraLabels,
            PointActiveLearner active,
            DetectorSettings detector,
            AnnotationCost cost) {
        public Settings {
            if ((method == Method.PAPER || method == Method.OURS_PRETRAINED) && active.clickRounds() > 0) {
                throw new BadInputException("click-rounds=" + active.clickRounds()
                        + " requires method=ours or method=ours-persons, got method="
                        + NameLookup.toExternalName(method));
            }
            if (!extraLabels.isEmpty() && (method == Method.PAPER || drawn != AnnotationType.POINT)) {
                throw new BadInputException(
                        "extra-boxes and extra-ranges require drawn=point and a method other than paper");
            }
            if (drawn != AnnotationType.POINT
                    && (method == Method.PAPER || active.clickRounds() > 0 || clicks.noiseStdDev() > 0)) {
                throw new BadInputException("drawn=" + NameLookup.toExternalName(drawn)
                        + " requires a method other than paper, click-rounds=0 and noise=0, got method="
                        + NameLookup.toExternalName(method) + ", click-rounds=" + active.clickRounds()
                        + " and noise=" + clicks.noiseStdDev());
            }
        }
    }

    @Override
    public String getName() {
        return "one-click";
    }

    @Override
    public Settings getDefaults(Preset preset) {
        return new Settings(
                Method.OURS,
                AnnotationType.POINT,
                PretrainedUse.DEFAULT,
                Precision.INT8,
                new PointSampler(SINGLE_POINT_STRIDE, 0),
                new ExtraLabels(0, 0),
                new PointActiveLearner(0, AcquisitionFunction.APU),
                DetectorSettings.of(preset),
                AnnotationCost.PUBLISHED);
    }

    @Override
    public void checkMetric(String metric) {
        PointMetric.parse(metric);
    }

    @Override
    public void fetchResources(Settings settings, Cache cache, Consumer<String> messages) {
        if (needsPretrainedModels(settings)) {
            PretrainedNetworks.fetchWeights(ModelStore.openCache(cache, System.getenv(), messages), true);
        }
    }

    @Override
    public List<String> listPretrainedModels(Settings settings, List<String> personDetectors) {
        if (needsPretrainedModels(settings)) {
            return PretrainedModel.ALL.stream().map(PretrainedModel::name).toList();
        }
        return settings.method == Method.OURS_PERSONS ? personDetectors : List.of();
    }

    @Override
    public List<Stage> listStages(Settings settings, Dataset dataset, Cache cache) {
        if (settings.method == Method.PAPER) {
            return new PointSupervisionStudy().listStages(toPointSettings(settings), dataset, cache);
        }

        return List.of(createFeatureStage(
                settings.detector, findPrecision(settings), settings.method == Method.OURS, dataset, cache));
    }

    /**
     * The stage that caches the label-independent data of all videos.
     *
     * @param precision of the backbone; empty for a detector without pretrained models
     */
    public static Stage createFeatureStage(
            DetectorSettings detector,
            Optional<Precision> precision,
            boolean includeNetworkInput,
            Dataset dataset,
            Cache cache) {
        return new Stage(
                "scenes",
                List.of(detector.trajectories(), includeNetworkInput, precision),
                dataset.listVideos(),
                videos -> createTrainer(detector, precision, cache, 0).precomputeFeatures(videos, includeNetworkInput));
    }

    @Override
    public TrialRunner<Settings> open(Dataset dataset, Cache cache) {
        TrialRunner<PointSettings> paperRunner = new PointSupervisionStudy().open(dataset, cache);
        return new TrialRunner<>() {
            @Override
            public Trial run(Settings settings, int seed) {
                if (settings.method == Method.OURS_PERSONS && dataset.persons().isEmpty()) {
                    return new Trial.Skipped("the data folder has no persons.csv");
                }
                if (settings.method == Method.OURS_PRETRAINED && settings.pretrained == PretrainedUse.NONE) {
                    return new Trial.Skipped("it needs pretrained models");
                }
                if (settings.drawn == AnnotationType.BOX && SimulatedSupervision.lacksBoxes(dataset)) {
                    return SimulatedSupervision.NO_BOXES;
                }
                return settings.method == Method.PAPER
                        ? paperRunner.run(toPointSettings(settings), seed)
                        : runDetectorTrial(dataset, cache, settings, seed);
            }

            @Override
            public Optional<TrainingLabels> collectLabels(Settings settings, int seed) {
                return settings.method == Method.PAPER
                        ? paperRunner.collectLabels(toPointSettings(settings), seed)
                        : collectDetectorLabels(dataset, cache, settings, seed);
            }

            @Override
            public Optional<Measure> measurePriorBaseline(String metric) {
                return paperRunner.measurePriorBaseline(metric);
            }
        };
    }

    private static Optional<Precision> findPrecision(Settings settings) {
        return Optional.of(settings.precision).filter(_ -> needsPretrainedModels(settings));
    }

    private static boolean needsPretrainedModels(Settings settings) {
        return settings.method == Method.OURS_PRETRAINED && settings.pretrained == PretrainedUse.DEFAULT;
    }

    private static ActionDetectorTrainer createTrainer(
            DetectorSettings detector, Optional<Precision> precision, Cache cache, int seed) {
        return new ActionDetectorTrainer(
                detector,
                precision.map(present -> PretrainedNetworks.load(ModelStore.openDownloaded(cache), true, present)),
                cache,
                seed);
    }

    private static PointSettings toPointSettings(Settings settings) {
        PointSettings defaults = PointSettings.of(Preset.DEFAULT);
        PipelineSettings pipeline = new PipelineSettings(
                settings.detector.trajectories().withoutShortcuts(),
                defaults.pipeline().clustering(),
                settings.detector.fisher(),
                defaults.pipeline().projection());
        return new PointSettings(
                SupervisionType.POINT,
                settings.clicks,
                defaults.inference(),
                defaults.oracleSettings(),
                defaults.learning().withPublishedMining(),
                defaults.proposals(),
                pipeline,
                settings.cost,
                defaults.errorIou());
    }

    private static Trial.Completed runDetectorTrial(Dataset dataset, Cache cache, Settings settings, int seed) {
        ActionDetectorTrainer trainer = createTrainer(settings.detector, findPrecision(settings), cache, seed);
        PointActiveLearner.AcquisitionResult acquired = acquirePoints(dataset, cache, settings, trainer, seed);
        List<TrainingVideo> trainingVideos = switch (settings.drawn) {
            case POINT -> settings.extraLabels.addLabels(acquired.videos(), dataset.train(), seed);
            case BOX ->
                Parallel.map(
                        "Filling",
                        IntStream.range(0, dataset.train().size()).boxed().toList(),
                        videoIndex -> replacePointsWithBoxes(
                                acquired.videos().get(videoIndex),
                                dataset.train().get(videoIndex),
                                cache));
            case VIDEO_LABEL ->
                dataset.train().stream().map(OneClickStudy::placeCenterPoints).toList();
        };
        Optional<Function<Video, List<PersonBox>>> persons =
                dataset.persons().filter(boxes -> settings.method == Method.OURS_PERSONS);
        ActionDetector detector = trainer.train(trainingVideos, persons);
        ActionDetector.InferenceContext context = new ActionDetector.InferenceContext(persons, 0, cache, true);
        DetectionScores scores = new DetectionScores(
                dataset,
                Parallel.map("Detecting", dataset.test(), sample -> detector.detect(sample.video(), context)),
                PointSettings.of(Preset.DEFAULT).errorIou());
        double annotationCount = acquired.emptyFrameCount()
                + acquired.videos().stream()
                        .flatMap(trainingVideo -> trainingVideo.annotations().stream())
                        .mapToInt(annotation -> annotation.points().size())
                        .sum();
        double points = settings.drawn == AnnotationType.POINT ? annotationCount : 0;
        double boxes = settings.drawn == AnnotationType.BOX ? annotationCount : 0;
        double hours = (settings.cost.computeSeconds(trainingVideos.size(), points, boxes)
                        + (settings.drawn == AnnotationType.POINT
                                ? ExtraLabels.computeSeconds(trainingVideos, settings.cost)
                                : 0))
                / PointTrialMetrics.SECONDS_AN_HOUR;
        return name -> scores.measure(
                name, metric -> new Measure.Fixed(metric == PointMetric.ScalarMetric.HOURS ? hours : Double.NaN));
    }

    private static PointActiveLearner.AcquisitionResult acquirePoints(
            Dataset dataset, Cache cache, Settings settings, ActionDetectorTrainer trainer, int seed) {
        PointActiveLearner.Annotator annotator =
                (videoIndex, frames) -> simulatePoints(dataset.train().get(videoIndex), settings.clicks, frames, seed);
        List<TrainingVideo> initialVideos = IntStream.range(0, dataset.train().size())
                .mapToObj(videoIndex -> annotator.annotateVideo(videoIndex, Set.of()))
                .toList();
        return settings.active.acquireLabels(initialVideos, annotator, trainer, cache, seed);
    }

    /** What the annotator of {@link #runDetectorTrial} gives, before any box is propagated. */
    private static Optional<TrainingLabels> collectDetectorLabels(
            Dataset dataset, Cache cache, Settings settings, int seed) {
        if (settings.drawn == AnnotationType.VIDEO_LABEL) {
            return Optional.of(TrainingLabels.of(List.of()));
        }
        if (settings.drawn == AnnotationType.BOX && SimulatedSupervision.lacksBoxes(dataset)) {
            return Optional.empty();
        }
        // Only methods without a backbone have click rounds.
        ActionDetectorTrainer trainer = createTrainer(settings.detector, Optional.empty(), cache, seed);
        List<TrainingVideo> videos = settings.extraLabels.addLabels(
                acquirePoints(dataset, cache, settings, trainer, seed).videos(), dataset.train(), seed);
        List<AnnotatedTrack> tracks = new ArrayList<>();
        for (int videoIndex = 0; videoIndex < videos.size(); videoIndex++) {
            Sample sample = dataset.train().get(videoIndex);
            List<PointInstance> instances = SimulatedSupervision.listAllPoints(sample);
            for (int i = 0; i < instances.size(); i++) {
                WeakAnnotation annotation = videos.get(videoIndex).annotations().get(i);
                boolean hasKeyframes = settings.drawn == AnnotationType.BOX;
                Optional<Tube> boxes = hasKeyframes
                        ? Optional.of(selectKeyframes(sample.boxes().get(i), annotation))
                        : annotation.boxes();
                tracks.add(AnnotatedTrack.of(
                                sample.video().name(),
                                annotation.label(),
                                instances.get(i).track())
                        .withPoints(hasKeyframes ? List.of() : annotation.points())
                        .withBoxes(boxes.map(tube -> TrackBoxes.of(tube, BoxSource.DRAWN)))
                        .withExtent(annotation.extent().stream().toList()));
            }
        }
        return Optional.of(TrainingLabels.of(tracks));
    }

    /** Uses only the classes of {@code sample}: neither the number of its instances, nor where or when they are. */
    static TrainingVideo placeCenterPoints(Sample sample) {
        Video video = sample.video();
        List<FramePoint> center = List.of(
                new FramePoint(video.frameCount() / 2, video.size().toBox().center()));
        return new TrainingVideo(
                video,
                SimulatedSupervision.listAllPoints(sample).stream()
                        .map(PointInstance::label)
                        .distinct()
                        .map(label -> new WeakAnnotation(label, center, Optional.empty(), Optional.empty()))
                        .toList());
    }

    /** The boxes of {@code truth} on the frames of the points of {@code clicks}. */
    private static Tube selectKeyframes(Instance truth, WeakAnnotation clicks) {
        Tube.Builder keyframes = new Tube.Builder();
        clicks.points()
                .forEach(point -> keyframes.add(
                        point.frame(), truth.tube().boxOn(point.frame()).orElseThrow()));
        return keyframes.build();
    }

    /** Replaces each point with the ground-truth box, and propagates the boxes as {@code train} does. */
    static TrainingVideo replacePointsWithBoxes(TrainingVideo pointAnnotated, Sample sample, Cache cache) {
        FlowCache flow = new FlowCache(sample.video(), cache);
        List<WeakAnnotation> annotations = new ArrayList<>();
        for (int i = 0; i < sample.boxes().size(); i++) {
            Instance truth = sample.boxes().get(i);
            Tube keyframes = selectKeyframes(truth, pointAnnotated.annotations().get(i));
            annotations.addAll(
                    WeakAnnotation.of(truth.label(), keyframes, flow, ShotDetector.detectShots(sample.video(), cache)));
        }
        return new TrainingVideo(sample.video(), annotations);
    }

    /** The points that {@code sampler} selects, plus those on {@code queriedFrames}. */
    private static TrainingVideo simulatePoints(
            Sample sample, PointSampler sampler, Set<Integer> queriedFrames, int seed) {
        Size size = sample.video().size();
        List<WeakAnnotation> annotations = new ArrayList<>();
        for (PointInstance densePoints : SimulatedSupervision.listAllPoints(sample)) {
            SortedMap<Integer, FramePoint> points = new TreeMap<>();
            new PointSampler(1, sampler.noiseStdDev(), sampler.precision())
                    .samplePoints(densePoints, sample.boxes(), size, seed).points().stream()
                            .filter(point -> queriedFrames.contains(point.frame()))
                            .forEach(point -> points.put(point.frame(), point));
            sampler.samplePoints(densePoints, sample.boxes(), size, seed)
                    .points()
                    .forEach(point -> points.put(point.frame(), point));
            annotations.add(new WeakAnnotation(
                    densePoints.label(), List.copyOf(points.values()), Optional.empty(), Optional.empty()));
        }
        return new TrainingVideo(sample.video(), annotations);
    }
}
