package org.fewclicks.detection;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.fewclicks.base.Parallel;
import org.fewclicks.geometry.IntervalIndex;

/** Trains the stages that follow tracking: each class's extents and box correction, and the classifier. */
record TrackClassifierTrainer(TrackFeatures features, int seed) {
    /** @param profiles one for each class of {@code classifier} */
    record Result(ActionClassifier classifier, List<ClassProfile> profiles) {}

    private record TrackedVideo(
            TrainingVideo video, List<ActorTrack> tracks, List<ClassProfileTrainer.MatchedInstance> instances) {}

    /** Empty if no annotation lies on a track. */
    Optional<Result> tryTrain(List<TrainingVideo> videos) {
        List<TrackedVideo> trackedVideos = Parallel.map("Tracking actors", videos, this::matchAnnotations);
        ClassProfileTrainer.Result profiles = new ClassProfileTrainer(features)
                .train(trackedVideos.stream()
                        .flatMap(tracked -> tracked.instances.stream())
                        .toList());
        List<LabelAssigner.LabeledWindow> windows = trackedVideos.stream()
                .flatMap(tracked -> labelWindows(tracked, profiles).stream())
                .toList();
        List<String> labels = windows.stream()
                .flatMap(window -> window.label().stream())
                .distinct()
                .sorted()
                .toList();
        if (labels.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new Result(
                new ActionClassifierTrainer(features, seed).train(labels, windows),
                labels.stream()
                        .map(label -> Objects.requireNonNull(profiles.profiles().get(label)))
                        .toList()));
    }

    private TrackedVideo matchAnnotations(TrainingVideo video) {
        List<ActorTrack> tracks = features.getTracks(video.video());
        IntervalIndex<ActorTrack> index = IntervalIndex.of(tracks, ActorTrack::getFrames);
        return new TrackedVideo(
                video,
                tracks,
                video.annotations().stream()
                        .flatMap(
                                annotation -> AnnotationMatcher.selectMatchingTracks(
                                                annotation, index.findOverlapping(annotation.getKnownFrames()))
                                        .stream()
                                        .map(track -> new ClassProfileTrainer.MatchedInstance(annotation, track)))
                        .toList());
    }

    private static List<LabelAssigner.LabeledWindow> labelWindows(
            TrackedVideo tracked, ClassProfileTrainer.Result profiles) {
        List<LabelAssigner.LabeledExtent> extents = tracked.instances.stream()
                .map(instance -> new LabelAssigner.LabeledExtent(
                        instance.annotation().label(),
                        instance.track(),
                        Objects.requireNonNull(profiles.extents().get(instance)),
                        instance.annotation().getKnownFrames()))
                .toList();
        return new LabelAssigner(tracked.video, extents).assignLabels(tracked.tracks);
    }
}
