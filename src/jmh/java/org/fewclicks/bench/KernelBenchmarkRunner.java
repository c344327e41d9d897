package org.fewclicks.bench;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.fewclicks.base.NameLookup;
import org.fewclicks.kernel.KernelBenchmark;
import org.fewclicks.kernel.KernelCase;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Compares each kernel with its scalar reference and with the core's peak, at each supported vector width. */
final class KernelBenchmarkRunner {
    private KernelBenchmarkRunner() {}

    static void run() throws RunnerException {
        System.out.println("kernel,bits,vector_ns,plain_ns,ratio,gflops,share_of_peak");
        for (int bits = KernelBenchmark.getMaxVectorBits(); bits >= 128; bits /= 2) {
            Map<String, Double> medians = measureMedians(bits);
            double peakGflops = KernelBenchmark.PEAK_FLOPS * (double) bits / Float.SIZE / medians.get("peak");
            BenchmarkMain.printLine("peak,%d,,,,%.1f,1", bits, peakGflops);
            for (KernelCase kernel : KernelCase.values()) {
                double vectorNanos = medians.get("vector" + kernel);
                double scalarNanos = medians.get("plain" + kernel);
                double gflops = kernel.createPair().flops() / vectorNanos;
                BenchmarkMain.printLine(
                        "%s,%d,%.0f,%.0f,%.2f,%.1f,%.3f",
                        NameLookup.toExternalName(kernel),
                        bits,
                        vectorNanos,
                        scalarNanos,
                        scalarNanos / vectorNanos,
                        gflops,
                        gflops / peakGflops);
            }
        }
    }

    private static Map<String, Double> measureMedians(int bits) throws RunnerException {
        Map<String, Double> medians = new HashMap<>();
        for (RunResult run : new Runner(new OptionsBuilder()
                        .include(KernelBenchmark.class.getName())
                        .jvmArgsAppend("-XX:MaxVectorSize=" + bits / Byte.SIZE)
                        .verbosity(VerboseMode.SILENT)
                        .shouldFailOnError(true)
                        .build())
                .run()) {
            medians.put(
                    run.getPrimaryResult().getLabel()
                            + Objects.toString(run.getParams().getParam("kernel"), ""),
                    run.getPrimaryResult().getStatistics().getPercentile(50));
        }
        return medians;
    }
}
