package org.fewclicks.detection;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.fewclicks.actors.ActorDetector;
import org.fewclicks.actors.PrecomputedActorDetector;
import org.fewclicks.actors.TokenActorDetector;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.Event;
import org.fewclicks.annotation.PersonBox;
import org.fewclicks.cache.Cache;
import org.fewclicks.features.FisherEncoder;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Tube;
import org.fewclicks.nn.pretrained.Backbone;
import org.fewclicks.video.Video;
import org.fewclicks.video.VideoFile;

/**
 * Detects actions in a video: {@link ChunkAnalyzer} on each chunk, then {@link TrackScorer} on each track. Immutable and
 * thread-safe.
 */
public final class ActionDetector {
    private final DetectorSettings settings;
    private final Optional<ActorDetector> learnedActorDetector;
    private final FisherEncoder encoder;
    private final Optional<Backbone> backbone;
    private final CompositeFeatureExtractor featureExtractor;
    private final ActionClassifier classifier;
    private final List<ClassProfile> profiles;
    private final ChunkAnalyzer analyzer;

    /**
     * @param learnedActorDetector empty if the caller supplies person boxes
     * @param encoder the one that {@code featureExtractor} uses, for the model file
     * @param backbone empty for a detector without pretrained models
     * @param profiles one for each class of {@code classifier}
     */
    ActionDetector(
            DetectorSettings settings,
            Optional<ActorDetector> learnedActorDetector,
            FisherEncoder encoder,
            Optional<Backbone> backbone,
            CompositeFeatureExtractor featureExtractor,
            ActionClassifier classifier,
            List<ClassProfile> profiles) {
        this.settings = settings;
        this.learnedActorDetector = learnedActorDetector;
        this.encoder = encoder;
        this.backbone = backbone;
        this.featureExtractor = featureExtractor;
        this.classifier = classifier;
        this.profiles = profiles;
        analyzer = new ChunkAnalyzer(settings, featureExtractor, new MomentExtractor(settings, backbone), classifier);
    }

    /**
     * The inputs of {@link #detect} besides the video.
     *
     * @param persons each video's person boxes; required if {@link #needsPersons()}
     * @param minScore detections with a lower score are omitted
     * @param cacheIntermediateResults if true, trajectories, tracks and features are written to {@code cache}
     */
    public record InferenceContext(
            Optional<Function<Video, List<PersonBox>>> persons,
            double minScore,
            Cache cache,
            boolean cacheIntermediateResults) {}

    /** The class labels, sorted. */
    public List<String> getLabels() {
        return classifier.classModels().getLabels();
    }

    public boolean needsPersons() {
        return learnedActorDetector.isEmpty();
    }

    /** The score that an event of each class needs. */
    public SortedMap<String, Double> getThresholds() {
        SortedMap<String, Double> thresholds = new TreeMap<>();
        getLabels().forEach(label -> thresholds.put(label, getCalibration(label).threshold()));
        return thresholds;
    }

    /** A copy with the calibration that {@code calibrations} has for each class. */
    public ActionDetector withCalibrations(Map<String, ScoreCalibration> calibrations) {
        List<ClassProfile> calibrated = IntStream.range(0, profiles.size())
                .mapToObj(i -> profiles.get(i)
                        .withCalibration(Objects.requireNonNull(
                                calibrations.get(getLabels().get(i)))))
                .toList();
        return withClassifier(classifier, calibrated);
    }

    /**
     * The candidates of all classes, by descending score. The track of each is the number of its actor, which further
     * candidates of the same class on that actor follow with {@code _2}, {@code _3} and so on.
     */
    public List<Detection> detect(Video video, InferenceContext context) {
        return scoreChunks(createVideoAnalyzer(context).analyzeVideo(video, context.cacheIntermediateResults), context);
    }

    /** As {@link #detect(Video, InferenceContext)}, in the one pass that also opens {@code file}. Intermediate results are not cached. */
    public List<Detection> detect(VideoFile file, InferenceContext context) {
        return scoreChunks(createVideoAnalyzer(context).analyzeFile(file), context);
    }

    private VideoAnalyzer createVideoAnalyzer(InferenceContext context) {
        return new VideoAnalyzer(settings, analyzer, createTracking(context.persons), context.cache);
    }

    private List<Detection> scoreChunks(VideoAnalyzer.Result result, InferenceContext context) {
        return scoreTracks(
                result.video(),
                result.tracks(),
                part -> Objects.requireNonNull(result.evidenceByPart().get(part)),
                context.minScore);
    }

