package org.fewclicks.study.activelabeling;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.MaskInstance;
import org.fewclicks.base.Parallel;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.dataset.Dataset.Sample;
import org.fewclicks.evaluation.Evaluation;
import org.fewclicks.evaluation.MaskEvaluation;
import org.fewclicks.evaluation.Measure;
import org.fewclicks.evaluation.Metric;
import org.fewclicks.evaluation.PriorBaseline;
import org.fewclicks.experiment.Study.Stage;
import org.fewclicks.experiment.Study.Trial;
import org.fewclicks.experiment.Study.TrialRunner;
import org.fewclicks.experiment.TrainingLabels;
import org.fewclicks.experiment.VisualizationSpec;
import org.fewclicks.flow.FlowCache;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Mask;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;
import org.fewclicks.labeling.LabeledFramePool;
import org.fewclicks.labeling.selection.CommandScorer;
import org.fewclicks.labeling.selection.SelectionDiversity;
import org.fewclicks.nn.InputTensorCache;
import org.fewclicks.nn.SegmentationModel;
import org.fewclicks.nn.TokenReducer;
import org.fewclicks.study.activelabeling.ActiveLearningLoop.Round;
import org.fewclicks.study.activelabeling.AnnotationOracle.FrameGroundTruth;
import org.fewclicks.study.activelabeling.SparseLabelingStudy.AnnotationType;
import org.fewclicks.study.activelabeling.SparseLabelingStudy.Settings;
import org.fewclicks.video.Video;
import org.jspecify.annotations.Nullable;

/** Runs {@link SparseLabelingStudy} on one dataset. */
final class SparseLabelingRunner implements TrialRunner<Settings> {
    private static final double SECONDS_PER_HOUR = 3600;

    private record SplitInputs(InputTensorCache training, InputTensorCache test) {}

    private final Dataset dataset;
    private final Cache cache;
    private final List<Video> trainingVideos;
    private final List<Video> testVideos;
    private final Map<InputSettings, SplitInputs> inputs = new ConcurrentHashMap<>();
    private final Map<AnnotationType, AnnotationOracle> oracles = new ConcurrentHashMap<>();
    private final Map<InputSettings, TubeClassifierTrainer> classifierTrainers = new ConcurrentHashMap<>();
    private @Nullable List<MaskInstance> groundTruthMasks;

    SparseLabelingRunner(Dataset dataset, Cache cache) {
        this.dataset = dataset;
        this.cache = cache;
        trainingVideos = dataset.train().stream().map(Sample::video).toList();
        testVideos = dataset.test().stream().map(Sample::video).toList();
    }

    @Override
    public boolean supportsConcurrentTrials() {
        return true;
    }

    @Override
    public Trial run(Settings settings, int seed) {
        if (getTrainingGroundTruth().isEmpty()) {
            return new Trial.Skipped("the training videos of " + dataset.title() + " have no boxes");
        }
        // Fail fast if the initial budget is too small for this dataset.
        settings.activeLearning()
                .schedule()
                .computeCumulativeCounts(
                        trainingVideos.stream().mapToInt(Video::frameCount).sum(), 0);
        return new SparseLabelingTrial(
                settings, seed, createLoop(settings).runToLastRound(settings.activeLearning(), seed));
    }

    @Override
    public Optional<TrainingLabels> collectLabels(Settings settings, int seed) {
        return run(settings, seed) instanceof SparseLabelingTrial trial
                ? Optional.of(convertLabels(settings, trial.lastRound.labels()))
                : Optional.empty();
    }

    private TrainingLabels convertLabels(Settings settings, LabeledFramePool pool) {
        return PoolLabels.collect(dataset, pool, resolveAnnotationType(settings) == AnnotationType.MASK);
    }

    /** A completed loop. Inference on the test videos runs only when a metric requires it. */
    private final class SparseLabelingTrial implements Trial.Completed {
        private final Settings settings;
        private final int seed;
        private final Round lastRound;
        private @Nullable List<BaselineTubeDetector.BaselinePrediction> predictions;

        SparseLabelingTrial(Settings settings, int seed, Round lastRound) {
            this.settings = settings;
            this.seed = seed;
            this.lastRound = lastRound;
        }

