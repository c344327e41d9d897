package org.fewclicks.api;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.fewclicks.base.Parallel;
import org.fewclicks.dataset.StratifiedGroupSplitter;
import org.fewclicks.detection.TrainingVideo;
import org.fewclicks.kernel.BFloat16Vector;
import org.fewclicks.video.Video;

/**
 * Splits off validation videos so that videos of one scene stay together; otherwise a model would recognize them by
 * their background. File names need not identify the scene, so scenes are clustered by color histogram.
 */
final class SceneGroupSplitter {
    /**
     * A scene's size is limited to this multiple of the validation size, so that a fixed camera's videos can be split.
     */
    private static final double MAX_SCENE_SIZE_FACTOR = 1.5;

    private record VideoHistogram(TrainingVideo trainingVideo, BFloat16Vector colors) {}

    private SceneGroupSplitter() {}

    /** Approximately {@code fraction} of the videos of each class. */
    static Set<Video> selectValidationVideos(List<TrainingVideo> trainingVideos, double fraction, SceneColors colors) {
        Map<Video, String> sceneByVideo = new HashMap<>();
        Parallel.map(
                        "Comparing scenes",
                        trainingVideos,
                        trainingVideo -> new VideoHistogram(
                                trainingVideo,
                                colors.getHistograms(trainingVideo.video(), List.of(0))
                                        .getFirst()))
                .stream()
                .collect(Collectors.groupingBy(histogram -> histogram.trainingVideo.getLabels()))
                .values()
                .forEach(histograms -> groupByScene(
                        histograms, (int) (MAX_SCENE_SIZE_FACTOR * fraction * histograms.size()), sceneByVideo));
        Function<Video, String> scene = video -> Objects.requireNonNull(sceneByVideo.get(video));
        Set<String> validationScenes = StratifiedGroupSplitter.selectValidationSources(
                trainingVideos,
                trainingVideo -> scene.apply(trainingVideo.video()),
                TrainingVideo::getLabels,
                fraction);
        return sceneByVideo.keySet().stream()
                .filter(video -> validationScenes.contains(scene.apply(video)))
                .collect(Collectors.toSet());
    }

    /** Single-linkage clustering. Each scene is named after its first video. */
    private static void groupByScene(
            List<VideoHistogram> histograms, int maxSceneSize, Map<Video, String> sceneByVideo) {
        Deque<VideoHistogram> unassigned = new ArrayDeque<>(histograms);
        while (!unassigned.isEmpty()) {
            List<VideoHistogram> scene = new ArrayList<>(List.of(unassigned.pop()));
            for (int i = 0; i < scene.size(); i++) {
                BFloat16Vector colors = scene.get(i).colors;
                unassigned.removeIf(other -> scene.size() < maxSceneSize
                        && SceneColors.isSameScene(colors, other.colors)
                        && scene.add(other));
            }
            scene.forEach(histogram -> sceneByVideo.put(
                    histogram.trainingVideo.video(),
                    scene.get(0).trainingVideo.video().name()));
        }
    }
}
