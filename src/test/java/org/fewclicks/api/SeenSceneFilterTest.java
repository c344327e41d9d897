package org.fewclicks.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.PointInstance;
import org.fewclicks.detection.TrainingVideo;
import org.fewclicks.detection.WeakAnnotation;
import org.fewclicks.experiment.ExperimentFixture;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;
import org.fewclicks.video.Frame;
import org.fewclicks.video.Video;
import org.fewclicks.video.VideoWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SeenSceneFilterTest {
    private static final Size SIZE = new Size(64, 48);
    private static final int SHOT_LENGTH = 20;

    @TempDir
    private Path directory;

    @Test
    void aShotOfATrainingSceneIsNotScored() {
        CrossValidation.HeldOutDetections result = filterScenes(List.of(0, 1), List.of(1, 2));

        assertThat(result.part().listAnnotations())
                .extracting(annotation -> annotation.getKnownFrames().first())
                .containsExactly(30);
        assertThat(result.part().video().background().presumedFrames()).containsExactly(new FrameInterval(20, 39));
        assertThat(result.detections()).isEmpty();
    }

    @Test
    void allShotsAreScoredIfNoSceneIsNew() {
        CrossValidation.HeldOutDetections result = filterScenes(List.of(0, 1), List.of(1, 0));

        assertThat(result.part().listAnnotations()).hasSize(2);
        assertThat(result.detections()).hasSize(1);
    }

    private CrossValidation.HeldOutDetections filterScenes(List<Integer> trainingScenes, List<Integer> heldOutScenes) {
        TrainingVideo training = writeVideo("training", trainingScenes);
        FoldSplitter.HeldOutPart part = new FoldSplitter.HeldOutPart(
                writeVideo("test", heldOutScenes), new FrameInterval(0, 2 * SHOT_LENGTH - 1));
        Detection detection = Detection.of("test", "wave", "0", Tube.still(0, SHOT_LENGTH - 1, SIZE.toBox()), 1);
        return new SeenSceneFilter(
                        List.of(training, part.video()),
                        SceneGroupSplitterTest.createSceneColors(),
                        ExperimentFixture.CACHE)
                .removeSeenScenes(
                        new FoldSplitter.Fold(List.of(training), List.of(part)),
                        List.of(new CrossValidation.HeldOutDetections(part, List.of(detection))))
                .getFirst();
    }

    /** A scene is the color channel that is lit, and each shot has one click. */
    private TrainingVideo writeVideo(String name, List<Integer> scenes) {
        Path file = directory.resolve(name + ".mp4");
        VideoWriter.write(
                file,
                SIZE,
                25,
                sink -> IntStream.range(0, SHOT_LENGTH * scenes.size()).forEach(frame -> {
                    byte[] bgr = new byte[3 * SIZE.area()];
                    for (int i = scenes.get(frame / SHOT_LENGTH); i < bgr.length; i += 3) {
                        bgr[i] = (byte) 208;
                    }
                    sink.accept(new Frame(SIZE, bgr));
                }));
        return new TrainingVideo(
                Video.open(name, file, ExperimentFixture.CACHE),
                IntStream.range(0, scenes.size())
                        .mapToObj(shot -> WeakAnnotation.of(new PointInstance(
                                name, "wave", "0", List.of(new FramePoint(SHOT_LENGTH * shot + 10, new Point(1, 1))))))
                        .toList());
    }
}
