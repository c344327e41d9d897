package org.fewclicks.labeling.selection;

import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.labeling.LabeledFramePool;
import org.fewclicks.nn.FrameId;
import org.fewclicks.nn.InstanceRegion;
import org.fewclicks.study.activelabeling.AnnotationOracle;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Times APU's selection of 10,000 out of 1,000,000 frames, with precomputed uncertainties. */
@State(org.openjdk.jmh.annotations.Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 2)
@Measurement(iterations = 5)
@Fork(1)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class SelectionBenchmark {
    private static final int FRAME_COUNT = 1_000_000;

    @Param({"1", "5000"})
    public int videos;

    private LabeledFramePool labels;
    private List<double[]> uncertainty;

    @Setup
    public void prepareScores() {
        AnnotationOracle.FrameGroundTruth truth = new AnnotationOracle.FrameGroundTruth(
                Collections.nCopies(FRAME_COUNT / videos, List.<InstanceRegion>of()));
        labels = new AnnotationOracle(CacheKey.of(videos), Collections.nCopies(videos, truth)).createEmptyPool();
        SplittableRandom random = new SplittableRandom(1);
        uncertainty = Stream.generate(() -> random.doubles(FRAME_COUNT / videos).toArray())
                .limit(videos)
                .toList();
    }

    @Benchmark
    public List<FrameId> apu() {
        return new FrameSelector(AcquisitionFunction.APU, SelectionScope.GLOBAL, ApuSettings.PUBLISHED)
                .selectFrames(labels, 10_000, 8.0 / 3, estimator -> uncertainty, new SplittableRandom(1));
    }
}
