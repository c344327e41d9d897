package org.fewclicks.api;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.PersonBox;
import org.fewclicks.annotation.ReviewItem;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.Parallel;
import org.fewclicks.base.Progress;
import org.fewclicks.base.ProgressListener;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.AnnotatedVideo;
import org.fewclicks.detection.ActionDetector;
import org.fewclicks.detection.ActionDetectorTrainer;
import org.fewclicks.detection.ChunkStore;
import org.fewclicks.detection.DetectorRefitter;
import org.fewclicks.nn.pretrained.ModelStore;
import org.fewclicks.nn.pretrained.PretrainedNetworks;
import org.fewclicks.video.ShotDetector;
import org.fewclicks.video.Video;
import org.jspecify.annotations.Nullable;

/**
 * Trains and applies models while labels are being added. It keeps the tracks and features of its latest models in
 * memory. Its methods may run concurrently, such as {@link #train} in the background of {@link #retrain}.
 *
 * <p>Each method reports to its own listener, and throws a {@link CancellationException} once that cancels; completed
 * stages stay cached. Unlike {@link Fewclicks#train}, it never uses a video without labels or marks as background.
 */
public final class IncrementalTrainer {
    /** The current model's, and that of the model which a full training is about to replace it with. */
    private static final int MAX_REFITTER_COUNT = 2;

    private record Refitter(DetectorRefitter detectors, SceneColors colors) {}

    private final TrainOptions options;
    private final Optional<Function<Video, List<PersonBox>>> persons;
    private final Optional<ModelStore> modelStore;
    private final Cache cache;
    private final TrainingPipeline pipeline;
    private final TrainingAnnotations annotations;

    /** The most recently used comes first. Guarded by its own monitor. */
    private final Deque<Refitter> refitters = new ArrayDeque<>();

    private final ReentrantLock networksLock = new ReentrantLock();
    private @Nullable PretrainedNetworks networks;

    /** @param persons the boxes of the file that {@code options} names, or of another source */
    public IncrementalTrainer(
            TrainOptions options,
            Optional<Function<Video, List<PersonBox>>> persons,
            Optional<ModelStore> modelStore,
            Cache cache,
            Consumer<String> warnings) {
        this.options = options;
        this.persons = persons;
        this.modelStore = modelStore;
        this.cache = cache;
        pipeline = new TrainingPipeline(options, persons, cache, warnings);
        annotations = new TrainingAnnotations(cache);
    }

    /**
     * Caches all that training needs of {@code video} and that does not depend on labels: its chunks, shots,
     * trajectories and tokens. The first call loads the pretrained models, and may download them.
     */
    public void precomputeVideo(Video video, ProgressListener listener) {
        Progress.callWithListener(listener, () -> {
            new ActionDetectorTrainer(options.settings(), loadNetworks(), cache, options.seed())
                    .precomputeFeatures(List.of(video), persons.isEmpty());
            return ShotDetector.detectShots(video, cache);
        });
    }

    /** Trains every stage, which takes minutes. Videos without labels or marks are ignored. */
    public TrainedModel train(List<AnnotatedVideo> videos, ProgressListener listener) {
        return Progress.callWithListener(listener, () -> {
            TrainingSet trainingSet = convertLabels(videos);
            return pipeline.train(trainingSet, loadNetworks());
        });
    }

    /**
     * Keeps the actor detector, the codebooks and the zoom of {@code previous}, and trains the other stages on the
     * labels of {@code videos}, whose classes may differ. That takes seconds for videos that {@link #findEvents} or an
     * earlier call has analyzed with those stages.
     *
     * @throws BadInputException if no label lies on an actor that {@code previous} finds; {@link #train} may succeed
     */
    public TrainedModel retrain(TrainedModel previous, List<AnnotatedVideo> videos, ProgressListener listener) {
        return Progress.callWithListener(listener, () -> {
            Refitter refitter = getRefitter(previous);
            return pipeline.retrain(convertLabels(videos), refitter.detectors, refitter.colors);
        });
    }

