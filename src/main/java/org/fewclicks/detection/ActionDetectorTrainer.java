package org.fewclicks.detection;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.fewclicks.actors.ActorDetector;
import org.fewclicks.actors.PrecomputedActorDetector;
import org.fewclicks.actors.SegmentationActorDetector;
import org.fewclicks.annotation.PersonBox;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.Parallel;
import org.fewclicks.cache.Cache;
import org.fewclicks.chunk.ChunkContext;
import org.fewclicks.features.FisherEncoder;
import org.fewclicks.nn.InputTensorCache;
import org.fewclicks.nn.pretrained.Backbone;
import org.fewclicks.nn.pretrained.PretrainedNetworks;
import org.fewclicks.trajectories.DenseTrajectories;
import org.fewclicks.video.Video;
import org.fewclicks.video.VideoChunk;

/** Trains an {@link ActionDetector} from points, boxes and time ranges. Its scores are not calibrated. */
public final class ActionDetectorTrainer {
    private final DetectorSettings settings;
    private final Optional<PretrainedNetworks> pretrained;
    private final Cache cache;
    private final int seed;
    private final ChunkStore chunkStore;

    /** Creates a trainer that uses no pretrained model. */
    public ActionDetectorTrainer(DetectorSettings settings, Cache cache, int seed) {
        this(settings, Optional.empty(), cache, seed);
    }

    public ActionDetectorTrainer(
            DetectorSettings settings, Optional<PretrainedNetworks> pretrained, Cache cache, int seed) {
        this.pretrained = pretrained;
        this.settings = settings;
        this.cache = cache;
        this.seed = seed;
        chunkStore = new ChunkStore(settings, cache);
    }

    public ChunkStore getChunks() {
        return chunkStore;
    }

    /** A trainer with the zoom that the actors of {@code videos} need, unless the settings name one. */
    public ActionDetectorTrainer withSelectedZoom(
            List<TrainingVideo> videos, Optional<Function<Video, List<PersonBox>>> persons) {
        if (settings.zoom() > 0) {
            return this;
        }
        int zoom = new ZoomSelector(pretrained.flatMap(PretrainedNetworks::objectDetector), persons, cache)
                .selectZoom(videos);
        return new ActionDetectorTrainer(settings.withZoom(zoom), pretrained, cache, seed);
    }

    /** Trains all stages. Without {@code persons}, each video's person boxes, that includes the actor detector. */
    public ActionDetector train(List<TrainingVideo> videos, Optional<Function<Video, List<PersonBox>>> persons) {
        return tryTrain(videos, persons).orElseThrow(() -> createNoMatchError(videos, persons.isPresent()));
    }

    /** As {@link #train}, but empty if no annotation lies on a track. */
    public Optional<ActionDetector> tryTrain(
            List<TrainingVideo> videos, Optional<Function<Video, List<PersonBox>>> persons) {
        return withSelectedZoom(videos, persons).trainStages(videos, persons);
    }

    /** The error of a training in which no annotation lies on a track. */
    public static BadInputException createNoMatchError(List<TrainingVideo> videos, boolean hasPersons) {
        return new BadInputException("no positive training windows: none of the "
                + videos.stream().mapToInt(video -> video.annotations().size()).sum() + " annotations overlaps "
                + (hasPersons ? "a track of person boxes" : "an actor track") + " with motion by more than "
                + AnnotationMatcher.MIN_MATCH_SCORE + "; check that coordinates are in pixels");
    }

    /** Caches what does not depend on labels: chunks, trajectories, tokens and, optionally, the segmentation network's input. */
    public void precomputeFeatures(List<Video> videos, boolean includeNetworkInput) {
        Parallel.map(pretrained.isPresent() ? "Trajectories and tokens" : "Trajectories", videos, video -> {
            List<VideoChunk> chunks = chunkStore.splitVideo(video);
            if (includeNetworkInput && createHeadTrainer().isEmpty()) {
                // The same pass caches the trajectories.
                SegmentationActorDetector.prepareInputs(chunks, settings.getZoomedTrajectories(), cache);
            }
            Parallel.map(video.name(), chunks, chunk -> {
                ChunkContext context = chunkStore.createContext(chunk);
                context.getTrajectories();
                pretrained.ifPresent(networks -> context.getTokens(networks.backbone()));
                return chunk;
            });

            return chunks;
        });
    }

    /** Caches the objects under the clicks, so that trainings on overlapping videos can share them. */
    public void precomputeObjects(List<TrainingVideo> videos) {
        createHeadTrainer().ifPresent(trainer -> trainer.precomputeObjects(listAnnotatedChunks(videos)));
    }

