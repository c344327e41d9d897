package org.fewclicks.study.external;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.MaskInstance;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.Parallel;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.dataset.MaskFiles;
import org.fewclicks.evaluation.MaskEvaluation;
import org.fewclicks.evaluation.Measure;
import org.fewclicks.study.activelabeling.SegmentationScores;
import org.fewclicks.study.activelabeling.SparseLabelingStudy;
import org.fewclicks.video.Video;

/** One directory of predicted masks, with the truth of the test videos. */
record MaskPredictions(MaskEvaluation hitRates, SegmentationScores segmentationScores) {
    private record VideoMasks(List<MaskInstance> truth, List<MaskInstance> predicted) {}

    static MaskPredictions read(Path root, Dataset dataset) {
        List<VideoMasks> videos =
                Parallel.map("Reading masks", dataset.test(), sample -> readVideo(root, dataset, sample.video()));
        List<MaskInstance> truth =
                videos.stream().flatMap(video -> video.truth.stream()).toList();
        List<MaskInstance> predicted =
                videos.stream().flatMap(video -> video.predicted.stream()).toList();
        return new MaskPredictions(
                new MaskEvaluation(
                        dataset.test().stream()
                                .map(sample -> sample.video().name())
                                .toList(),
                        truth,
                        predicted),
                new SegmentationScores(
                        dataset,
                        truth.stream()
                                .flatMap(object -> SegmentationScores.trimToFirstMask(object).stream())
                                .toList(),
                        predicted,
                        dataset.train().stream()
                                .flatMap(sample -> sample.boxes().stream())
                                .map(Instance::label)
                                .collect(Collectors.toSet())));
    }

    Measure measure(String metric) {
        return SegmentationScores.METRICS.contains(metric)
                ? segmentationScores.measure(metric)
                : hitRates.measure(SparseLabelingStudy.parseMaskMetric(metric));
    }

    private static VideoMasks readVideo(Path root, Dataset dataset, Video video) {
        Path directory = root.resolve(video.name());
        if (!Files.isDirectory(directory)) {
            throw new BadInputException(
                    directory,
                    "no such directory; each test video of " + dataset.title()
                            + " needs one, which is empty if nothing was found");
        }
        List<MaskInstance> truth = MaskFiles.numberObjects(dataset.readMasks(video));
        return new VideoMasks(truth, MaskFiles.readPredictions(directory, truth, MaskFiles.listFrameNames(video)));
    }
}
