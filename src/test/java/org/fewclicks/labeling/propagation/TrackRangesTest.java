package org.fewclicks.labeling.propagation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Point;
import org.junit.jupiter.api.Test;

class TrackRangesTest {
    private static final FrameInterval VIDEO = new FrameInterval(0, 99);

    @Test
    void sparseLabelsCoverTheVideoAndDenseLabelsAreNotExtended() {
        assertThat(TrackRanges.findTrackRanges(createFrameSet(10, 11, 50), new BitSet(), VIDEO))
                .containsExactly(VIDEO);
        assertThat(TrackRanges.find(createTrack(10, 11, 12), VIDEO, List.of()))
                .containsExactly(new FrameInterval(10, 12));
    }

    @Test
    void rangesFollowTheInterpolatedFramesOfTheAnnotationTool() {
        BitSet interpolated = new BitSet();
        interpolated.set(11, 20);
        interpolated.set(21, 25);
        interpolated.set(51, 60);
        assertThat(TrackRanges.findTrackRanges(createFrameSet(10, 20, 50, 60), interpolated, VIDEO))
                .containsExactly(new FrameInterval(10, 24), new FrameInterval(50, 60));
    }

    @Test
    void anIsolatedKeyframeDoesNotSplitTheRange() {
        BitSet interpolated = new BitSet();
        interpolated.set(31, 50);
        assertThat(TrackRanges.findTrackRanges(createFrameSet(10, 30, 50), interpolated, VIDEO))
                .containsExactly(new FrameInterval(0, 50));
    }

    @Test
    void otherTracksLimitExtrapolationToTheMidpointWithAMinimum() {
        assertThat(TrackRanges.computeMaxRange(createFrameSet(1000), createFrameSet(1000), 5000))
                .isEqualTo(new FrameInterval(0, 4999));
        assertThat(TrackRanges.computeMaxRange(createFrameSet(1000), createFrameSet(990, 1000, 3000), 5000))
                .isEqualTo(new FrameInterval(850, 2000));
    }

    @Test
    void aStatedExtentOrAnEmptyRangeBoundsATrack() {
        List<FrameInterval> extent = List.of(new FrameInterval(5, 20), new FrameInterval(40, 60));

        assertThat(TrackRanges.find(createTrack(10, 50).withExtent(extent), VIDEO, List.of()))
                .isEqualTo(extent);
        assertThat(TrackRanges.find(
                        createTrack(10, 50), VIDEO, List.of(new FrameInterval(20, 29), new FrameInterval(90, 99))))
                .containsExactly(new FrameInterval(0, 19), new FrameInterval(30, 89));
    }

    private static AnnotatedTrack createTrack(Integer... frames) {
        return AnnotatedTrack.of("a", "run", "0")
                .withPoints(Stream.of(frames)
                        .map(frame -> new FramePoint(frame, new Point(1, 1)))
                        .toList());
    }

    private static NavigableSet<Integer> createFrameSet(Integer... frames) {
        return new TreeSet<>(List.of(frames));
    }
}
