package org.fewclicks.api;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.fewclicks.detection.TrainingVideo;
import org.fewclicks.detection.WeakAnnotation;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.video.Video;

/** Splits the training videos for cross-validation: by video, or by time where videos are few. */
final class FoldSplitter {
    /** The frames of a video that a fold is tested on. */
    record HeldOutPart(TrainingVideo video, FrameInterval frames) {
        List<WeakAnnotation> listAnnotations() {
            return video.annotations().stream()
                    .filter(annotation ->
                            frames.contains(annotation.getKnownFrames().getMiddleFrame()))
                    .toList();
        }

        boolean isWholeVideo() {
            return frames.getFrameCount() == video.video().frameCount();
        }
    }

    record Fold(List<TrainingVideo> trainingVideos, List<HeldOutPart> heldOutParts) {
        int countHeldOutInstances() {
            return heldOutParts.stream()
                    .mapToInt(part -> part.listAnnotations().size())
                    .sum();
        }
    }

    private FoldSplitter() {}

    /** Returns disjoint folds, without those that would have no instance to train on or to test on. */
    static List<Fold> splitIntoFolds(List<TrainingVideo> videos, int foldCount, SceneColors colors) {
        return (hasEnoughVideos(videos, foldCount)
                        ? splitByVideo(videos, foldCount, colors)
                        : splitByTime(videos, foldCount))
                .stream()
                        .map(parts -> new Fold(removeParts(videos, parts), parts))
                        .filter(fold -> fold.countHeldOutInstances() > 0
                                && fold.trainingVideos.stream()
                                        .anyMatch(video -> !video.annotations().isEmpty()))
                        .toList();
    }

    /** Most classes must have a video for each fold. */
    private static boolean hasEnoughVideos(List<TrainingVideo> videos, int foldCount) {
        Collection<Long> videoCounts = videos.stream()
                .flatMap(video -> video.getLabels().stream())
                .collect(Collectors.groupingBy(label -> label, Collectors.counting()))
                .values();
        return 2 * videoCounts.stream().filter(count -> count >= foldCount).count() > videoCounts.size();
    }

    private static List<List<HeldOutPart>> splitByVideo(List<TrainingVideo> videos, int foldCount, SceneColors colors) {
        List<List<HeldOutPart>> folds = new ArrayList<>();
        List<TrainingVideo> remaining = new ArrayList<>(videos);
        for (int fold = 0; fold < foldCount; fold++) {
            Set<Video> selected = fold + 1 < foldCount
                    ? SceneGroupSplitter.selectValidationVideos(remaining, 1.0 / (foldCount - fold), colors)
                    : remaining.stream().map(TrainingVideo::video).collect(Collectors.toSet());
            folds.add(remaining.stream()
                    .filter(video -> selected.contains(video.video()))
                    .map(video -> new HeldOutPart(
                            video, new FrameInterval(0, video.video().frameCount() - 1)))
                    .toList());
            remaining.removeIf(video -> selected.contains(video.video()));
        }
        return folds;
    }

    /** The parts of all videos are assigned to the folds in turn. */
    private static List<List<HeldOutPart>> splitByTime(List<TrainingVideo> videos, int foldCount) {
        List<HeldOutPart> parts = videos.stream()
                .flatMap(video -> splitVideo(video, foldCount).stream().map(frames -> new HeldOutPart(video, frames)))
                .toList();
        return IntStream.range(0, foldCount)
                .mapToObj(fold -> IntStream.range(0, parts.size())
                        .filter(index -> index % foldCount == fold)
                        .mapToObj(parts::get)
                        .toList())
                .toList();
    }

    /** Up to {@code maxCount} intervals with equally many instances, which meet halfway between two instances. */
    private static List<FrameInterval> splitVideo(TrainingVideo video, int maxCount) {
        List<FrameInterval> instances = FrameInterval.mergeOverlapping(
                video.annotations().stream().map(WeakAnnotation::getKnownFrames).toList());
        int partCount = Math.clamp(instances.size(), 1, maxCount);
        List<FrameInterval> parts = new ArrayList<>();
        int first = 0;
        for (int part = 1; part < partCount; part++) {
            int index = instances.size() * part / partCount;
            parts.add(new FrameInterval(
                    first,
                    (instances.get(index - 1).last() + instances.get(index).first()) / 2));
            first = parts.getLast().last() + 1;
        }
        parts.add(new FrameInterval(first, video.video().frameCount() - 1));
        return parts;
    }

    private static List<TrainingVideo> removeParts(List<TrainingVideo> videos, List<HeldOutPart> parts) {
        Map<Video, HeldOutPart> partsByVideo =
                parts.stream().collect(Collectors.toMap(part -> part.video.video(), part -> part));
        return videos.stream()
                .flatMap(video -> {
                    HeldOutPart part = partsByVideo.get(video.video());
                    return part == null
                            ? Stream.of(video)
                            : part.isWholeVideo() ? Stream.empty() : Stream.of(video.holdOut(part.frames));
                })
                .toList();
    }
}