        @Override
        public Measure measure(String metric) {
            return switch (metric) {
                case SparseLabelingStudy.SPREAD ->
                    new Measure.Fixed(SelectionDiversity.computeMeanProximityTerm(
                            lastRound.labels(), settings.activeLearning().sigma()));
                case SparseLabelingStudy.VIDEOS_LABELED ->
                    new Measure.Fixed(SelectionDiversity.computeVideoCoverage(lastRound.labels()));
                case SparseLabelingStudy.HOURS ->
                    new Measure.Fixed(computeAnnotationHours(settings, lastRound.labels()));
                default ->
                    metric.startsWith(SparseLabelingStudy.MASK_METRIC_PREFIX)
                            ? evaluateMasks(
                                    metric,
                                    streamPredictions()
                                            .map(BaselineTubeDetector.BaselinePrediction::foreground)
                                            .toList())
                            : evaluateBoxes(
                                    metric,
                                    streamPredictions()
                                            .flatMap(prediction -> prediction.detections().stream())
                                            .toList());
            };
        }

        private Stream<BaselineTubeDetector.BaselinePrediction> streamPredictions() {
            if (predictions == null) {
                SplitInputs splitInputs = getInputs(settings);
                BaselineTubeDetector detector = new BaselineTubeDetector(
                        lastRound.loadNetwork(),
                        ViterbiTubeLinker.of(lastRound.labels()),
                        trainClassifier(settings, seed));
                predictions = splitInputs.test.mapIndices(
                        "Detecting", i -> detector.detect(testVideos.get(i), splitInputs.test.get(i)));
            }
            return predictions.stream();
        }
    }

    @Override
    public Optional<Measure> measurePriorBaseline(String metric) {
        if (!metric.contains("@")) {
            return Optional.empty();
        }
        PriorBaseline prior = PriorBaseline.fit(trainingVideos, getTrainingGroundTruth());
        return Optional.of(
                metric.startsWith(SparseLabelingStudy.MASK_METRIC_PREFIX)
                        ? evaluateMasks(
                                metric,
                                testVideos.stream()
                                        .map(video -> rasterizePrior(prior, video))
                                        .toList())
                        : evaluateBoxes(metric, prior.createDetections(testVideos, dataset.classes())));
    }

    @Override
    public VisualizationSpec createPicture(String name, List<Settings> cells, int seed) {
        return SelectionTimelines.createSpec(
                createLoop(cells.get(0)),
                trainingVideos,
                cells.stream().map(Settings::activeLearning).toList(),
                seed);
    }

    List<Stage> createStages(Settings settings) {
        if (getTrainingGroundTruth().isEmpty()) {
            return List.of();
        }
        InputSettings input = settings.input();
        List<Stage> stages = new ArrayList<>(input.listStages(
                dataset,
                cache,
                (videos, reducer) ->
                        InputTensorCache.of(videos, input.resolution().toSize(), reducer, cache)));
        if (!input.usesBackbone()) {
            stages.addAll(FisherTubeEncoder.listStages(dataset.listVideos(), trainingVideos, cache));
        }
        if (settings.activeLearning().usesPropagation()) {
            stages.add(new Stage(
                    "flow",
                    List.of(),
                    trainingVideos,
                    videos -> videos.forEach(video -> new FlowCache(video, cache).precompute())));
        }
        return List.copyOf(stages);
    }

    private List<Instance> getTrainingGroundTruth() {
        return dataset.train().stream()
                .flatMap(sample -> sample.boxes().stream())
                .toList();
    }

    private SplitInputs getInputs(Settings settings) {
        return inputs.computeIfAbsent(settings.input(), input -> {
            Optional<TokenReducer> reducer = input.createReducer(dataset, cache);
            Size size = input.resolution().toSize();
            return new SplitInputs(
                    InputTensorCache.of(trainingVideos, size, reducer, cache),
                    InputTensorCache.of(testVideos, size, reducer, cache));
        });
    }

    private ActiveLearningLoop createLoop(Settings settings) {
        AnnotationOracle oracle = oracles.computeIfAbsent(
                resolveAnnotationType(settings),
                annotationType -> new AnnotationOracle(
                        CacheKey.of(dataset.fingerprint(), annotationType),
                        Parallel.map(
                                "Reading labels",
                                dataset.train(),
                                sample -> annotationType == AnnotationType.BOX
                                        ? FrameGroundTruth.fromBoxes(sample.video(), sample.boxes())
                                        : loadMaskGroundTruth(sample))));
        return new ActiveLearningLoop(
                getInputs(settings).training,
                oracle,
                List.of(),
                Optional.of(new PropagationAdapter(trainingVideos, cache)),
                Optional.of(new CommandScorer(
                        trainingVideos, pool -> convertLabels(settings, pool).annotations(), cache)),
                cache);
    }

    private AnnotationType resolveAnnotationType(Settings settings) {
        return dataset.masks().isEmpty() ? AnnotationType.BOX : settings.annotationType();
    }

