package org.fewclicks.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.annotation.format.CsvFiles;
import org.fewclicks.annotation.format.GroundTruthReader;
import org.fewclicks.annotation.format.LabelFiles;
import org.fewclicks.evaluation.Evaluation;
import org.fewclicks.evaluation.Metric;
import org.fewclicks.evaluation.Protocol;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The detections of Peng and Schmid (ECCV 2016) and Gkioxari and Malik (CVPR 2015), and MMAction2's AVA fixture. */
@Tag("real")
class PublishedScoresTest {
    private final Path data = Path.of(System.getProperty("fewclicks.data"));
    private final Path truth = data.resolve("evaluation/ucf-sports-truth.csv");
    private final Path peng = data.resolve("evaluation/ucf-sports-peng.csv");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "evaluation/ucf-sports-truth.csv",
                "formats/act/ucf-sports-GT-protocol2.pkl",
                "formats/act/ucf-sports-GT-protocol4.pkl"
            })
    void videoMapByVocAndByTrapezoid(String file) {
        assertThat(EvaluationResult.run(
                                data.resolve(file),
                                peng,
                                formatMetricOption("video-map", "0.2 0.5 0.6 0.7 0.75 0.5:0.95"))
                        .parseValues())
                .containsExactly("0.9512", "0.9512", "0.9034", "0.7370", "0.4450", "0.5063");
        assertThat(EvaluationResult.run(
                                data.resolve(file),
                                peng,
                                "--protocol=act",
                                formatMetricOption("video-map", "0.5 0.6 0.7 0.75"))
                        .parseValues())
                .containsExactly("0.9482", "0.8854", "0.7167", "0.4167");
    }

    @Test
    void linkingTheBoxesOfPengAndSchmidKeepsFrameMap(@TempDir Path directory) throws IOException {
        List<String> lines = Files.readAllLines(peng);
        Path unlinked = Files.write(
                directory.resolve("unlinked.csv"),
                IntStream.range(0, lines.size())
                        .mapToObj(i ->
                                i == 0 ? lines.get(i) : lines.get(i).replaceFirst("^((?:[^,]*,){3})[^,]*", "$1box" + i))
                        .toList());
        String metrics = "--metric=video-map@0.2,video-map@0.5,frame-map@0.5";
        assertThat(EvaluationResult.run(truth, unlinked, metrics).parseValues())
                .containsExactly("0.8745", "0.7970", "0.8554");
        assertThat(EvaluationResult.run(truth, peng, metrics).parseValues()).endsWith("0.8554");
    }

    @Test
    void pengAndSchmidReadTheTruthWithInclusiveCorners() {
        assertThat(EvaluationResult.run(
                                truth,
                                peng,
                                "--inclusive=truth",
                                formatMetricOption("video-map", "0.2 0.5 0.6 0.7 0.75"))
                        .parseValues())
                .containsExactly("0.9512", "0.9512", "0.9034", "0.7370", "0.4733");
    }

    @Test
    void auc() {
        Path gkioxari = data.resolve("evaluation/ucf-sports-gkioxari.csv");
        String metrics = formatMetricOption("auc", "0.1 0.2 0.3 0.4 0.5 0.6");
        assertThat(EvaluationResult.run(truth, gkioxari, metrics, "--csv", "--top=3")
                        .parseValues())
                .containsExactly("0.561791", "0.558538", "0.558538", "0.518682", "0.491056", "0.411489");
        assertThat(EvaluationResult.run(truth, gkioxari, metrics, "--csv").parseValues())
                .containsExactly("0.532330", "0.532330", "0.532330", "0.511986", "0.483925", "0.404602");
    }

    @Test
    void avaFrameMap() {
        Path labels = data.resolve("evaluation/ava/eval_gt.csv");
        Path detections = data.resolve("evaluation/ava/eval_pred.csv");
        Path actions = data.resolve("evaluation/ava/eval_action_list.txt");
        assertThat(EvaluationResult.run(labels, detections, "--csv", "--actions", actions)
                        .parseValues())
                .containsExactly("0.093855");
        List<Instance> boxes =
                LabelFiles.read(labels, VideoMetadataProvider.UNKNOWN).getBoxes();
        List<String> videos = boxes.stream().map(Instance::video).distinct().toList();
        assertThat(new Evaluation(
                                videos,
                                boxes,
                                LabelFiles.read(detections, VideoMetadataProvider.UNKNOWN)
                                        .detections(),
                                Protocol.AVA,
                                1)
                        .measure(Metric.parse("frame-map@0.5"))
                        .value())
                .isCloseTo(0.09385522, within(5e-9));
    }

    @Test
    void ucf101IsScoredOnItsOfficialTestVideos(@TempDir Path directory) {
        Path annotations = data.resolve("ucf101-24/pyannot.pkl");
        Set<String> test =
                GroundTruthReader.readVideoList(data.resolve("ucf101-24/ucfTrainTestlist/testlist01.txt"), Set.of());
        Path perfect = directory.resolve("perfect.csv");
        CsvFiles.writeDetections(
                perfect,
                LabelFiles.read(annotations, VideoMetadataProvider.UNKNOWN).getBoxes().stream()
                        .filter(tube -> test.contains(tube.video()))
                        .map(tube -> Detection.of(tube.video(), tube.label(), tube.track(), tube.tube(), 1))
                        .toList());
        EvaluationResult result = EvaluationResult.run(annotations, perfect, "--metric=video-map@0.95");
        assertThat(result.parseValues()).containsExactly("1.0000");
        assertThat(result.err())
                .contains("scoring the 910 test videos of split 1")
                .doesNotContain("excluded");
    }

    private static String formatMetricOption(String name, String thresholds) {
        return "--metric=" + name + "@" + thresholds.replace(" ", "," + name + "@");
    }
}
