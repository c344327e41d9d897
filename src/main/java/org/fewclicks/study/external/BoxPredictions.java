package org.fewclicks.study.external;

import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.annotation.format.EvaluationFiles;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.NameLookup;
import org.fewclicks.base.Preset;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.evaluation.DetectionLinker;
import org.fewclicks.evaluation.Measure;
import org.fewclicks.evaluation.Metric;
import org.fewclicks.geometry.Size;
import org.fewclicks.study.pointsupervision.DetectionScores;
import org.fewclicks.study.pointsupervision.PointMetric;
import org.fewclicks.study.pointsupervision.PointSettings;
import org.fewclicks.video.Video;

/**
 * One file of detections, checked against the test videos.
 *
 * @param boxScores of the detections as they are
 * @param tubeScores of their tubes, which are linked as by {@code evaluate} if each detection has one box
 */
record BoxPredictions(DetectionScores boxScores, DetectionScores tubeScores) {
    /** A file whose coordinates all stay below this is in fractions of the frame. */
    private static final double MAX_FRACTION = 2;

    static BoxPredictions read(Path file, Dataset dataset) {
        Map<String, Video> testVideos = new LinkedHashMap<>();
        dataset.test().forEach(sample -> testVideos.put(sample.video().name(), sample.video()));
        List<Detection> detections = EvaluationFiles.readCsvDetections(file, createMetadataProvider(testVideos));
        detections.forEach(detection -> checkInstance(file, detection.instance(), dataset, testVideos));
        if (!detections.isEmpty()
                && detections.stream()
                        .map(detection -> detection.instance().tube().box(0))
                        .allMatch(box -> Math.max(box.x2(), box.y2()) < MAX_FRACTION)) {
            throw new BadInputException(
                    file, "all boxes end before pixel 2; give coordinates in pixels, not in fractions of the frame");
        }
        DetectionScores boxScores = createScores(dataset, detections);
        return new BoxPredictions(
                boxScores,
                DetectionLinker.needsLinking(dataset.listTestTruth(), detections)
                        ? createScores(dataset, DetectionLinker.linkDetections(detections))
                        : boxScores);
    }

    /** NaN for a metric that needs more than detections, such as one of proposals. */
    Measure measure(String metric) {
        boolean scoresBoxes = PointMetric.parse(metric) instanceof PointMetric.Standard(Metric standard)
                && (standard.kind() == Metric.Kind.FRAME_MAP || standard.kind().isHitRate());
        return (scoresBoxes ? boxScores : tubeScores).measure(metric, _ -> new Measure.Fixed(Double.NaN));
    }

    /** A file for another split, or with other names or frame numbers, would otherwise just score low. */
    private static void checkInstance(Path file, Instance instance, Dataset dataset, Map<String, Video> testVideos) {
        Video video = testVideos.get(instance.video());
        if (video == null) {
            boolean isTrainingVideo =
                    dataset.listVideos().stream().map(Video::name).anyMatch(instance.video()::equals);
            throw new BadInputException(
                    file,
                    isTrainingVideo
                            ? "'" + instance.video() + "' is a training video of " + dataset.title()
                                    + "; give the detections on the test videos of this split only"
                            : NameLookup.formatUnknownNameMessage("test video", instance.video(), testVideos.keySet()));
        }
        if (!dataset.classes().contains(instance.label())) {
            throw new BadInputException(
                    file, NameLookup.formatUnknownNameMessage("label", instance.label(), dataset.classes()));
        }
        if (instance.tube().last() >= video.frameCount()) {
            throw new BadInputException(
                    file,
                    "a box is on frame " + instance.tube().last() + ", but video '" + video.name()
                            + "' has frames 0 to " + (video.frameCount() - 1));
        }
    }

    private static DetectionScores createScores(Dataset dataset, List<Detection> detections) {
        Map<String, List<Detection>> byVideo = detections.stream()
                .collect(Collectors.groupingBy(detection -> detection.instance().video()));
        return new DetectionScores(
                dataset,
                dataset.test().stream()
                        .map(sample -> byVideo.getOrDefault(sample.video().name(), List.of()))
                        .toList(),
                PointSettings.of(Preset.DEFAULT).errorIou());
    }

    private static VideoMetadataProvider createMetadataProvider(Map<String, Video> videos) {
        return new VideoMetadataProvider() {
            @Override
            public Collection<String> getNames() {
                return videos.keySet();
            }

            @Override
            public Optional<Size> findSize(String video) {
                return Optional.ofNullable(videos.get(video)).map(Video::size);
            }

            @Override
            public Optional<Integer> findFrameCount(String video) {
                return Optional.ofNullable(videos.get(video)).map(Video::frameCount);
            }
        };
    }
}
