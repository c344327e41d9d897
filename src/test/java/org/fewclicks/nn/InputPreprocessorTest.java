package org.fewclicks.nn;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.fewclicks.cache.Cache;
import org.fewclicks.geometry.Mask;
import org.fewclicks.geometry.Size;
import org.fewclicks.video.Frame;
import org.fewclicks.video.Video;
import org.fewclicks.video.VideoWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A red, textured square moves two pixels a frame to the right, over a grey texture that the camera pans across. */
class InputPreprocessorTest {
    static final Size SIZE = new Size(128, 96);
    private static final Size INPUT_SIZE = new Size(64, 48);
    static final int FRAME_COUNT = 12;
    private static final int[] TEXTURE =
            new SplittableRandom(1).ints(64 * 64, 30, 130).toArray();

    @Test
    void cameraMotionIsRemovedFromTheFlowChannels(@TempDir Path directory) {
        byte[] pixels = InputPreprocessor.preprocessVideo(writeVideo(directory), INPUT_SIZE)
                .frames()
                .get(5);

        assertThat(pixels[(24 * 64 + 25) * InputPreprocessor.CHANNEL_COUNT + InputPreprocessor.FLOW_X_CHANNEL])
                .isGreaterThan((byte) 70);
        assertThat(Math.abs(pixels[(6 * 64 + 52) * InputPreprocessor.CHANNEL_COUNT + InputPreprocessor.FLOW_X_CHANNEL]))
                .isLessThan(30);
    }

    @Test
    void theFirstMaskIsPropagatedWithItsObject(@TempDir Path directory) {
        VosObject object = new VosObject(
                writeVideo(directory), IntStream.range(2, FRAME_COUNT).boxed().toList(), createSquareMask(2));

        List<Heatmap> propagated = VosObject.extractPropagatedMasks(
                VosObject.createInputs(List.of(object), SIZE, Optional.empty(), new Cache(directory))
                        .get(0));

        assertThat(propagated).hasSize(FRAME_COUNT - 2);
        assertThat(createSquareMask(2).iou(createSquareMask(11))).isLessThan(0.4);
        assertThat(propagated.get(9).toMask(0.5, SIZE).iou(createSquareMask(11)))
                .isGreaterThan(0.7);
    }

    static Mask createSquareMask(int frame) {
        BitSet pixels = new BitSet();
        for (int y = 28; y < 68; y++) {
            pixels.set(y * 128 + 20 + 2 * frame, y * 128 + 60 + 2 * frame);
        }
        return new Mask(SIZE, pixels);
    }

    static Video writeVideo(Path directory) {
        Path file = directory.resolve("square.mp4");
        VideoWriter.write(
                file,
                SIZE,
                25,
                sink -> IntStream.range(0, FRAME_COUNT).forEach(frame -> sink.accept(renderFrame(frame))));
        return Video.open("square", file, new Cache(directory));
    }

    private static Frame renderFrame(int frame) {
        Mask square = createSquareMask(frame);
        byte[] bgr = new byte[3 * SIZE.area()];
        for (int y = 0, offset = 0; y < SIZE.height(); y++) {
            for (int x = 0; x < SIZE.width(); x++) {
                boolean inside = square.contains(x, y);
                int gray = TEXTURE[y / 4 * 64 + (inside ? x - 2 * frame : x + frame) / 4];
                bgr[offset++] = (byte) gray;
                bgr[offset++] = (byte) gray;
                bgr[offset++] = (byte) (inside ? gray + 120 : gray);
            }
        }
        return new Frame(SIZE, bgr);
    }
}