    /** Returns the time for one class label per video plus all boxes; NaN for masks, which have no published cost. */
    private double computeAnnotationHours(Settings settings, LabeledFramePool labels) {
        return resolveAnnotationType(settings) == AnnotationType.BOX
                ? settings.cost()
                                .computeSeconds(
                                        labels.getVideoCount(),
                                        0,
                                        labels.streamInstanceCounts().sum())
                        / SECONDS_PER_HOUR
                : Double.NaN;
    }

    private FrameGroundTruth loadMaskGroundTruth(Sample sample) {
        Video video = sample.video();
        return FrameGroundTruth.loadCached(cache, CacheKey.of(dataset.fingerprint(), video.name()), () -> {
            List<MaskInstance> masks = dataset.readMasks(video);
            return masks.isEmpty()
                    ? FrameGroundTruth.fromBoxes(video, sample.boxes())
                    : FrameGroundTruth.fromMasks(video, masks);
        });
    }

    /**
     * Trains on the tubes from round 0 of the published method. All selectors, losses and interpolation modes thus
     * share one classifier, and differ only in localization.
     */
    private TubeClassifierTrainer.TubeClassifier trainClassifier(Settings settings, int seed) {
        Round initialRound = createLoop(settings)
                .runToLastRound(
                        ActiveLearningSettings.createPublished(
                                settings.activeLearning().schedule().toInitialRound()),
                        seed);
        InputTensorCache trainingInputs = getInputs(settings).training;
        ViterbiTubeLinker linker = ViterbiTubeLinker.of(initialRound.labels());
        SegmentationModel network = initialRound.loadNetwork();
        return classifierTrainers
                .computeIfAbsent(settings.input(), this::createClassifierTrainer)
                .train(
                        CacheKey.of(ViterbiTubeLinker.class, linker, network.key()),
                        () -> trainingInputs.mapIndices(
                                "Finding training tubes",
                                i -> linker
                                        .linkTubes(
                                                network.predictBoxes(trainingInputs.get(i)),
                                                trainingVideos.get(i).size())
                                        .stream()
                                        .map(ViterbiTubeLinker.ScoredTube::tube)
                                        .toList()));
    }

    private TubeClassifierTrainer createClassifierTrainer(InputSettings input) {
        List<TubeClassifierTrainer.VideoLevelLabels> trainingVideoLabels = dataset.train().stream()
                .map(sample -> new TubeClassifierTrainer.VideoLevelLabels(
                        sample.video(),
                        sample.boxes().stream().map(Instance::label).collect(Collectors.toSet())))
                .toList();
        TubeEncoder encoder = input.openTokens(cache)
                .<TubeEncoder>map(TokenTubeEncoder::new)
                .orElseGet(() -> new FisherTubeEncoder(trainingVideos, cache));
        return new TubeClassifierTrainer(trainingVideoLabels, dataset.classes(), encoder, cache);
    }

    private Measure evaluateBoxes(String metric, List<Detection> detections) {
        return new Evaluation(getTestVideoNames(), dataset.listTestTruth(), detections).measure(Metric.parse(metric));
    }

    private Measure evaluateMasks(String metric, List<MaskInstance> masks) {
        return dataset.masks().isEmpty()
                ? new Measure.Fixed(Double.NaN)
                : new MaskEvaluation(getTestVideoNames(), getGroundTruthMasks(), masks)
                        .measure(SparseLabelingStudy.parseMaskMetric(metric));
    }

    private synchronized List<MaskInstance> getGroundTruthMasks() {
        if (groundTruthMasks == null) {
            groundTruthMasks = Parallel.map("Reading masks", testVideos, dataset::readMasks).stream()
                    .flatMap(List::stream)
                    .toList();
        }
        return groundTruthMasks;
    }

    private List<String> getTestVideoNames() {
        return testVideos.stream().map(Video::name).toList();
    }

    /** Converts the tube of {@code prior} to rectangular masks. */
    private static MaskInstance rasterizePrior(PriorBaseline prior, Video video) {
        Tube tube = prior.createTube(video);
        Box box = tube.box(0);
        int width = video.size().width();
        BitSet pixels = new BitSet();
        for (int y = (int) Math.round(box.y1()); y < Math.round(box.y2()); y++) {
            pixels.set(y * width + (int) Math.round(box.x1()), y * width + (int) Math.round(box.x2()));
        }
        NavigableMap<Integer, Mask> masks = new TreeMap<>();
        for (int frame = tube.first(); frame <= tube.last(); frame++) {
            masks.put(frame, new Mask(video.size(), pixels));
        }
        return new MaskInstance(video.name(), "", "", masks);
    }
}
