package org.fewclicks.kernel;

import static org.fewclicks.kernel.SimdSpecies.FLOATS;

import java.util.concurrent.TimeUnit;
import jdk.incubator.vector.FloatVector;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Samples the time of short batches of kernel calls, so that the median is robust to other load on the machine. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SampleTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 1, time = 1)
@Measurement(iterations = 1, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@Fork(value = 1, jvmArgsPrepend = "-Xbatch")
public class KernelBenchmark {
    private static final int BATCH_SIZE = 16;
    private static final int CHAIN_COUNT = 10;
    private static final int PEAK_STEPS = 2048;

    /** The floating-point operations per lane in one call of {@link #peak}. */
    public static final int PEAK_FLOPS = 2 * CHAIN_COUNT * PEAK_STEPS;

    private final float[] lanes = new RandomArrays(1).nextFloats((CHAIN_COUNT + 1) * SimdSpecies.LANE_COUNT);

    /** The inputs and calls of one kernel. */
    @State(Scope.Benchmark)
    public static class KernelState {
        @Param
        public KernelCase kernel;

        private KernelCase.Pair pair;

        @Setup
        public void prepare() {
            pair = kernel.createPair();
        }
    }

    public static int getMaxVectorBits() {
        return FLOATS.vectorBitSize();
    }

    @Benchmark
    @OperationsPerInvocation(BATCH_SIZE)
    public void vector(KernelState state) {
        runBatch(state.pair.vector());
    }

    @Benchmark
    @OperationsPerInvocation(BATCH_SIZE)
    public void plain(KernelState state) {
        runBatch(state.pair.scalar());
    }

    /** Measures a core's peak throughput, with independent chains of fused multiply-adds in registers. */
    @Benchmark
    public void peak() {
        FloatVector half = FloatVector.broadcast(FLOATS, 0.5f);
        FloatVector a = loadAccumulator(0),
                b = loadAccumulator(1),
                c = loadAccumulator(2),
                d = loadAccumulator(3),
                e = loadAccumulator(4);
        FloatVector f = loadAccumulator(5),
                g = loadAccumulator(6),
                h = loadAccumulator(7),
                i = loadAccumulator(8),
                j = loadAccumulator(9);
        for (int step = 0; step < PEAK_STEPS; step++) {
            a = half.fma(half, a);
            b = half.fma(half, b);
            c = half.fma(half, c);
            d = half.fma(half, d);
            e = half.fma(half, e);
            f = half.fma(half, f);
            g = half.fma(half, g);
            h = half.fma(half, h);
            i = half.fma(half, i);
            j = half.fma(half, j);
        }
        a.add(b)
                .add(c)
                .add(d)
                .add(e)
                .add(f)
                .add(g)
                .add(h)
                .add(i)
                .add(j)
                .intoArray(lanes, CHAIN_COUNT * SimdSpecies.LANE_COUNT);
    }

    private FloatVector loadAccumulator(int chain) {
        return FloatVector.fromArray(FLOATS, lanes, chain * SimdSpecies.LANE_COUNT);
    }

    private static void runBatch(Runnable call) {
        for (int i = 0; i < BATCH_SIZE; i++) {
            call.run();
        }
    }
}
