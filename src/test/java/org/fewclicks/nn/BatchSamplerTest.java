package org.fewclicks.nn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.labeling.FrameWeighting;
import org.fewclicks.labeling.InterpolatedPseudoLabels;
import org.fewclicks.labeling.LabeledFramePool;
import org.fewclicks.nn.BatchSampler.WeightedFrame;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class BatchSamplerTest {
    private static final int FRAME_COUNT = 12;
    private static final int BATCH_SIZE = 8;
    private static final List<FrameId> LABELED_FRAMES = List.of(new FrameId(0, 2), new FrameId(0, 9));

    @ParameterizedTest
    @EnumSource(FrameWeighting.class)
    void eachBatchStartsWithLabeledFrames(FrameWeighting weighting) {
        BatchSampler sampler = new BatchSampler(createTargets(weighting), 3);
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < 100; i++) {
            List<WeightedFrame> batch = sampler.sampleBatch(BATCH_SIZE, random);
            assertThat(batch).hasSize(BATCH_SIZE);
            assertThat(batch.subList(0, 3)).extracting(WeightedFrame::frame).isSubsetOf(LABELED_FRAMES);
        }
    }

    @ParameterizedTest
    @CsvSource({"MGW, 0", "MGW, 3", "INTERPOLATION, 4", "MASKING, 4"})
    void eachFrameGetsItsShareOfTheLossWeight(FrameWeighting weighting, int reservedCount) {
        TrainingTargets targets = createTargets(weighting);
        BatchSampler sampler = new BatchSampler(targets, reservedCount);
        SplittableRandom random = new SplittableRandom(1);
        double[] sums = new double[FRAME_COUNT];
        for (int i = 0; i < 20_000; i++) {
            sampler.sampleBatch(BATCH_SIZE, random)
                    .forEach(sample -> sums[sample.frame().frame()] += sample.weight());
        }
        assertThat(normalizeSum(sums)).containsExactly(normalizeSum(targets.computeFrameWeights(0)), within(0.004));
    }

    private static TrainingTargets createTargets(FrameWeighting weighting) {
        LabeledFramePool labels = LabeledFramePool.createEmpty(CacheKey.of(), new int[] {FRAME_COUNT})
                .withLabels(LABELED_FRAMES, _ -> List.of());
        return new InterpolatedPseudoLabels(labels, weighting, 2);
    }

    private static double[] normalizeSum(double[] values) {
        double sum = DoubleStream.of(values).sum();
        return DoubleStream.of(values).map(value -> value / sum).toArray();
    }
}