    /** The segmentation network's input for each of {@code videos} as a whole. */
    public InputTensorCache prepareNetworkInputs(List<Video> videos) {
        return SegmentationActorDetector.prepareInputs(
                videos.stream().map(VideoChunk::ofWholeVideo).toList(), settings.trajectories(), cache);
    }

    /** Trains only the first stage of a detector without pretrained models. */
    public SegmentationActorDetector trainSegmentationNetwork(List<TrainingVideo> videos) {
        return new ActorDetectorTrainer(settings, cache, seed).train(listAnnotatedChunks(videos));
    }

    /** Trains only the first stage; empty if no annotation can be located. */
    public Optional<ActorDetector> trainActorDetector(List<TrainingVideo> videos) {
        return Optional.of(listAnnotatedChunks(videos))
                .filter(chunks -> !chunks.isEmpty())
                .map(chunks -> createHeadTrainer()
                        .<ActorDetector>map(trainer -> trainer.train(chunks))
                        .orElseGet(() -> new ActorDetectorTrainer(settings, cache, seed).train(chunks)));
    }

    private Optional<ActionDetector> trainStages(
            List<TrainingVideo> videos, Optional<Function<Video, List<PersonBox>>> persons) {
        List<Video> chunkVideos = Parallel.map("Splitting videos", videos, this::splitVideo).stream()
                .flatMap(List::stream)
                .map(VideoChunk::video)
                .toList();
        DenseTrajectories trajectories = new DenseTrajectories(settings.getZoomedTrajectories(), cache);
        FisherEncoder encoder = FisherEncoder.learn(settings.fisher(), trajectories, chunkVideos);
        Optional<Backbone> backbone = pretrained.map(PretrainedNetworks::backbone);
        CompositeFeatureExtractor featureExtractor = CompositeFeatureExtractor.of(
                settings, encoder, FisherEncoder.computeKey(settings.fisher(), trajectories, chunkVideos), backbone);

        Optional<ActorDetector> learnedActorDetector =
                persons.isPresent() ? Optional.empty() : trainActorDetector(videos);
        return learnedActorDetector
                .or(() -> persons.map(PrecomputedActorDetector::new))
                .map(detector -> new CachedTrackFeatures(
                        chunkStore,
                        new TrackingPipeline(detector, settings.createTracker()),
                        featureExtractor,
                        new MomentExtractor(settings, backbone)))
                .flatMap(features -> new TrackClassifierTrainer(features, seed).tryTrain(videos))
                .map(result -> new ActionDetector(
                        settings,
                        learnedActorDetector,
                        encoder,
                        backbone,
                        featureExtractor,
                        result.classifier(),
                        result.profiles()));
    }

    private Optional<TokenActorDetectorTrainer> createHeadTrainer() {
        return pretrained
                .filter(_ -> settings.isEnabled(Ablation.ACTOR_HEAD))
                .map(networks -> new TokenActorDetectorTrainer(settings, networks, cache, seed));
    }

    /** A time range without a point is located by motion, if its class has no point at all. */
    private List<AnnotatedChunk> listAnnotatedChunks(List<TrainingVideo> videos) {
        Set<String> locatedLabels = videos.stream()
                .flatMap(video -> video.annotations().stream())
                .filter(annotation -> !annotation.points().isEmpty())
                .map(WeakAnnotation::label)
                .collect(Collectors.toSet());
        return Parallel.map(
                        videos,
                        video -> splitVideo(video).stream()
                                .map(chunk -> {
                                    ChunkContext context = chunkStore.createContext(chunk);
                                    return new AnnotatedChunk(
                                            chunk,
                                            video.annotations().stream()
                                                    .filter(annotation -> annotation
                                                            .getKnownFrames()
                                                            .overlaps(chunk.getSourceFrames()))
                                                    .filter(annotation ->
                                                            !annotation.points().isEmpty()
                                                                    || !locatedLabels.contains(annotation.label()))
                                                    .flatMap(annotation -> annotation.restrictToChunk(chunk).stream())
                                                    .flatMap(annotation ->
                                                            MotionLocator.locateInstance(annotation, context).stream())
                                                    .toList());
                                })
                                .filter(annotated -> !annotated.annotations().isEmpty())
                                .toList())
                .stream()
                .flatMap(List::stream)
                .toList();
    }

    private List<VideoChunk> splitVideo(TrainingVideo video) {
        return chunkStore.splitVideo(video.video());
    }
}
