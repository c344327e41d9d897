package org.fewclicks.study.activelabeling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.fewclicks.annotation.Instance;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.geometry.Tube;
import org.fewclicks.labeling.FrameWeighting;
import org.fewclicks.labeling.InterpolatedPseudoLabels;
import org.fewclicks.labeling.LabeledFramePool;
import org.fewclicks.labeling.propagation.SpriteVideo;
import org.fewclicks.nn.FrameId;
import org.fewclicks.nn.TrainingTargets;
import org.fewclicks.video.Video;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PropagationAdapterTest {
    private static final int FRAME_COUNT = 33;
    private static final SpriteVideo SPRITE = SpriteVideo.createOscillating(FRAME_COUNT);
    private static final double SIGMA = 2;

    @TempDir
    private Path directory = Path.of("");

    @Test
    void flowFollowsAnOscillationThatLinearInterpolationMisses() {
        PropagationAdapter adapter = createAdapter(1);
        LabeledFramePool labels = labelFrames(adapter, SPRITE.getGroundTruth(), 0, 16);
        FrameId farthest = new FrameId(0, 8);
        TrainingTargets flow = adapter.createTargets(labels, SIGMA);
        assertThat(computeIou(flow, farthest)).isGreaterThan(0.8);
        assertThat(computeIou(new InterpolatedPseudoLabels(labels, FrameWeighting.MGW, SIGMA), farthest))
                .isCloseTo(1.0 / 7, within(1e-9));
        assertThat(flow.computeFrameWeights(0)[16]).isEqualTo(1);
        assertThat(flow.computeFrameWeights(0)[8]).isBetween(0.5, 0.99);
        assertThat(flow.computeFrameWeights(0)[24]).isBetween(0.4, 0.99);
    }

    @Test
    void framesNearAPossibleActionBoundaryGetMgwWeights() {
        PropagationAdapter adapter = createAdapter(1);
        double[] weights = adapter.createTargets(
                        labelFrames(
                                adapter,
                                SPRITE.getKeyframes(IntStream.range(0, 21).toArray()),
                                4,
                                16,
                                32),
                        SIGMA)
                .computeFrameWeights(0);
        assertThat(weights[10]).isGreaterThan(0.5);
        for (int frame : new int[] {0, 20, 28}) {
            assertThat(weights[frame]).isCloseTo(Math.exp(-2), within(1e-9));
        }
    }

    @Test
    void anUnlabeledVideoHasZeroWeightsAndIsSelectedFirst() {
        PropagationAdapter adapter = createAdapter(2);
        LabeledFramePool labels = labelFrames(adapter, SPRITE.getGroundTruth(), 0);
        assertThat(adapter.createTargets(labels, SIGMA).computeFrameWeights(1)).containsOnly(0);
        assertThat(adapter.selectFrames(labels, 1))
                .extracting(FrameId::videoIndex)
                .containsExactly(1);
        assertThat(adapter.selectFrames(labels, 2 * FRAME_COUNT - 1))
                .hasSize(2 * FRAME_COUNT - 1)
                .doesNotHaveDuplicates()
                .doesNotContain(new FrameId(0, 0));
    }

    private PropagationAdapter createAdapter(int videoCount) {
        Cache cache = new Cache(directory);
        Video video = Video.open("oscillating", SPRITE.write(directory.resolve("oscillating.mp4")), cache);
        return new PropagationAdapter(Collections.nCopies(videoCount, video), cache);
    }

    /** Labels {@code frames} of the first video. */
    private static LabeledFramePool labelFrames(PropagationAdapter adapter, Tube truth, int... frames) {
        AnnotationOracle oracle = new AnnotationOracle(
                CacheKey.of(truth),
                adapter.videos().stream()
                        .map(video -> AnnotationOracle.FrameGroundTruth.fromBoxes(
                                video, List.of(new Instance(video.name(), "oscillating", "", truth))))
                        .toList());
        return oracle.labelFrames(
                oracle.createEmptyPool(),
                IntStream.of(frames).mapToObj(frame -> new FrameId(0, frame)).toList());
    }

    private static double computeIou(TrainingTargets targets, FrameId frame) {
        return targets.getRegions(frame)
                .get(0)
                .box()
                .scaled(SpriteVideo.SIZE.width(), SpriteVideo.SIZE.height())
                .iou(SPRITE.trajectory().apply(frame.frame()));
    }
}
