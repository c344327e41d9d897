package org.fewclicks.bench;

import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.fewclicks.base.Parallel;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Times the product on the small input of each job, on one thread. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 2, time = 3)
@Measurement(iterations = 3, time = 1)
@Fork(1)
public class JobBenchmark {
    @Param
    public BenchmarkCase job;

    private BaselineComparison comparison;

    @Setup
    public void prepare() throws IOException {
        comparison = job.createComparison(false);
        Parallel.setThreadCount(1);
    }

    @Benchmark
    public void ours() {
        comparison.runProduct();
    }
}
