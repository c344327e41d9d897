package org.fewclicks.video;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.fewclicks.geometry.Size;

/** Test frames with four uniform quadrants, whose colors encode the frame index and the orientation. */
public final class TestPatterns {
    static final int RED = 0xFF0000;
    static final int GREEN = 0x00FF00;
    static final int BLUE = 0x0000FF;

    /** The maximum compression error per channel. Confusing BT.709 with BT.601 causes three times as much. */
    private static final int TOLERANCE = 8;

    private TestPatterns() {}

    /** Writes a video of up to 13 frames. */
    public static Path write(Path file, Size size, int frameCount) {
        VideoWriter.write(file, size, 30, sink -> {
            for (int frameIndex = 0; frameIndex < frameCount; frameIndex++) {
                sink.accept(createFrame(size, frameIndex));
            }
        });
        return file;
    }

    /** Copies one of the files that {@code make.sh} wrote. */
    public static Path copyResource(String name, Path directory) throws IOException {
        try (InputStream in = Objects.requireNonNull(TestPatterns.class.getResourceAsStream(name), name)) {
            return Files.write(directory.resolve(name), in.readAllBytes());
        }
    }

    /** In row-major order. */
    static int[] getQuadrantColors(int frameIndex) {
        return new int[] {RED, GREEN, BLUE, 0x010101 * 20 * frameIndex};
    }

    static int getColor(Size size, int frameIndex, int x, int y) {
        return getQuadrantColors(frameIndex)[2 * (2 * y / size.height()) + 2 * x / size.width()];
    }

    static Frame createFrame(Size size, int frameIndex) {
        byte[] bgr = new byte[3 * size.area()];
        for (int i = 0; i < bgr.length; i++) {
            bgr[i] = (byte) (getColor(size, frameIndex, i / 3 % size.width(), i / 3 / size.width()) >> (8 * (i % 3)));
        }
        return new Frame(size, bgr);
    }

    static List<Frame> readFrames(Video video, Size size) {
        List<Frame> frames = new ArrayList<>();
        video.read(size, (frame, frameIndex) -> {
            assertThat(frameIndex).isEqualTo(frames.size());
            assertThat(frame.size()).isEqualTo(size);
            frames.add(frame);
        });
        return frames;
    }

    static void assertPatterns(Video video, Size size, int frameCount) {
        assertThat(video.size()).isEqualTo(size);
        assertThat(video.frameCount()).isEqualTo(frameCount);
        List<Frame> frames = readFrames(video, size);
        assertThat(frames).hasSize(frameCount);
        for (int frameIndex = 0; frameIndex < frameCount; frameIndex++) {
            assertQuadrants(frames.get(frameIndex), getQuadrantColors(frameIndex));
        }
    }

    static void assertQuadrants(Frame frame, int... colors) {
        Size size = frame.size();
        for (int quadrant = 0; quadrant < 4; quadrant++) {
            int x = size.width() * (1 + 2 * (quadrant % 2)) / 4;
            int y = size.height() * (1 + 2 * (quadrant / 2)) / 4;
            for (int channel = 0; channel < 3; channel++) {
                assertThat(frame.bgr()[3 * (y * size.width() + x) + channel] & 255)
                        .as("quadrant %d, channel %d", quadrant, channel)
                        .isCloseTo((colors[quadrant] >> (8 * channel)) & 255, within(TOLERANCE));
            }
        }
    }
}
