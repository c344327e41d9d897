package org.fewclicks.api;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.PersonBox;
import org.fewclicks.base.Parallel;
import org.fewclicks.base.Version;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.detection.ActionDetector;
import org.fewclicks.detection.ActionDetectorTrainer;
import org.fewclicks.detection.DetectorRefitter;
import org.fewclicks.detection.ModelProvenance;
import org.fewclicks.detection.TrainingVideo;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.nn.pretrained.PretrainedNetworks;
import org.fewclicks.video.Video;

/** Trains a model on a user's annotated videos, and calibrates and evaluates it by cross-validation. */
record TrainingPipeline(
        TrainOptions options,
        Optional<Function<Video, List<PersonBox>>> persons,
        Cache cache,
        Consumer<String> warnings) {
    /** No further fold is trained once this many instances are held out. */
    private static final int SUFFICIENT_INSTANCE_COUNT = 200;

    /** Held-out detections with a lower raw score are too many to keep, and too unlikely to matter. */
    private static final double MIN_RAW_SCORE = 0.015;

    /** Trains every stage, for the model and for each fold. */
    TrainedModel train(TrainingSet trainingSet, Optional<PretrainedNetworks> networks) {
        List<TrainingVideo> videos = trainingSet.videos();
        ActionDetectorTrainer trainer = new ActionDetectorTrainer(options.settings(), networks, cache, options.seed())
                .withSelectedZoom(videos, persons);
        trainer.precomputeFeatures(videos.stream().map(TrainingVideo::video).toList(), persons.isEmpty());
        if (persons.isEmpty()) {
            trainer.precomputeObjects(videos);
        }
        ActionDetector.InferenceContext context =
                new ActionDetector.InferenceContext(persons, MIN_RAW_SCORE, cache, true);
        return trainAndValidate(
                trainingSet,
                new SceneColors(trainer.getChunks()),
                subset -> trainer.tryTrain(subset, persons),
                detector -> video -> detector.detect(video, context),
                false);
    }

    /** Trains the stages after tracking. The model and all folds share the actor detector of {@code refitter}. */
    TrainedModel retrain(TrainingSet trainingSet, DetectorRefitter refitter, SceneColors colors) {
        Parallel.map("Analyzing videos", trainingSet.videos(), video -> {
            refitter.analyzeVideo(video.video());
            return video;
        });
        return trainAndValidate(
                trainingSet,
                colors,
                refitter::tryTrain,
                detector -> refitter.createDetectFunction(detector, MIN_RAW_SCORE),
                true);
    }

    private TrainedModel trainAndValidate(
            TrainingSet trainingSet,
            SceneColors colors,
            Function<List<TrainingVideo>, Optional<ActionDetector>> trainer,
            Function<ActionDetector, Function<Video, List<Detection>>> detectFactory,
            boolean reusesActorDetector) {
        List<TrainingVideo> videos = trainingSet.videos();
        List<FoldSplitter.Fold> folds = selectFolds(videos, colors);
        // A network trains on one core, so the detectors are trained side by side.
        List<Optional<ActionDetector>> detectors = Parallel.map(
                "Training detectors",
                Stream.concat(Stream.of(videos), folds.stream().map(FoldSplitter.Fold::trainingVideos))
                        .toList(),
                trainer);
        ActionDetector detector = detectors
                .getFirst()
                .orElseThrow(() -> ActionDetectorTrainer.createNoMatchError(videos, persons.isPresent()));
        trainingSet.labels().stream()
                .filter(label -> !detector.getLabels().contains(label))
                .forEach(label -> warnings.accept("the model lacks '" + label
                        + "': none of its annotations overlaps an actor track with motion"));
        if (folds.isEmpty()) {
            return new TrainedModel(
                    detector,
                    createProvenance(videos),
                    Optional.empty(),
                    LabelAdvisor.suggestLabels(videos, Optional.empty()));
        }
        SeenSceneFilter sceneFilter = new SeenSceneFilter(videos, colors, cache);
        CrossValidation validation = new CrossValidation(
                IntStream.range(0, folds.size())
                        .mapToObj(i -> sceneFilter.removeSeenScenes(
                                folds.get(i), detectHeldOut(detectors.get(i + 1).map(detectFactory), folds.get(i))))
                        .flatMap(List::stream)
                        .toList(),
                trainingSet.isLimitedToReviewed());
        ActionDetector calibrated = validation.calibrate(detector);
        Fewclicks.Quality quality = validation.evaluate(calibrated, reusesActorDetector && !detector.needsPersons());
        return new TrainedModel(
                calibrated,
                createProvenance(videos),
                Optional.of(quality),
                LabelAdvisor.suggestLabels(videos, Optional.of(quality.events())));
    }

    private List<FoldSplitter.Fold> selectFolds(List<TrainingVideo> videos, SceneColors colors) {
        List<FoldSplitter.Fold> folds = new ArrayList<>();
        if (options.foldCount() > 0) {
            for (FoldSplitter.Fold fold : FoldSplitter.splitIntoFolds(videos, options.foldCount(), colors)) {
                if (folds.stream()
                                .mapToInt(FoldSplitter.Fold::countHeldOutInstances)
                                .sum()
                        < SUFFICIENT_INSTANCE_COUNT) {
                    folds.add(fold);
                }
            }
        }
        return folds;
    }

    /** A fold on which no detector could be trained finds nothing. */
    private static List<CrossValidation.HeldOutDetections> detectHeldOut(
            Optional<Function<Video, List<Detection>>> detect, FoldSplitter.Fold fold) {
        return Parallel.map(
                "Validating",
                fold.heldOutParts(),
                part -> new CrossValidation.HeldOutDetections(
                        part,
                        detect.stream()
                                .flatMap(present -> present.apply(part.video().video()).stream())
                                .filter(detection -> part.frames()
                                        .contains(FrameInterval.of(
                                                        detection.instance().tube())
                                                .getMiddleFrame()))
                                .toList()));
    }

    private ModelProvenance createProvenance(List<TrainingVideo> videos) {
        CacheKey fingerprint = CacheKey.ofCanonical(
                videos.stream().map(TrainingVideo::computeFingerprint).toList());
        int instanceCount =
                videos.stream().mapToInt(video -> video.annotations().size()).sum();
        return new ModelProvenance(
                Version.NUMBER, videos.size(), instanceCount, options.seed(), fingerprint.toShortHex());
    }
}
