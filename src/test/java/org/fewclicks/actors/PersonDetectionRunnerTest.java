package org.fewclicks.actors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.fewclicks.annotation.PersonBox;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Size;
import org.fewclicks.nn.PersonDetector;
import org.fewclicks.nn.ScoredBox;
import org.fewclicks.video.Frame;
import org.fewclicks.video.Video;
import org.fewclicks.video.VideoWriter;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PersonDetectionRunnerTest {
    private static final Size SIZE = new Size(96, 32);
    private static final int FRAME_COUNT = 70;

    private final Set<Integer> processedIndices = ConcurrentHashMap.newKeySet();
    private int failingIndex = -1;
    private Video video;

    @TempDir
    private Path directory;

    /** Frame {@code i} has {@code i} white columns, at 50 frames a second. */
    @BeforeEach
    void writeVideo() {
        Path file = directory.resolve("a.mp4");
        VideoWriter.write(file, SIZE, 50, sink -> {
            for (int frameIndex = 0; frameIndex < FRAME_COUNT; frameIndex++) {
                byte[] bgr = new byte[3 * SIZE.area()];
                for (int i = 0; i < bgr.length; i++) {
                    bgr[i] = (byte) (i / 3 % SIZE.width() < frameIndex ? 255 : 0);
                }
                sink.accept(new Frame(SIZE, bgr));
            }
        });
        video = Video.open("a", file, new Cache(directory));
    }

    @Test
    void linearMotionIsRecoveredFromFramesSampledInSeconds() {
        assertLinearMotion(detectPersons(0.3));

        assertThat(processedIndices).containsExactlyInAnyOrder(0, 15, 30, 45, 60, 69);
    }

    @Test
    void anInterruptedRunResumesAfterItsLastCompleteBatch() {
        failingIndex = 66;
        assertThatIllegalStateException().isThrownBy(() -> detectPersons(0));
        failingIndex = -1;
        processedIndices.clear();

        assertLinearMotion(detectPersons(0));

        assertThat(processedIndices).containsExactlyInAnyOrder(64, 65, 66, 67, 68, 69);
    }

    @Test
    void boxesAreMatchedByPositionAndNotByRank() {
        BoxInterpolator interpolator = new BoxInterpolator(
                List.of(createPerson(0, 1), createPerson(100, 0.5)),
                List.of(createPerson(108, 0.75), createPerson(20, 0.5)));

        assertThat(interpolator.interpolateBoxes(0.25))
                .containsExactly(createPerson(5, 0.875), createPerson(102, 0.5625));
    }

    @Test
    void aWeakDuplicateDoesNotTakeTheMatchOfAConfidentBox() {
        BoxInterpolator interpolator =
                new BoxInterpolator(List.of(createPerson(0, 1)), List.of(createPerson(8, 1), createPerson(0, 0.1)));

        assertThat(interpolator.interpolateBoxes(0.5)).containsExactly(createPerson(4, 1));
    }

    @Test
    void unmatchedBoxesAreRepeatedOnTheNearerHalfOfTheInterval() {
        BoxInterpolator interpolator =
                new BoxInterpolator(List.of(createPerson(0, 1)), List.of(createPerson(100, 0.5)));

        assertThat(interpolator.interpolateBoxes(0.4)).containsExactly(createPerson(0, 1));
        assertThat(interpolator.interpolateBoxes(0.6)).containsExactly(createPerson(100, 0.5));
    }

    private static void assertLinearMotion(List<PersonBox> persons) {
        assertThat(persons)
                .isEqualTo(IntStream.range(0, FRAME_COUNT)
                        .mapToObj(frameIndex -> new PersonBox(
                                "a", frameIndex, createPerson(frameIndex, 1).box(), 1))
                        .toList());
    }

    private static ScoredBox createPerson(double x, double score) {
        return new ScoredBox(new Box(x, 0, x + 20, 30), score);
    }

    private List<PersonBox> detectPersons(double intervalSeconds) {
        return new PersonDetectionRunner(new ColumnCountDetector(), intervalSeconds, new Cache(directory))
                .detectPersons(video);
    }

    /** Detects one person, whose left edge is the number of white columns. */
    private final class ColumnCountDetector implements PersonDetector {
        @Override
        public CacheKey getCacheKey() {
            return CacheKey.of("columns");
        }

        @Override
        public Size computeInputSize(Size videoSize) {
            return videoSize;
        }

        @Override
        public List<ScoredBox> detectPersons(Frame frame) {
            int frameIndex = (int) IntStream.range(0, SIZE.width())
                    .filter(x -> Byte.toUnsignedInt(frame.bgr()[3 * x]) > 127)
                    .count();
            if (frameIndex == failingIndex) {
                throw new IllegalStateException("simulated failure");
            }
            processedIndices.add(frameIndex);
            return List.of(createPerson(frameIndex, 1));
        }
    }
}
