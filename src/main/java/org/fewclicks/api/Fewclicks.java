package org.fewclicks.api;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.Event;
import org.fewclicks.annotation.GroundTruth;
import org.fewclicks.annotation.PersonBox;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.annotation.format.EvaluationFiles;
import org.fewclicks.annotation.format.GroundTruthReader;
import org.fewclicks.annotation.format.TruthFile;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.ConsoleProgressListener;
import org.fewclicks.base.FileKind;
import org.fewclicks.base.Progress;
import org.fewclicks.base.ProgressListener;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.AnnotatedVideo;
import org.fewclicks.dataset.PrecomputedPersonDetections;
import org.fewclicks.dataset.VideoCollection;
import org.fewclicks.detection.ModelFile;
import org.fewclicks.detection.TrainingVideo;
import org.fewclicks.evaluation.Evaluation;
import org.fewclicks.evaluation.EvaluationInput;
import org.fewclicks.evaluation.EventEvaluation;
import org.fewclicks.evaluation.EventScorer;
import org.fewclicks.evaluation.FrameSelection;
import org.fewclicks.evaluation.Metric;
import org.fewclicks.evaluation.Protocol;
import org.fewclicks.evaluation.TestSplitResolver;
import org.fewclicks.nn.pretrained.Backbone;
import org.fewclicks.nn.pretrained.DinoBackbone;
import org.fewclicks.nn.pretrained.PretrainedNetworks;
import org.fewclicks.nn.pretrained.PretrainedSource;
import org.fewclicks.video.Video;

/**
 * The Java API: train a detector, apply it, and evaluate it. The commands of the same names call these methods.
 * Invalid input throws a {@link BadInputException}, whose message names the file and the cause.
 */
public final class Fewclicks {
    /**
     * A summary of a trained model.
     *
     * @param quality empty if there were too few instances for validation, or it was disabled
     * @param thresholds the score that an event of each class needs
     * @param advice sentences that name the extra labels that would help most
     */
    public record Trained(
            List<String> labels,
            int videos,
            Optional<Quality> quality,
            SortedMap<String, Double> thresholds,
            List<String> advice) {}

    /**
     * The result of cross-validation.
     *
     * @param videos the number of videos that were held out, wholly or in part
     * @param evaluation of the held-out tubes; it has no classes unless {@code boxed}
     * @param boxed whether all held-out instances have a box on every frame
     * @param events at the model's thresholds
     * @param isSplitByTime whether parts of a video were held out while its other parts were trained on
     * @param isLimitedToReviewed whether false alarms were counted only where the labels are marked as reviewed or empty
     * @param isActorDetectorShared whether the folds reused an earlier model's actor detector, which may have been trained
     *     on their held-out labels; the report may then be optimistic
     */
    public record Quality(
            int videos,
            Evaluation evaluation,
            boolean boxed,
            EventEvaluation events,
            boolean isSplitByTime,
            boolean isLimitedToReviewed,
            boolean isActorDetectorShared) {
        public static final Metric METRIC = Metric.parse("video-map@0.5");
    }

    private final Cache cache;
    private final Consumer<String> warnings;
    private final Supplier<ProgressListener> listenerFactory;
    private final PretrainedSource pretrained;

    /** Uses the default cache directory, and prints warnings and progress to standard error. */
    public Fewclicks() {
        this(Cache.from(System.getenv()).root(), System.err::println);
    }

    /** @param warnings receives messages about skipped input and the like */
    public Fewclicks(Path cacheDirectory, Consumer<String> warnings) {
        this(new Cache(cacheDirectory), warnings, ConsoleProgressListener::new, PretrainedSource.DEFAULT);
    }

    private Fewclicks(
            Cache cache,
            Consumer<String> warnings,
            Supplier<ProgressListener> listenerFactory,
            PretrainedSource pretrained) {
        this.pretrained = pretrained;
        this.cache = cache;
        this.warnings = warnings;
        this.listenerFactory = listenerFactory;
    }

