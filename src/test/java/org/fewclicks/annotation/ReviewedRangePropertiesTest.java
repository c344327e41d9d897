package org.fewclicks.annotation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.fewclicks.base.BadInputException;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Point;

/** Compares the indexed lookups of reviewed ranges with a loop over frames and ranges. */
class ReviewedRangePropertiesTest {
    private static final int FRAME_COUNT = 40;
    private static final List<String> LABELS = List.of("run", "sit");

    @Property(tries = 500, seed = "1")
    void aFrameIsReviewedIfEachLabelIsCovered(@ForAll long seed) {
        List<ReviewedRange> ranges = generateRanges(new Random(seed));
        BitSet expected = new BitSet();
        IntStream.range(0, FRAME_COUNT)
                .filter(frame -> LABELS.stream()
                        .allMatch(label -> ranges.stream().anyMatch(range -> coversFrame(range, label, frame))))
                .forEach(expected::set);

        assertThat(ReviewedRange.findReviewedFrames(ranges, LABELS, FRAME_COUNT))
                .isEqualTo(FrameInterval.findRuns(expected));
    }

    @Property(tries = 500, seed = "2")
    void aTrackIsRejectedIfAnEmptyRangeCoversOneOfItsFrames(@ForAll long seed, @ForAll boolean isClick) {
        Random random = new Random(seed);
        List<ReviewedRange> ranges = generateRanges(random);
        FrameInterval frames = generateInterval(random);
        AnnotatedTrack track = isClick
                ? AnnotatedTrack.of("a", "run", "0")
                        .withPoints(List.of(new FramePoint(frames.first(), new Point(1, 1))))
                : AnnotatedTrack.of("a", "run", "0").withExtent(List.of(frames));
        ThrowingCallable check = () -> new EmptyRangeCheck(ranges).checkTrack(track);

        if (IntStream.rangeClosed(frames.first(), isClick ? frames.first() : frames.last())
                .anyMatch(frame -> ranges.stream()
                        .anyMatch(range ->
                                range.status() == ReviewedRange.Status.EMPTY && coversFrame(range, "run", frame)))) {
            assertThatThrownBy(check).isInstanceOf(BadInputException.class).hasMessageContaining("marked as empty");
        } else {
            assertThatCode(check).doesNotThrowAnyException();
        }
    }

    private static boolean coversFrame(ReviewedRange range, String label, int frame) {
        return range.label().orElse(label).equals(label)
                && range.frames().map(frames -> frames.contains(frame)).orElse(true);
    }

    private static List<ReviewedRange> generateRanges(Random random) {
        return Stream.generate(() -> new ReviewedRange(
                        "a",
                        Optional.of(generateInterval(random)).filter(_ -> random.nextInt(20) > 0),
                        Optional.of(LABELS.get(random.nextInt(LABELS.size()))).filter(_ -> random.nextInt(3) > 0),
                        random.nextInt(4) > 0 ? ReviewedRange.Status.EMPTY : ReviewedRange.Status.REVIEWED))
                .limit(random.nextInt(8))
                .toList();
    }

    /** It may end after {@link #FRAME_COUNT}. */
    private static FrameInterval generateInterval(Random random) {
        int first = random.nextInt(FRAME_COUNT);
        return new FrameInterval(first, first + random.nextInt(15));
    }
}
