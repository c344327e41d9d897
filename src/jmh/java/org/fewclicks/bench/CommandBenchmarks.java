package org.fewclicks.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.fewclicks.base.Parallel;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.dataset.Datasets;
import org.fewclicks.experiment.ExperimentFixture;
import org.fewclicks.experiment.ExperimentRunner;
import org.fewclicks.experiment.ResolvedExperiment;

/** Measures the wall time of whole commands. It requires an otherwise idle machine. */
final class CommandBenchmarks {
    static final String LAUNCHER = "target/fewclicks/bin/fewclicks";

    private static final int STARTUP_RUN_COUNT = 5;

    private CommandBenchmarks() {}

    static void run() throws IOException {
        Path directory = BenchmarkMain.createTemporaryDirectory();
        System.out.println("command,wall,cpu");
        for (String command : List.of("--help", "list")) {
            List<Timing> runs = new ArrayList<>();
            while (runs.size() < STARTUP_RUN_COUNT) {
                runs.add(timeCommand(directory, List.of(command)));
            }
            runs.sort(Comparator.comparingDouble(Timing::wallSeconds));
            printTiming(command, runs.get(STARTUP_RUN_COUNT / 2));
        }
        List<String> table1 = new ArrayList<>(List.of("run", "table1", "--out=" + directory));
        BenchmarkMain.getPathVariable("DATA").ifPresent(data -> table1.add("--data=" + data));
        printTiming("table1 from an empty cache", timeCommand(directory, table1));
        printTiming("table1 again", timeCommand(directory, table1));
    }

    /**
     * Times Table 1 on the small demo set, from an empty cache, with one and two threads. A warm-up run comes first, as
     * JIT compilation on the idle core would otherwise favor the single-threaded run.
     */
    static void measureThreadSpeedup() {
        ResolvedExperiment plan = ExperimentFixture.of("table1").resolve();
        Dataset data = Datasets.open(Optional.empty(), plan.getDataSettings(), BenchmarkInputs.CACHE);
        double[] seconds = IntStream.of(2, 1, 2)
                .mapToDouble(threads -> {
                    Cache emptyCache = new Cache(BenchmarkMain.createTemporaryDirectory());
                    Parallel.setThreadCount(threads);
                    long start = System.nanoTime();
                    new ExperimentRunner(emptyCache, emptyCache).run(plan, data);
                    return (System.nanoTime() - start) / 1e9;
                })
                .toArray();
        BenchmarkMain.printLine(
                "one thread %.1f s, two %.1f s: %.2f times", seconds[1], seconds[2], seconds[1] / seconds[2]);
    }

    /** Runs the launcher with {@code arguments}, with its cache under {@code directory}. */
    static Timing timeCommand(Path directory, List<String> arguments) throws IOException {
        return Timing.measureProcess(Stream.concat(
                        Stream.of("env", "FEWCLICKS_CACHE=" + directory.resolve("cache"), LAUNCHER), arguments.stream())
                .toList());
    }

    private static void printTiming(String command, Timing timing) {
        BenchmarkMain.printLine("%s,%.2f,%.2f", command, timing.wallSeconds(), timing.cpuSeconds());
    }
}
