package org.fewclicks.evaluation;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;
import org.fewclicks.video.Video;
import org.junit.jupiter.api.Test;

class PriorBaselineTest {
    @Test
    void fitsTheMostCommonBoxAndTimeSpanAtAnyFrameSize() {
        List<Video> videos = List.of(createVideo("a", 1), createVideo("b", 2), createVideo("c", 1));
        Tube commonTube = Tube.still(2, 5, new Box(20, 10, 60, 40));
        RandomEvaluationCase testCase = RandomEvaluationCase.of("a", "b", "c")
                .addTruth("a", "run", commonTube)
                .addTruth("b", "run", Tube.still(4, 11, new Box(40, 20, 120, 80)))
                .addTruth("c", "sit", Tube.still(7, 7, new Box(0, 0, 4, 4)));
        PriorBaseline baseline = PriorBaseline.fit(videos, testCase.truth());
        assertThat(baseline.createTube(videos.get(0))).isEqualTo(commonTube);

        testCase.detections().addAll(baseline.createDetections(videos, List.of("run", "sit")));
        assertThat(testCase.computeScore("video-map@0.5")).isEqualTo((2.0 / 3 + 0) / 2);
    }

    private static Video createVideo(String name, int scale) {
        return new Video(name, Path.of(name), new Size(80 * scale, 40 * scale), 8 * scale, CacheKey.of(name));
    }
}