    /** A copy whose {@code train} and {@code detect} report to {@code listener} instead of standard error. */
    public Fewclicks withProgressListener(ProgressListener listener) {
        return new Fewclicks(cache, warnings, () -> listener, pretrained);
    }

    /** A copy that gets its pretrained models from {@code source}. By default they are downloaded on first use. */
    public Fewclicks withPretrained(PretrainedSource source) {
        return new Fewclicks(cache, warnings, listenerFactory, source);
    }

    /**
     * Trains on files of points, boxes or time ranges, and writes {@code model}.
     *
     * @param persons a file of person boxes for the videos; if empty, an actor detector is trained
     */
    public Trained train(Path videos, List<Path> labels, Optional<Path> persons, Path model) {
        return callWithListener(() -> {
            VideoCollection collection = new VideoCollection(videos, cache, warnings);
            collection
                    .createOutputGuard(
                            Stream.concat(labels.stream(), persons.stream()).toList())
                    .checkFile(model, FileKind.MODEL);
            TrainOptions options =
                    persons.map(TrainOptions.DEFAULT::withPersons).orElse(TrainOptions.DEFAULT);
            TrainedModel trained = trainModel(collection, collection.openLabeled(labels), options);
            trained.write(model);
            collection.throwIfAnyUnreadable();
            return trained.getSummary();
        });
    }

    /** Trains on annotations in memory, and writes only to the cache. Unreadable videos are skipped with a warning. */
    public TrainedModel train(Path videos, AnnotationSet annotations, TrainOptions options) {
        return callWithListener(() -> {
            VideoCollection collection = new VideoCollection(videos, cache, warnings);
            TrainedModel trained = trainModel(collection, collection.openAnnotated(annotations), options);
            warnOfUnreadableVideos(collection);
            return trained;
        });
    }

    /** Reads a model file. It may download the pretrained backbone. */
    public TrainedModel readModel(Path model) {
        return callWithListener(() -> new TrainedModel(
                ModelFile.read(model, () -> loadBackbone(model)),
                ModelFile.readProvenance(model),
                Optional.empty(),
                List.of()));
    }

    /**
     * Creates a trainer for labels that change, with this object's cache and pretrained models.
     *
     * @param videos are opened only if {@code options} has a file of person boxes, which must cover them all
     */
    public IncrementalTrainer createIncrementalTrainer(VideoCollection videos, TrainOptions options) {
        return new IncrementalTrainer(
                options,
                options.persons().map(file -> PrecomputedPersonDetections.read(file, videos.openAll())),
                pretrained.openStore(cache, warnings),
                cache,
                warnings);
    }

    /**
     * Detects actions in every video of a directory, and writes them in the format of the extension of {@code out}.
     * @return the tubes of all classes
     */
    public List<Detection> detect(Path videos, Path model, Path out, DetectOptions options) {
        return findEvents(videos, model, Optional.of(out), options).detections();
    }

    /** As {@link #detect(Path, Path, Path, DetectOptions)}, with the events in the result, and {@code out} optional. */
    public DetectionResult findEvents(Path videos, Path model, Optional<Path> out, DetectOptions options) {
        return callWithListener(() -> {
            VideoCollection collection = new VideoCollection(videos, cache, warnings);
            DetectionResult result = new DetectionPipeline(
                            collection, Optional.of(model), out, options, cache, warnings)
                    .run(ModelFile.read(model, () -> loadBackbone(model)), model.toString());
            collection.throwIfAnyUnreadable();
            return result;
        });
    }

    /** Detects with a model in memory, and writes no detections file. Unreadable videos are skipped with a warning. */
    public List<Detection> detect(Path videos, TrainedModel model, DetectOptions options) {
        return findEvents(videos, model, options).detections();
    }

    /** As {@link #detect(Path, TrainedModel, DetectOptions)}, with the events in the result. */
    public DetectionResult findEvents(Path videos, TrainedModel model, DetectOptions options) {
        return callWithListener(() -> {
            VideoCollection collection = new VideoCollection(videos, cache, warnings);
            DetectionResult result = new DetectionPipeline(
                            collection, Optional.empty(), Optional.empty(), options, cache, warnings)
                    .run(model.getDetector(), "the model");
            warnOfUnreadableVideos(collection);
            return result;
        });
    }

