package org.fewclicks.study.activelabeling;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.MaskInstance;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.ExternalName;
import org.fewclicks.base.NameLookup;
import org.fewclicks.base.Parallel;
import org.fewclicks.base.Preset;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.dataset.Dataset.Sample;
import org.fewclicks.dataset.MaskFiles;
import org.fewclicks.evaluation.Measure;
import org.fewclicks.experiment.Study;
import org.fewclicks.experiment.TrainingLabels;
import org.fewclicks.geometry.Mask;
import org.fewclicks.geometry.Size;
import org.fewclicks.labeling.LabeledFramePool;
import org.fewclicks.labeling.selection.AcquisitionFunction;
import org.fewclicks.nn.FrameId;
import org.fewclicks.nn.Heatmap;
import org.fewclicks.nn.InputSize;
import org.fewclicks.nn.InputTensor;
import org.fewclicks.nn.InputTensorCache;
import org.fewclicks.nn.SegmentationModel;
import org.fewclicks.nn.TokenReducer;
import org.fewclicks.nn.VosObject;
import org.fewclicks.nn.pretrained.PretrainedUse;
import org.fewclicks.video.Video;

/**
 * Active sparse labeling for video object segmentation, where each object's first mask is given. A label is one
 * object's mask on one frame. The first masks of the training objects count toward the budget.
 */
public final class SparseSegmentationStudy implements Study<SparseSegmentationStudy.Settings> {
    /** The method that predicts the masks. */
    public enum Segmenter {
        @ExternalName("network")
        NETWORK,
        /** The first mask, copied to every frame. */
        @ExternalName("first-mask")
        FIRST_MASK,
        /** The first mask, propagated along optical flow. It is also an input channel of the network. */
        @ExternalName("carried-mask")
        PROPAGATED_MASK
    }

    /** The presets are identical. */
    public record Settings(
            @ExternalName("segmenter") Segmenter segmenter,
            ActiveLearningSettings activeLearning,
            InputSettings input) {
        public Settings {
            if (activeLearning.usesPropagation()
                    || activeLearning.frameSelector().acquisitionFunction() == AcquisitionFunction.COMMAND) {
                throw new BadInputException(
                        "selector=command, selector=ours and filling=flow require the study sparse-labeling");
            }
            if (input.tokenStep() != 1) {
                throw new BadInputException("token-step=" + input.tokenStep() + " requires the study sparse-labeling");
            }
        }
    }

    @Override
    public String getName() {
        return "sparse-segmentation";
    }

    @Override
    public Settings getDefaults(Preset preset) {
        return new Settings(
                Segmenter.NETWORK,
                ActiveLearningSettings.createPublished(new BudgetSchedule(30, 5, 10, 2, 400, 1)),
                new InputSettings(new InputSize(128, 72), PretrainedUse.DEFAULT, 1));
    }

