package org.fewclicks.api.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.Instance;
import org.fewclicks.cache.Cache;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;
import org.fewclicks.video.Frame;
import org.fewclicks.video.SeekableVideo;
import org.fewclicks.video.VideoWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BoxPreviewerTest {
    private static final Size SIZE = new Size(640, 480);

    @TempDir
    Path directory;

    @Test
    void aClickGivesBoxesThatFollowTheActor() {
        AnnotatedTrack click = AnnotatedTrack.of("a", "wave", "0")
                .withPoints(List.of(new FramePoint(20, getActorBox(20).center())));

        List<FrameBox> boxes = previewBoxes(click, 20, 6);

        assertThat(boxes)
                .extracting(FrameBox::frame)
                .containsExactlyElementsOf(IntStream.rangeClosed(14, 26).boxed().toList());
        assertThat(boxes)
                .allSatisfy(box ->
                        assertThat(box.box().iou(getActorBox(box.frame()))).isGreaterThan(0.5));
    }

    @Test
    void aDrawnBoxIsPropagatedWithinItsExtent() {
        AnnotatedTrack drawn = AnnotatedTrack.fromSparseBoxes(
                        new Instance("a", "wave", "0", Tube.still(20, 20, getActorBox(20))))
                .withExtent(List.of(new FrameInterval(18, 29)));

        List<FrameBox> boxes = previewBoxes(drawn, 25, 20);

        assertThat(boxes)
                .extracting(FrameBox::frame)
                .containsExactlyElementsOf(IntStream.rangeClosed(18, 29).boxed().toList());
        assertThat(boxes)
                .allSatisfy(box ->
                        assertThat(box.box().iou(getActorBox(box.frame()))).isGreaterThan(0.8));
    }

    private static Box getActorBox(int frame) {
        return new Box(100 + 6 * frame, 120, 220 + 6 * frame, 340);
    }

    /** The video shows a red textured rectangle that moves over a blue textured background. */
    private List<FrameBox> previewBoxes(AnnotatedTrack track, int previewedFrame, int radius) {
        Path file = directory.resolve("a.mp4");
        VideoWriter.write(
                file,
                SIZE,
                25,
                sink -> IntStream.range(0, 30).forEach(frame -> {
                    byte[] bgr = new byte[3 * SIZE.area()];
                    for (int i = 0; i < SIZE.area(); i++) {
                        int y = i / SIZE.width();
                        Point pixel = new Point(i % SIZE.width(), y);
                        boolean isActor = getActorBox(frame).contains(pixel);
                        double x = pixel.x() - (isActor ? getActorBox(frame).x1() : 0);
                        bgr[3 * i + 1] = (byte) (128 + 50 * Math.sin(x / 9) + 50 * Math.sin(pixel.y() / 11));
                        bgr[3 * i + (isActor ? 2 : 0)] = (byte) 200;
                    }
                    sink.accept(new Frame(SIZE, bgr));
                }));
        SeekableVideo video = SeekableVideo.open(file, new Cache(directory));
        try (SeekableVideo.FrameReader reader = video.openReader()) {
            return new BoxPreviewer(video, reader, Optional.empty()).propagate(track, previewedFrame, radius);
        }
    }
}