    /** Evaluates {@code events} in the directory {@code videos} against a file of clicks, time ranges or boxes. */
    public EventEvaluation evaluateEvents(Path videos, Path truth, List<Event> events) {
        VideoCollection collection = new VideoCollection(videos, cache, warnings);
        return new EventScorer(collection.readAnnotations(List.of(truth)), collection.getMetadataProvider(), warnings)
                .evaluate(events, Optional.empty());
    }

    /** Evaluates {@code detections} against the file {@code truth}, under the default protocol. */
    public Evaluation evaluate(Path truth, List<Detection> detections) {
        GroundTruth labels = EvaluationFiles.requirePixelsAndFrames(
                truth, GroundTruthReader.read(new TruthFile(truth, VideoMetadataProvider.UNKNOWN), warnings));
        return new TestSplitResolver(EvaluationInput.of(labels, detections), warnings)
                .inferSplit()
                .createEvaluation(Protocol.DEFAULT, 1, FrameSelection.AUTO, warnings);
    }

    private TrainedModel trainModel(
            VideoCollection collection, List<AnnotatedVideo> annotatedVideos, TrainOptions options) {
        Set<String> labels = TrainingSet.listLabels(annotatedVideos);
        List<AnnotatedVideo> usedVideos = addBackgroundVideos(collection, annotatedVideos, labels.size());
        Optional<Function<Video, List<PersonBox>>> persons = options.persons()
                .map(file -> PrecomputedPersonDetections.read(
                        file, usedVideos.stream().map(AnnotatedVideo::video).toList()));
        Optional<PretrainedNetworks> networks =
                pretrained.openStore(cache, warnings).map(store -> PretrainedNetworks.load(store, persons.isEmpty()));
        TrainingAnnotations annotations = new TrainingAnnotations(cache);
        List<TrainingVideo> videos = collection.map(
                "Reading labels",
                usedVideos,
                AnnotatedVideo::video,
                video -> annotations.toTrainingVideo(video, labels));
        return new TrainingPipeline(options, persons, cache, warnings)
                .train(TrainingSet.of(annotatedVideos, videos), networks);
    }

    /**
     * With a single class, unannotated videos are needed as negatives. With several, they are omitted, because they may
     * show actions that are not annotated yet.
     */
    private List<AnnotatedVideo> addBackgroundVideos(
            VideoCollection collection, List<AnnotatedVideo> annotatedVideos, int classCount) {
        Set<Video> annotated =
                annotatedVideos.stream().map(AnnotatedVideo::video).collect(Collectors.toSet());
        List<AnnotatedVideo> backgroundVideos = classCount > 1
                ? List.of()
                : collection.openAll().stream()
                        .filter(video -> !annotated.contains(video))
                        .map(video -> new AnnotatedVideo(video, List.of(), List.of(), List.of()))
                        .toList();
        int unannotatedCount = collection.getMetadataProvider().getNames().size() - annotatedVideos.size();
        if (unannotatedCount > 0) {
            warnings.accept("videos without labels (" + unannotatedCount + ") are "
                    + (classCount > 1 ? "not used; mark those without any action as empty" : "used as negatives"));
        }
        return Stream.concat(annotatedVideos.stream(), backgroundVideos.stream())
                .toList();
    }

    private Backbone loadBackbone(Path model) {
        return DinoBackbone.load(pretrained
                .openStore(cache, warnings)
                .orElseThrow(() -> new BadInputException(
                        model, "was trained with pretrained models, so --pretrained cannot be 'none'")));
    }

    private <T> T callWithListener(Supplier<T> operation) {
        return Progress.callWithListener(listenerFactory.get(), operation);
    }

    private void warnOfUnreadableVideos(VideoCollection collection) {
        try {
            collection.throwIfAnyUnreadable();
        } catch (BadInputException exception) {
            // Throwing would discard the result, which is not in any file.
            warnings.accept(String.valueOf(exception.getMessage()));
        }
    }
}