    /** The detections and events of {@code model}, at its own thresholds. The first call for a video analyzes it. */
    public DetectionResult findEvents(TrainedModel model, List<Video> videos, ProgressListener listener) {
        ActionDetector detector = model.getDetector();
        Function<Video, List<Detection>> detect =
                getRefitter(model).detectors.createDetectFunction(detector, DetectOptions.DEFAULT.leastScore());
        List<List<Detection>> detections =
                Progress.callWithListener(listener, () -> Parallel.map("Detecting", videos, detect));
        return new DetectionResult(
                detections.stream().flatMap(List::stream).toList(),
                detections.stream()
                        .flatMap(part -> detector.selectEvents(part, OptionalDouble.empty()).stream())
                        .toList(),
                detector.getThresholds());
    }

    /**
     * The questions from which {@code model} would learn most, best first, without those that the labels answer.
     *
     * @param result of {@link #findEvents} for {@code model}, on at least {@code videos}
     * @param videos those to ask about, with their current labels, which may be newer than {@code model}
     */
    public List<ReviewItem> suggestReviews(
            TrainedModel model, DetectionResult result, List<AnnotatedVideo> videos, int maxCount) {
        return ReviewQueue.selectItems(listReviewCandidates(model, result, videos), videos, maxCount);
    }

    /** All that {@link #suggestReviews} chooses from, in the order of {@code videos}. */
    public List<ReviewItem> listReviewCandidates(
            TrainedModel model, DetectionResult result, List<AnnotatedVideo> videos) {
        ChunkStore chunks = getRefitter(model).detectors.getChunks();
        Map<String, List<Detection>> detectionsByVideo = result.detections().stream()
                .collect(Collectors.groupingBy(detection -> detection.instance().video()));
        return Parallel.map(
                        videos,
                        video -> new ReviewCandidateFinder(video, model.getDetector())
                                .findCandidates(
                                        detectionsByVideo.getOrDefault(
                                                video.video().name(), List.of()),
                                        chunks.splitVideo(video.video())
                                                .getFirst()
                                                .source()
                                                .frameRate()))
                .stream()
                .flatMap(List::stream)
                .toList();
    }

    private TrainingSet convertLabels(List<AnnotatedVideo> videos) {
        List<AnnotatedVideo> labeledVideos =
                videos.stream().filter(video -> !video.isUnlabeled()).toList();
        Set<String> labels = TrainingSet.listLabels(labeledVideos);
        return TrainingSet.of(
                labeledVideos,
                Parallel.map("Reading labels", labeledVideos, video -> annotations.toTrainingVideo(video, labels)));
    }

    private Refitter getRefitter(TrainedModel model) {
        ActionDetector detector = model.getDetector();
        if (detector.needsPersons() && persons.isEmpty()) {
            throw new BadInputException("the model was trained with person boxes, so it needs --persons");
        }
        synchronized (refitters) {
            Refitter refitter = refitters.stream()
                    .filter(candidate -> candidate.detectors.supportsDetector(detector))
                    .findFirst()
                    .orElseGet(() -> {
                        DetectorRefitter created = new DetectorRefitter(detector, persons, cache, options.seed());
                        return new Refitter(created, new SceneColors(created.getChunks()));
                    });
            refitters.remove(refitter);
            refitters.addFirst(refitter);
            if (refitters.size() > MAX_REFITTER_COUNT) {
                refitters.removeLast();
            }
            return refitter;
        }
    }

    /** Loading verifies the weights' hashes, so it is done once. A caller that waits for another's download can cancel. */
    public Optional<PretrainedNetworks> loadNetworks() {
        while (!networksLock.tryLock()) {
            Progress.checkCancelled();
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
        }
        try {
            if (networks == null) {
                networks = modelStore
                        .map(store -> PretrainedNetworks.load(store, persons.isEmpty()))
                        .orElse(null);
            }
            return Optional.ofNullable(networks);
        } finally {
            networksLock.unlock();
        }
    }
}
