package org.fewclicks.study.reviewloop;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.ReviewItem;
import org.fewclicks.api.DetectionResult;
import org.fewclicks.api.IncrementalTrainer;
import org.fewclicks.api.TrainOptions;
import org.fewclicks.api.TrainedModel;
import org.fewclicks.base.ExternalName;
import org.fewclicks.base.Preconditions;
import org.fewclicks.base.ProgressListener;
import org.fewclicks.base.RandomStreams;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.AnnotatedVideo;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.nn.pretrained.ModelStore;
import org.fewclicks.video.Video;

/** Rounds of review and retraining on one set of videos. Each round is computed once. Not thread-safe. */
final class ReviewLoop {
    /** The order in which the candidates for review are shown. */
    public enum Queue {
        /** That of {@code label} and {@code suggest --model}. */
        @ExternalName("ours")
        OURS,
        @ExternalName("random")
        RANDOM
    }

    /** The labels after some rounds, and the model that was retrained on them. */
    record Round(SimulatedReviewer.Labels labels, TrainedModel model) {}

    /**
     * How a round is conducted.
     *
     * @param roundSize the items that are reviewed between two retrainings
     */
    public record Procedure(
            @ExternalName("queue") Queue queue,
            @ExternalName("answer-time") SimulatedReviewer.AnswerTime answerTime,
            @ExternalName("round-size") int roundSize) {
        public Procedure {
            Preconditions.checkRange("round-size", roundSize, 1, 100_000);
        }
    }

    private record RoundKey(Procedure procedure, int roundCount) {}

    private static final ProgressListener NO_PROGRESS = (_, _, _) -> {};

    private final IncrementalTrainer trainer;
    private final SimulatedReviewer reviewer;
    private final List<Video> videos;
    private final int seed;
    private final Round initialRound;
    private final Map<RoundKey, Round> rounds = new HashMap<>();

    /** Trains on the initial labels. That gives the actor detector of all rounds. */
    ReviewLoop(
            List<Dataset.Sample> samples,
            int initialVideosPerClass,
            TrainOptions options,
            Optional<ModelStore> models,
            Cache cache) {
        seed = options.seed();
        videos = samples.stream().map(Dataset.Sample::video).toList();
        reviewer = new SimulatedReviewer(samples, seed);
        trainer = new IncrementalTrainer(options, Optional.empty(), models, cache, _ -> {});
        SimulatedReviewer.Labels labels = reviewer.labelInitialVideos(initialVideosPerClass);
        TrainedModel base = new IncrementalTrainer(options.withFoldCount(0), Optional.empty(), models, cache, _ -> {})
                .train(annotateVideos(labels), NO_PROGRESS);
        initialRound = new Round(labels, trainer.retrain(base, annotateVideos(labels), NO_PROGRESS));
    }

    /** The state after {@code roundCount} rounds. */
    Round getRound(Procedure procedure, int roundCount) {
        Round round = initialRound;
        for (int count = 1; count <= roundCount; count++) {
            Round previous = round;
            round = rounds.computeIfAbsent(new RoundKey(procedure, count), key -> runRound(previous, key));
        }
        return round;
    }

    /** The detections of each of {@code testVideos}. */
    List<List<Detection>> detectActions(Round round, List<Video> testVideos) {
        Map<String, List<Detection>> detections =
                trainer.findEvents(round.model, testVideos, NO_PROGRESS).detections().stream()
                        .collect(Collectors.groupingBy(
                                detection -> detection.instance().video()));
        return testVideos.stream()
                .map(video -> detections.getOrDefault(video.name(), List.of()))
                .toList();
    }

    private Round runRound(Round previous, RoundKey key) {
        SimulatedReviewer.Labels labels = previous.labels;
        for (ReviewItem item : selectItems(previous, key)) {
            labels = reviewer.answerItem(labels, item, key.procedure.answerTime);
        }
        return new Round(labels, trainer.retrain(previous.model, annotateVideos(labels), NO_PROGRESS));
    }

    private List<ReviewItem> selectItems(Round round, RoundKey key) {
        DetectionResult result = trainer.findEvents(round.model, videos, NO_PROGRESS);
        if (key.procedure.queue == Queue.OURS) {
            return trainer.suggestReviews(round.model, result, annotateVideos(round.labels), key.procedure.roundSize);
        }
        List<ReviewItem> candidates = trainer.listReviewCandidates(round.model, result, annotateVideos(round.labels));
        return IntStream.of(RandomStreams.sampleWithoutReplacement(
                        RandomStreams.createStream(seed, "random queue", key.roundCount),
                        candidates.size(),
                        key.procedure.roundSize))
                .mapToObj(candidates::get)
                .toList();
    }

    private List<AnnotatedVideo> annotateVideos(SimulatedReviewer.Labels labels) {
        return AnnotatedVideo.listAll(videos, labels.annotations());
    }
}
