package org.fewclicks.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.AnnotationSet.Split;
import org.fewclicks.annotation.GroundTruth;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Tube;
import org.junit.jupiter.api.Test;

class TestSplitResolverTest {
    private static final Tube TUBE = Tube.still(0, 0, new Box(0, 0, 1, 1));
    private static final Split FIRST = new Split(List.of("c", "d"), List.of("a", "b"));
    private static final Split SECOND = new Split(List.of("a", "b"), List.of("c", "d"));

    private final List<String> warnings = new ArrayList<>();

    @Test
    void theSplitIsTheOneWhoseTrainingVideosHaveNoDetections() {
        assertThat(computeVideoMap(createResolver(List.of(FIRST, SECOND), "c").inferSplit()))
                .isEqualTo(0.5);
        assertThat(warnings).contains("scoring the 2 test videos of split 2");
    }

    @Test
    void detectionsInTrainingVideosAreExcluded() {
        assertThat(computeVideoMap(createResolver(List.of(FIRST), "a", "c", "d").inferSplit()))
                .isEqualTo(0.5);
        assertThat(warnings).contains("other videos, whose detections are excluded: 2 ('c', 'd')");
    }

    @Test
    void detectionsThatFitNoSplitNeedAChoice() {
        TestSplitResolver videos = createResolver(List.of(FIRST, SECOND), "a", "c", "d");
        assertThatThrownBy(videos::inferSplit).hasMessageContaining("--split N");
        assertThat(computeVideoMap(videos.selectSplit("2"))).isOne();
        assertThat(computeVideoMap(videos.selectSplit("all"))).isEqualTo(0.75);
    }

    @Test
    void detectionsInTrainingVideosAloneAreRefused() {
        assertThatThrownBy(createResolver(List.of(FIRST), "c")::inferSplit)
                .hasMessageContaining("no detection is in the test videos of split 1");
    }

    @Test
    void detectionsInAnUnknownVideoAreFalsePositives() {
        assertThat(computeVideoMap(createResolver(List.of(FIRST), "a", "x").inferSplit()))
                .isEqualTo(0.25);
    }

    private TestSplitResolver createResolver(List<Split> splits, String... videos) {
        RandomEvaluationCase testCase = RandomEvaluationCase.of("a", "b", "c", "d");
        testCase.videos().forEach(video -> testCase.addTruth(video, "run", TUBE));
        List.of(videos).forEach(video -> testCase.addDetection(video, "run", TUBE, 1));
        return new TestSplitResolver(
                EvaluationInput.of(
                        new GroundTruth(
                                AnnotationSet.of(testCase.truth(), List.of(), List.of())
                                        .withSplits(splits),
                                List.of()),
                        testCase.detections()),
                warnings::add);
    }

    private double computeVideoMap(EvaluationInput input) {
        return input.createEvaluation(Protocol.DEFAULT, 1, FrameSelection.AUTO, warnings::add)
                .measure(Metric.parse("video-map@0.5"))
                .value();
    }
}
