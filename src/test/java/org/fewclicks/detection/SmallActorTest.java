package org.fewclicks.detection;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.chunk.ChunkFixtures;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;
import org.fewclicks.nn.pretrained.FakeBackbone;
import org.fewclicks.video.Frame;
import org.fewclicks.video.SyntheticMotionVideo;
import org.fewclicks.video.Video;
import org.fewclicks.video.VideoWriter;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An actor that is smaller than one of the backbone's patches, in a frame of 640 by 480 pixels. */
class SmallActorTest {
    private static final int FRAME_COUNT = 30;
    private static final SyntheticMotionVideo SCENE = new SyntheticMotionVideo(
            new Size(640, 480), SyntheticMotionVideo.STILL, new Box(400, 300, 432, 332), new Point(1, 0));
    private static final Tube TRUTH = Tube.generate(0, FRAME_COUNT - 1, SCENE::getActorBox);

    @Test
    @Tag("slow")
    void itIsFoundAtAZoomThatTheModelFileKeeps(@TempDir Path directory) {
        Video video = writeVideo(directory);
        List<TrainingVideo> videos =
                List.of(new TrainingVideo(video, List.of(WeakAnnotation.of("slide", TRUTH, true))));
        ActionDetector trained = ChunkFixtures.createBackboneTrainer(ChunkFixtures.SETTINGS.withNetworkSteps(100), 1)
                .train(videos, Optional.empty());
        ModelFile.write(directory.resolve("model"), trained, new ModelProvenance("", 1, 1, 1, ""));

        ActionDetector detector = ModelFile.read(directory.resolve("model"), FakeBackbone::new);

        assertThat(detector.getSettings().zoom()).isEqualTo(2);
        assertThat(detector.detect(
                                video,
                                new ActionDetector.InferenceContext(Optional.empty(), 0, ChunkFixtures.CACHE, true))
                        .getFirst()
                        .instance()
                        .tube()
                        .iou(TRUTH))
                .isGreaterThan(0.5);
    }

    @ParameterizedTest
    @CsvSource({"1080, 200, 1", "1080, 70, 2", "1080, 10, 4", "720, 10, 3", "240, 10, 1"})
    void theZoomFollowsTheActorsSizeUpToTheSourcesResolution(int height, int side, int expectedZoom) {
        Video video = new Video("clip", Path.of("none"), new Size(2 * height, height), 1, CacheKey.of());
        WeakAnnotation box = WeakAnnotation.of("slide", Tube.still(0, 0, new Box(0, 0, side, side)), false);

        assertThat(new ZoomSelector(Optional.empty(), Optional.empty(), ChunkFixtures.CACHE)
                        .selectZoom(List.of(new TrainingVideo(video, List.of(box)))))
                .isEqualTo(expectedZoom);
    }

    /** The actor is tinted red, since the backbone without weights sees only color. */
    private static Video writeVideo(Path directory) {
        Path file = directory.resolve("small.mp4");
        VideoWriter.write(
                file,
                SCENE.size(),
                25,
                sink -> IntStream.range(0, FRAME_COUNT).forEach(frame -> {
                    byte[] gray = SCENE.renderGray(frame).pixels();
                    byte[] bgr = new byte[3 * gray.length];
                    for (int i = 0; i < gray.length; i++) {
                        int row = i / SCENE.size().width();
                        Arrays.fill(bgr, 3 * i, 3 * i + 3, gray[i]);
                        bgr[3 * i + 2] = TRUTH.box(frame)
                                        .contains(new Point(i % SCENE.size().width(), row))
                                ? (byte) 255
                                : gray[i];
                    }
                    sink.accept(new Frame(SCENE.size(), bgr));
                }));
        return Video.open("small", file, ChunkFixtures.CACHE);
    }
}