    /** The stages of {@link #detect} that read no pixels. */
    List<Detection> scoreTracks(
            Video video,
            List<ActorTrack> tracks,
            Function<ChunkTracklet, TrackletAnalysis<float[]>> evidenceByPart,
            double minScore) {
        List<Detection> detections = new ArrayList<>();
        for (int index = 0; index < tracks.size(); index++) {
            ActorTrack track = tracks.get(index);
            List<TrackletAnalysis<float[]>> evidence =
                    track.parts().stream().map(evidenceByPart).toList();
            detections.addAll(scoreTrack(video, index, track, evidence, minScore));
        }
        return calibrateScores(DuplicateSuppressor.decayDuplicates(detections)).stream()
                .filter(detection -> detection.score() >= minScore)
                .sorted(Comparator.comparingDouble(Detection::score).reversed())
                .toList();
    }

    /**
     * The best-scoring detection of each actor at each time, in order of time.
     *
     * @param detections of one video
     * @param threshold the score that an event needs; if empty, that of its class
     */
    public List<Event> selectEvents(List<Detection> detections, OptionalDouble threshold) {
        return DuplicateSuppressor.selectEvents(detections.stream()
                .map(Event::of)
                .filter(event -> event.score()
                        >= threshold.orElseGet(
                                () -> getCalibration(event.label()).threshold()))
                .toList());
    }

    /** Applies this detector's calibration to the detections of an uncalibrated one, whose classes it must have. */
    public List<Detection> calibrateScores(List<Detection> detections) {
        return detections.stream()
                .map(detection -> detection.withScore(
                        getCalibration(detection.instance().label()).calibrate(detection.score())))
                .toList();
    }

    /** A copy with other stages after tracking. */
    ActionDetector withClassifier(ActionClassifier newClassifier, List<ClassProfile> newProfiles) {
        return new ActionDetector(
                settings, learnedActorDetector, encoder, backbone, featureExtractor, newClassifier, newProfiles);
    }

    CachedTrackFeatures createTrackFeatures(Optional<Function<Video, List<PersonBox>>> persons, ChunkStore chunks) {
        return new CachedTrackFeatures(
                chunks, createTracking(persons), featureExtractor, new MomentExtractor(settings, backbone));
    }

    private TrackingPipeline createTracking(Optional<Function<Video, List<PersonBox>>> persons) {
        return new TrackingPipeline(
                learnedActorDetector.orElseGet(() -> new PrecomputedActorDetector(persons.orElseThrow())),
                settings.createTracker());
    }

    DetectorSettings getSettings() {
        return settings;
    }

    Optional<ActorDetector> getLearnedActorDetector() {
        return learnedActorDetector;
    }

    boolean usesBackbone() {
        return backbone.isPresent();
    }

    FisherEncoder getEncoder() {
        return encoder;
    }

    ActionClassifier getClassifier() {
        return classifier;
    }

    List<ClassProfile> getProfiles() {
        return profiles;
    }

    private ScoreCalibration getCalibration(String label) {
        int index = getLabels().indexOf(label);
        return index < 0 ? ScoreCalibration.IDENTITY : profiles.get(index).calibration();
    }

    /** The candidates that may reach {@code minScore}, with their raw scores. */
    private List<Detection> scoreTrack(
            Video video, int trackIndex, ActorTrack track, List<TrackletAnalysis<float[]>> evidence, double minScore) {
        TrackScorer scorer = new TrackScorer(track, evidence, settings.isEnabled(Ablation.TRIMMING));
        double weight = settings.isEnabled(Ablation.CALIBRATION)
                ? classifier
                        .calibrator()
                        .computeScoreWeight(
                                track.getScore(), learnedActorDetector.orElse(null) instanceof TokenActorDetector)
                : 1;
        List<String> labels = getLabels();
        List<Detection> detections = new ArrayList<>();
        for (int labelIndex = 0; labelIndex < labels.size(); labelIndex++) {
            ClassProfile profile = profiles.get(labelIndex);
            List<TrackScorer.ScoredExtent> extents = scorer.scoreClass(labelIndex, profile.extentModel()).stream()
                    .sorted(Comparator.comparingDouble(TrackScorer.ScoredExtent::rawScore)
                            .reversed())
                    .toList();
            for (int rank = 0; rank < extents.size(); rank++) {
                double score = weight * extents.get(rank).rawScore();
                if (profile.calibration().calibrate(score) >= minScore) {
                    FrameInterval frames = extents.get(rank).frames();
                    Tube tube = track.tube()
                            .slice(frames.first(), frames.last())
                            .map(box -> profile.boxCorrection().correctBox(box, video.size()));
                    detections.add(Detection.of(
                            video.name(),
                            labels.get(labelIndex),
                            trackIndex + (rank == 0 ? "" : "_" + (rank + 1)),
                            tube,
                            score));
                }
            }
        }
        return detections;
    }
}
