package org.fewclicks.geometry;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class IntervalIndexTest {
    @Test
    void itFindsWhatALinearSearchFinds() {
        SplittableRandom random = new SplittableRandom(1);
        List<FrameInterval> intervals = random.ints(300, 0, 5000)
                .mapToObj(first -> new FrameInterval(first, first + random.nextInt(1500)))
                .toList();

        IntervalIndex<FrameInterval> index = IntervalIndex.of(intervals, interval -> interval);

        assertThat(intervals)
                .allSatisfy(query -> assertThat(index.findOverlapping(query))
                        .containsExactlyInAnyOrderElementsOf(
                                intervals.stream().filter(query::overlaps).toList()));
    }
}
