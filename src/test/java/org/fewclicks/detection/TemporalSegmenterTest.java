package org.fewclicks.detection;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class TemporalSegmenterTest {
    @Test
    void aTrackIsSplitAtAClassChangeAndNotAtASingleOutlierWindow() {
        float[] first = {0.9f, 0.05f};
        float[] second = {0.05f, 0.9f};
        float[] background = {0.02f, 0.02f};

        assertThat(TemporalSegmenter.findSegmentBoundaries(List.of(first, first, second, first, first)))
                .containsExactly(0, 5);
        assertThat(TemporalSegmenter.findSegmentBoundaries(
                        List.of(first, first, first, second, second, second, background, background, background)))
                .containsExactly(0, 3, 6, 9);
    }
}
