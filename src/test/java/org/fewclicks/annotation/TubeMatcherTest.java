package org.fewclicks.annotation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Tube;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TubeMatcherTest {
    private static final Tube TUBE = Tube.still(100, 139, new Box(10, 10, 30, 50));
    private static final AnnotatedTrack TRACK = AnnotatedTrack.of("clip", "wave", "0");

    @ParameterizedTest
    @CsvSource({"100, 20, true", "139, 29, true", "140, 20, false", "120, 31, false"})
    void aClickMustLieInTheTube(int frame, double x, boolean expected) {
        assertThat(TubeMatcher.matchesTrack(TUBE, TRACK.withPoints(List.of(new FramePoint(frame, new Point(x, 30))))))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"120, 400, true", "121, 400, false", "105, 106, true", "0, 99, false"})
    void aTimeRangeMustShareHalfOfTheShorterInterval(int first, int last, boolean expected) {
        assertThat(TubeMatcher.matchesTrack(TUBE, TRACK.withExtent(List.of(new FrameInterval(first, last)))))
                .isEqualTo(expected);
    }

    /** The last box contains the tube's, and belongs to a much larger actor. */
    @ParameterizedTest
    @CsvSource({"10, 30, true", "20, 40, true", "22, 42, false", "0, 100, false"})
    void aBoxStandsForItsActorThroughoutItsTimeRange(double x1, double x2, boolean expected) {
        AnnotatedTrack track = AnnotatedTrack.fromSparseBoxes(
                new Instance("clip", "wave", "0", Tube.still(90, 90, new Box(x1, 10, x2, 50))));

        assertThat(TubeMatcher.matchesTrack(TUBE, track)).isFalse();
        assertThat(TubeMatcher.matchesTrack(TUBE, track.withExtent(List.of(new FrameInterval(80, 150)))))
                .isEqualTo(expected);
    }
}
