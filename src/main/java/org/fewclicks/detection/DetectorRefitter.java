package org.fewclicks.detection;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.PersonBox;
import org.fewclicks.cache.Cache;
import org.fewclicks.learn.CountSketch;
import org.fewclicks.video.Video;

/**
 * Trains detectors that keep the actor detector, the codebooks and the zoom of a base detector. They share its tracks
 * and features, which stay in memory, so training and applying one takes seconds. Thread-safe.
 */
public final class DetectorRefitter {
    private final ActionDetector base;
    private final Optional<Function<Video, List<PersonBox>>> persons;
    private final Cache cache;
    private final int seed;
    private final ChunkStore chunks;
    private final SketchedTrackFeatures features;

    /** @param persons each video's person boxes; required if {@code base} needs them */
    public DetectorRefitter(
            ActionDetector base, Optional<Function<Video, List<PersonBox>>> persons, Cache cache, int seed) {
        this.base = base;
        this.persons = persons;
        this.cache = cache;
        this.seed = seed;
        chunks = new ChunkStore(base.getSettings(), cache);
        features = new SketchedTrackFeatures(base.createTrackFeatures(persons, chunks));
    }

    public ChunkStore getChunks() {
        return chunks;
    }

    /** Whether {@code detector} is the base detector or derives from it. */
    public boolean supportsDetector(ActionDetector detector) {
        return detector.getEncoder().equals(base.getEncoder());
    }

    /** Computes the tracks and features of {@code video}, which is otherwise done on first use. */
    public void analyzeVideo(Video video) {
        features.getTracks(video);
    }

    /** Its scores are not calibrated. Empty if no annotation lies on a track. */
    public Optional<ActionDetector> tryTrain(List<TrainingVideo> videos) {
        return new TrackClassifierTrainer(features, seed)
                .tryTrain(videos)
                .map(result -> base.withClassifier(
                        result.classifier().mapModels(features.getSketch()::expandModel), result.profiles()));
    }

    /**
     * Returns {@link ActionDetector#detect} of a {@linkplain #supportsDetector supported} detector. One that {@link
     * #tryTrain} has trained runs on the features in memory, which changes its scores only by rounding.
     */
    public Function<Video, List<Detection>> createDetectFunction(ActionDetector detector, double minScore) {
        CountSketch sketch = features.getSketch();
        if (sketch.findSketchModel(detector.getClassifier().actionnessModel()).isEmpty()) {
            return video -> {
                analyzeVideo(video);
                return detector.detect(video, new ActionDetector.InferenceContext(persons, minScore, cache, true));
            };
        }
        ActionClassifier classifier = detector.getClassifier()
                .mapModels(model -> sketch.findSketchModel(model).orElseThrow());
        return video -> detector.scoreTracks(
                video, features.getTracks(video), part -> classifyPart(part, classifier), minScore);
    }

    private TrackletAnalysis<float[]> classifyPart(ChunkTracklet part, ActionClassifier classifier) {
        return new TrackletAnalysis<>(
                part.tracklet(),
                features.getMoments(part),
                features.getVectors(part.chunk(), part.listWindows()).stream()
                        .map(vector -> classifier.predictProbabilities(
                                vector, base.getSettings().isEnabled(Ablation.CALIBRATION)))
                        .toList());
    }
}
