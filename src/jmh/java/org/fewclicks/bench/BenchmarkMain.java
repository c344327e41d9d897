package org.fewclicks.bench;

import com.google.errorprone.annotations.FormatMethod;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.io.FileUtils;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.NameLookup;
import org.fewclicks.kernel.KernelBenchmark;
import org.fewclicks.kernel.KernelCase;
import org.openjdk.jmh.profile.StackProfiler;
import org.openjdk.jmh.runner.NoBenchmarksException;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** The entry point of {@code make bench}, {@code make bench-peers} and {@code make profile}. */
public final class BenchmarkMain {
    private BenchmarkMain() {}

    public static void main(String[] args) throws IOException, InterruptedException, RunnerException {
        String name = System.getenv().getOrDefault("BENCH", "");
        try {
            switch (args[0]) {
                case "bench" -> {
                    for (String suite : name.isEmpty()
                            ? List.of("kernels", "Benchmark.(ours|apu|evaluate)", "commands", "threads")
                            : List.of(name)) {
                        runSuite(suite);
                    }
                }
                case "bench-peers" ->
                    ComparisonRunner.run(
                            name.isEmpty()
                                    ? List.of(BenchmarkCase.values())
                                    : List.of(NameLookup.parse(BenchmarkCase.class, "job", name)),
                            new BaselineRunner(Path.of("target/peers")),
                            getPathVariable("OUT").orElse(Path.of("")));
                default ->
                    new Runner(createJmhOptions(name)
                                    .addProfiler(StackProfiler.class, "lines=2;top=15")
                                    .build())
                            .run();
            }
        } catch (BadInputException | NoBenchmarksException error) {
            System.err.println(Objects.toString(error.getMessage(), "no benchmark matches '" + name + "'"));
            System.exit(2);
        }
    }

    /** Returns the path in the environment {@code variable}, which the Makefile exports; empty if unset or blank. */
    public static Optional<Path> getPathVariable(String variable) {
        return Optional.ofNullable(System.getenv(variable))
                .filter(value -> !value.isEmpty())
                .map(Path::of);
    }

    /** Creates an empty directory that is deleted on JVM exit. */
    public static Path createTemporaryDirectory() {
        try {
            Path directory = Files.createTempDirectory("fewclicks-bench");
            Runtime.getRuntime().addShutdownHook(new Thread(() -> FileUtils.deleteQuietly(directory.toFile())));
            return directory;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @FormatMethod
    static void printLine(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }

    private static void runSuite(String suite) throws IOException, InterruptedException, RunnerException {
        switch (suite) {
            case "kernels" -> KernelBenchmarkRunner.run();
            case "commands" -> CommandBenchmarks.run();
            case "detect" -> DetectBenchmark.run(System.getenv().getOrDefault("ONLY", ""));
            case "threads" -> CommandBenchmarks.measureThreadSpeedup();
            case "scaling" -> ScalingBenchmark.run(System.getenv().getOrDefault("ONLY", ""));
            case "annotation-scaling" ->
                AnnotationScalingBenchmark.run(System.getenv().getOrDefault("ONLY", ""));
            case "label" -> LabelPageBenchmark.run(System.getenv().getOrDefault("ONLY", ""));
            case "large" -> ScalingBenchmark.runLarge();
            default -> new Runner(createJmhOptions(suite).build()).run();
        }
    }

    /** @param name the name of a job or a kernel, or else a JMH include pattern */
    private static ChainedOptionsBuilder createJmhOptions(String name) {
        ChainedOptionsBuilder options = new OptionsBuilder().shouldFailOnError(true);
        for (BenchmarkCase job : BenchmarkCase.values()) {
            if (NameLookup.toExternalName(job).equals(name)) {
                return options.include(JobBenchmark.class.getName()).param("job", job.name());
            }
        }
        for (KernelCase kernel : KernelCase.values()) {
            if (NameLookup.toExternalName(kernel).equals(name)) {
                return options.include(KernelBenchmark.class.getName() + ".(vector|plain)")
                        .param("kernel", kernel.name());
            }
        }
        return options.include(name);
    }
}
