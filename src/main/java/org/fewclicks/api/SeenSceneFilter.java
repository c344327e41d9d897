package org.fewclicks.api;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.fewclicks.base.Parallel;
import org.fewclicks.cache.Cache;
import org.fewclicks.detection.TrainingVideo;
import org.fewclicks.detection.WeakAnnotation;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.kernel.BFloat16Vector;
import org.fewclicks.video.ShotDetector;
import org.fewclicks.video.Shots;
import org.fewclicks.video.Video;

/**
 * Removes from a fold's results the shots whose scene the fold was trained on. Edited videos often share takes of one
 * scene, which holding out whole videos does not separate, and a model would recognize them by their background.
 */
final class SeenSceneFilter {
    /** If less of a fold's instances would remain, as with a fixed camera, new footage shows known scenes too. */
    private static final double MIN_REMAINING_FRACTION = 0.25;

    private record InstanceColors(WeakAnnotation annotation, BFloat16Vector colors) {}

    private final Map<Video, Shots> shotsByVideo = new ConcurrentHashMap<>();
    private final Map<Video, List<InstanceColors>> colorsByVideo = new ConcurrentHashMap<>();

    /** Only videos of several shots take part, since {@link SceneGroupSplitter} has grouped the others. */
    SeenSceneFilter(List<TrainingVideo> videos, SceneColors sceneColors, Cache cache) {
        Parallel.forEach(videos.size(), index -> {
            TrainingVideo video = videos.get(index);
            if (video.annotations().size() > 1) {
                Shots shots = ShotDetector.detectShots(video.video(), cache);
                if (shots.intervals().size() > 1) {
                    List<BFloat16Vector> colors = sceneColors.getHistograms(
                            video.video(),
                            video.annotations().stream()
                                    .map(SeenSceneFilter::getMiddleFrame)
                                    .toList());
                    shotsByVideo.put(video.video(), shots);
                    colorsByVideo.put(
                            video.video(),
                            IntStream.range(0, colors.size())
                                    .mapToObj(i -> new InstanceColors(
                                            video.annotations().get(i), colors.get(i)))
                                    .toList());
                }
            }
        });
    }

    /** Parts that are held out by time are returned unchanged. */
    List<CrossValidation.HeldOutDetections> removeSeenScenes(
            FoldSplitter.Fold fold, List<CrossValidation.HeldOutDetections> results) {
        List<InstanceColors> trained = fold.trainingVideos().stream()
                .flatMap(video -> getColors(video).stream())
                .toList();
        List<CrossValidation.HeldOutDetections> filtered = results.stream()
                .map(result -> result.part().isWholeVideo()
                        ? removeFrames(result, findSeenFrames(result.part().video(), trained))
                        : result)
                .toList();
        int remainingCount = filtered.stream()
                .mapToInt(result -> result.part().listAnnotations().size())
                .sum();
        return remainingCount >= MIN_REMAINING_FRACTION * fold.countHeldOutInstances() ? filtered : results;
    }

    private BitSet findSeenFrames(TrainingVideo video, List<InstanceColors> trained) {
        BitSet frames = new BitSet();
        for (InstanceColors instance : getColors(video)) {
            if (trained.stream()
                    .anyMatch(other -> other.annotation.label().equals(instance.annotation.label())
                            && SceneColors.isSameScene(instance.colors, other.colors))) {
                FrameInterval shot = Objects.requireNonNull(shotsByVideo.get(video.video()))
                        .findShot(getMiddleFrame(instance.annotation));
                frames.set(shot.first(), shot.last() + 1);
            }
        }
        return frames;
    }

    private static CrossValidation.HeldOutDetections removeFrames(
            CrossValidation.HeldOutDetections result, BitSet removedFrames) {
        TrainingVideo video = result.part().video();
        UnaryOperator<List<FrameInterval>> subtract = intervals -> {
            BitSet frames = new BitSet();
            intervals.forEach(interval -> frames.set(interval.first(), interval.last() + 1));
            frames.andNot(removedFrames);
            return FrameInterval.findRuns(frames);
        };
        TrainingVideo remaining = new TrainingVideo(
                video.video(),
                video.annotations().stream()
                        .filter(annotation -> !removedFrames.get(getMiddleFrame(annotation)))
                        .toList(),
                new TrainingVideo.Background(
                        subtract.apply(video.background().presumedFrames()),
                        subtract.apply(video.background().reviewedFrames()),
                        video.background().rejections()),
                video.heldOutFrames());
        return new CrossValidation.HeldOutDetections(
                new FoldSplitter.HeldOutPart(remaining, result.part().frames()),
                result.detections().stream()
                        .filter(detection -> !removedFrames.get(
                                FrameInterval.of(detection.instance().tube()).getMiddleFrame()))
                        .toList());
    }

    private List<InstanceColors> getColors(TrainingVideo video) {
        return colorsByVideo.getOrDefault(video.video(), List.of());
    }

    private static int getMiddleFrame(WeakAnnotation annotation) {
        return annotation.getKnownFrames().getMiddleFrame();
    }
}