    @Override
    public void checkMetric(String metric) {
        if (!SegmentationScores.METRICS.contains(metric)) {
            throw new BadInputException(
                    NameLookup.formatUnknownNameMessage("metric", metric, SegmentationScores.METRICS));
        }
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
    public TrialRunner<Settings> open(Dataset dataset, Cache cache) {
        return new SparseSegmentationRunner(dataset, cache);
    }

    @Override
    public List<Stage> listStages(Settings settings, Dataset dataset, Cache cache) {
        return settings.input.listStages(
                dataset,
                cache,
                (videos, reducer) -> VosObject.createInputs(
                        videos.stream()
                                .flatMap(video -> SparseSegmentationRunner.extractObjects(dataset, video).stream())
                                .map(AnnotatedObject::target)
                                .toList(),
                        settings.input.resolution().toSize(),
                        reducer,
                        cache));
    }

    /** An object's masks, starting at its first non-empty mask. */
    private record AnnotatedObject(MaskInstance truth, VosObject target) {}

    private record SegmentationInputs(ActiveLearningLoop loop, InputTensorCache test) {}

    private static final class SparseSegmentationRunner implements TrialRunner<Settings> {
        private final Dataset dataset;
        private final Cache cache;
        private final List<VosObject> trainingTargets = new ArrayList<>();
        private final Set<String> seenCategories;
        private final AnnotationOracle oracle;
        private final List<List<AnnotatedObject>> testObjects;
        private final Map<InputSettings, SegmentationInputs> inputs = new ConcurrentHashMap<>();

        private record TrainingObject(String label, VosObject target, AnnotationOracle.FrameGroundTruth truth) {}

        SparseSegmentationRunner(Dataset dataset, Cache cache) {
            this.dataset = dataset;
            this.cache = cache;
            List<TrainingObject> trainingObjects = Parallel.map(
                            "Reading masks",
                            dataset.train(),
                            sample -> extractObjects(sample).stream()
                                    .map(object -> new TrainingObject(
                                            object.truth.label(),
                                            object.target,
                                            AnnotationOracle.FrameGroundTruth.fromObject(object.truth)))
                                    .toList())
                    .stream()
                    .flatMap(List::stream)
                    .toList();
            trainingObjects.forEach(trainingObject -> trainingTargets.add(trainingObject.target));
            seenCategories = trainingObjects.stream().map(TrainingObject::label).collect(Collectors.toSet());
            oracle = new AnnotationOracle(
                    CacheKey.of(dataset.fingerprint(), "objects"),
                    trainingObjects.stream().map(TrainingObject::truth).toList());
            testObjects = Parallel.map("Reading masks", dataset.test(), this::extractObjects);
        }

        @Override
        public boolean supportsConcurrentTrials() {
            return true;
        }

        @Override
        public Trial run(Settings settings, int seed) {
            if (trainingTargets.isEmpty()) {
                return new Trial.Skipped(dataset.title() + " has no masks");
            }
            // Fail fast if the initial budget is too small for this dataset.
            settings.activeLearning
                    .schedule()
                    .computeCumulativeCounts(oracle.createEmptyPool().getTotalFrameCount(), trainingTargets.size());
            List<MaskInstance> predicted = switch (settings.segmenter) {
                case FIRST_MASK -> copyFirstMasks();
                case PROPAGATED_MASK -> segmentTestVideos(getInputs(settings), VosObject::extractPropagatedMasks);
                case NETWORK -> {
                    SegmentationInputs segmentationInputs = getInputs(settings);
                    SegmentationModel network = segmentationInputs
                            .loop
                            .runToLastRound(settings.activeLearning, seed)
                            .loadNetwork();
                    yield segmentTestVideos(
                            segmentationInputs, input -> network.predict(input).masks());
                }
            };
            List<MaskInstance> truth = testObjects.stream()
                    .flatMap(List::stream)
                    .map(AnnotatedObject::truth)
                    .toList();
            return (Trial.Completed) new SegmentationScores(dataset, truth, predicted, seenCategories)::measure;
        }

        /** The acquired masks of the training objects, and the given first mask of each test object. */
        @Override
        public Optional<TrainingLabels> collectLabels(Settings settings, int seed) {
            if (trainingTargets.isEmpty() || settings.segmenter != Segmenter.NETWORK) {
                return Optional.empty();
            }
            LabeledFramePool pool = getInputs(settings)
                    .loop
                    .runToLastRound(settings.activeLearning, seed)
                    .labels();
            List<MaskInstance> masks = new ArrayList<>();
            int objectIndex = 0;
            for (Sample sample : dataset.train()) {
                for (MaskInstance object : readNumberedObjects(sample.video())) {
                    List<Integer> frames = trainingTargets.get(objectIndex).frames();
                    masks.add(PoolLabels.selectMasks(
                            object,
                            pool.getLabels(objectIndex).keySet().stream()
                                    .map(frames::get)
                                    .toList()));
                    objectIndex++;
                }
            }
            List<Instance> boxes = masks.stream()
                    .flatMap(object -> PoolLabels.computeBoundingBoxes(object).stream())
                    .toList();
            dataset.test()
                    .forEach(sample -> readNumberedObjects(sample.video())
                            .forEach(object -> masks.add(PoolLabels.selectMasks(
                                    object, List.of(object.masks().firstKey())))));
            return Optional.of(new TrainingLabels(AnnotationSet.of(boxes, List.of(), List.of()), masks));
        }

        private List<MaskInstance> readNumberedObjects(Video video) {
            return MaskFiles.numberObjects(dataset.readMasks(video)).stream()
                    .flatMap(object -> SegmentationScores.trimToFirstMask(object).stream())
                    .toList();
        }

        /** Empty: the trivial baseline is {@link Segmenter#FIRST_MASK}, a separate cell that claims can refer to. */
        @Override
        public Optional<Measure> measurePriorBaseline(String metric) {
            return Optional.empty();
        }

        private List<AnnotatedObject> extractObjects(Sample sample) {
            return extractObjects(dataset, sample.video());
        }

        private static List<AnnotatedObject> extractObjects(Dataset dataset, Video video) {
            return dataset.readMasks(video).stream()
                    .flatMap(object -> SegmentationScores.trimToFirstMask(object).stream())
                    .map(object -> new AnnotatedObject(
                            object,
                            new VosObject(
                                    video,
                                    List.copyOf(object.masks().keySet()),
                                    object.masks().firstEntry().getValue())))
                    .toList();
        }

        private SegmentationInputs getInputs(Settings settings) {
            return inputs.computeIfAbsent(settings.input, input -> {
                Optional<TokenReducer> reducer = input.createReducer(dataset, cache);
                Size size = input.resolution().toSize();
                List<FrameId> firstMasks = IntStream.range(0, trainingTargets.size())
                        .mapToObj(objectIndex -> new FrameId(objectIndex, 0))
                        .toList();
                List<VosObject> testTargets = testObjects.stream()
                        .flatMap(List::stream)
                        .map(AnnotatedObject::target)
                        .toList();
                return new SegmentationInputs(
                        new ActiveLearningLoop(
                                VosObject.createInputs(trainingTargets, size, reducer, cache),
                                oracle,
                                firstMasks,
                                Optional.empty(),
                                Optional.empty(),
                                cache),
                        VosObject.createInputs(testTargets, size, reducer, cache));
            });
        }

        private List<MaskInstance> copyFirstMasks() {
            return collectPredictions(videoIndex -> testObjects.get(videoIndex).stream()
                    .map(object -> {
                        NavigableMap<Integer, Mask> masks = new TreeMap<>();
                        object.target.frames().forEach(frame -> masks.put(frame, object.target.firstMask()));
                        return masks;
                    })
                    .toList());
        }

        private List<MaskInstance> segmentTestVideos(
                SegmentationInputs inputs, Function<InputTensor, List<Heatmap>> predictor) {
            return collectPredictions(videoIndex -> {
                int objectOffset = testObjects.stream()
                        .limit(videoIndex)
                        .mapToInt(List::size)
                        .sum();
                List<VosObject> objects = testObjects.get(videoIndex).stream()
                        .map(AnnotatedObject::target)
                        .toList();
                return MaskDecoder.decode(
                        objects,
                        IntStream.range(objectOffset, objectOffset + objects.size())
                                .mapToObj(objectIndex -> predictor.apply(inputs.test.get(objectIndex)))
                                .toList());
            });
        }

        private List<MaskInstance> collectPredictions(IntFunction<List<NavigableMap<Integer, Mask>>> videoPredictor) {
            List<List<NavigableMap<Integer, Mask>>> masks = Parallel.map(
                    "Segmenting", IntStream.range(0, testObjects.size()).boxed().toList(), videoPredictor::apply);
            List<MaskInstance> predicted = new ArrayList<>();
            for (int videoIndex = 0; videoIndex < testObjects.size(); videoIndex++) {
                for (int i = 0; i < testObjects.get(videoIndex).size(); i++) {
                    MaskInstance truth = testObjects.get(videoIndex).get(i).truth;
                    predicted.add(new MaskInstance(
                            truth.video(),
                            truth.label(),
                            truth.track(),
                            masks.get(videoIndex).get(i)));
                }
            }
            return predicted;
        }
    }
}
