package org.fewclicks.study.oneclick;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.ExternalName;
import org.fewclicks.base.Preconditions;
import org.fewclicks.base.RandomStreams;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.detection.ActionDetectorTrainer;
import org.fewclicks.detection.TrainingVideo;
import org.fewclicks.labeling.LabeledFramePool;
import org.fewclicks.labeling.selection.AcquisitionFunction;
import org.fewclicks.labeling.selection.ApuSettings;
import org.fewclicks.labeling.selection.FrameSelectionStep;
import org.fewclicks.labeling.selection.FrameSelector;
import org.fewclicks.labeling.selection.SelectionScope;
import org.fewclicks.nn.FrameId;
import org.fewclicks.video.Video;

/**
 * Rana and Rawat's active learning loop with point annotations: train the actor detector, select frames, and query a
 * point on each instance in them.
 *
 * @param clickRounds the number of rounds; each queries as many frames as there are videos
 */
public record PointActiveLearner(
        @ExternalName("click-rounds") int clickRounds,
        @ExternalName("selector") AcquisitionFunction selector) {
    /** The standard deviation of the selector's proximity term, in frames. */
    private static final double PROXIMITY_SIGMA = 8.0 / 3;

    interface Annotator {
        /** The initial annotations of a video, plus a point on each instance in {@code queriedFrames}. */
        TrainingVideo annotateVideo(int videoIndex, Set<Integer> queriedFrames);
    }

    /** @param emptyFrameCount the number of queried frames that show no instance */
    record AcquisitionResult(List<TrainingVideo> videos, int emptyFrameCount) {}

    public PointActiveLearner {
        Preconditions.checkRange("click-rounds", clickRounds, 0, 100);
        if (clickRounds > 0 && selector == AcquisitionFunction.COMMAND) {
            throw new BadInputException("selector=command requires the study sparse-labeling");
        }
    }

    AcquisitionResult acquireLabels(
            List<TrainingVideo> initialVideos,
            Annotator annotator,
            ActionDetectorTrainer trainer,
            Cache cache,
            int seed) {
        List<Video> videos = initialVideos.stream().map(TrainingVideo::video).toList();
        FrameSelectionStep selectionStep = new FrameSelectionStep(
                new FrameSelector(selector, SelectionScope.GLOBAL, ApuSettings.PUBLISHED),
                PROXIMITY_SIGMA,
                () -> trainer.prepareNetworkInputs(videos),
                cache);
        // A point has no region, so the pool records only which frames were queried.
        LabeledFramePool pool = LabeledFramePool.createEmpty(
                        CacheKey.of(),
                        videos.stream().mapToInt(Video::frameCount).toArray())
                .withLabels(listAnnotatedFrames(initialVideos), _ -> List.of());
        List<TrainingVideo> annotatedVideos = initialVideos;
        for (int round = 0; round < clickRounds; round++) {
            List<TrainingVideo> previousVideos = annotatedVideos;
            List<FrameId> selectedFrames = selectionStep.selectFrames(
                    pool,
                    videos.size(),
                    () -> trainer.trainSegmentationNetwork(previousVideos).model(),
                    RandomStreams.createStream(seed, "active clicks", round));
            pool = pool.withLabels(selectedFrames, _ -> List.of());
            annotatedVideos = annotateVideos(pool, annotator);
        }
        return new AcquisitionResult(
                annotatedVideos,
                pool.getLabeledFrameCount()
                        - listAnnotatedFrames(annotatedVideos).size());
    }

    private static List<TrainingVideo> annotateVideos(LabeledFramePool pool, Annotator annotator) {
        return IntStream.range(0, pool.getVideoCount())
                .mapToObj(videoIndex -> annotator.annotateVideo(
                        videoIndex, pool.getLabels(videoIndex).keySet()))
                .toList();
    }

    private static List<FrameId> listAnnotatedFrames(List<TrainingVideo> videos) {
        return IntStream.range(0, videos.size())
                .boxed()
                .flatMap(videoIndex -> videos.get(videoIndex).annotations().stream()
                        .flatMap(annotation -> annotation.points().stream())
                        .map(point -> new FrameId(videoIndex, point.frame())))
                .distinct()
                .toList();
    }
}
