package org.fewclicks.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.fewclicks.detection.ChunkStore;
import org.fewclicks.detection.TrainingVideo;
import org.fewclicks.detection.WeakAnnotation;
import org.fewclicks.experiment.ExperimentFixture;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Size;
import org.fewclicks.video.Frame;
import org.fewclicks.video.Video;
import org.fewclicks.video.VideoWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SceneGroupSplitterTest {
    private static final Size SIZE = new Size(64, 48);

    @TempDir
    private Path directory;

    @Test
    void videosOfOneSceneAreHeldOutTogether() {
        Set<Video> validationVideos =
                SceneGroupSplitter.selectValidationVideos(createTrainingVideos(5), 0.2, createSceneColors());

        assertThat(validationVideos).hasSize(3);
        assertThat(validationVideos.stream()
                        .map(video -> Integer.parseInt(video.name()) % 5)
                        .distinct())
                .hasSize(1);
    }

    @Test
    void aSingleSceneIsSplit() {
        assertThat(SceneGroupSplitter.selectValidationVideos(createTrainingVideos(1), 0.2, createSceneColors()))
                .hasSizeBetween(3, 4);
    }

    static SceneColors createSceneColors() {
        return new SceneColors(new ChunkStore(TrainOptions.DEFAULT.settings(), ExperimentFixture.CACHE));
    }

    /** Fifteen uniform videos that cycle through {@code sceneCount} shades of gray. */
    private List<TrainingVideo> createTrainingVideos(int sceneCount) {
        WeakAnnotation annotation = new WeakAnnotation(
                "wave", List.of(new FramePoint(0, new Point(9, 9))), Optional.empty(), Optional.empty());
        List<TrainingVideo> trainingVideos = new ArrayList<>();
        for (int i = 0; i < 15; i++) {
            byte[] bgr = new byte[3 * SIZE.area()];
            Arrays.fill(bgr, (byte) (48 + 32 * (i % sceneCount)));
            Path file = directory.resolve(i + ".mp4");
            VideoWriter.write(file, SIZE, 25, sink -> sink.accept(new Frame(SIZE, bgr)));
            trainingVideos.add(new TrainingVideo(
                    Video.open(Integer.toString(i), file, ExperimentFixture.CACHE), List.of(annotation)));
        }
        return trainingVideos;
    }
}
