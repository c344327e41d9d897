package org.fewclicks.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.fewclicks.base.AtomicFiles;
import org.fewclicks.base.NameLookup;
import org.fewclicks.base.Parallel;
import org.fewclicks.report.figure.SpeedChart;

/** Times jobs and their baselines on one thread. Results are written only if all jobs ran. */
public final class ComparisonRunner {
    /** The CPU times of one job on one input. */
    public record Row(
            BenchmarkCase job, boolean large, String inputDescription, double productSeconds, double baselineSeconds) {
        public double computeSpeedup() {
            return baselineSeconds / productSeconds;
        }
    }

    private ComparisonRunner() {}

    static void run(List<BenchmarkCase> jobs, BaselineRunner runner, Path outputDirectory) throws IOException {
        Parallel.setThreadCount(1);
        List<Row> rows = new ArrayList<>();
        for (BenchmarkCase job : jobs) {
            if (job.baselineName.equals(BenchmarkCase.TRAJECTORIES.baselineName)
                    && BenchmarkMain.getPathVariable("IDT").isEmpty()) {
                System.err.println(
                        NameLookup.toExternalName(job) + " is skipped: set IDT to the path of Wang's program");
            } else {
                rows.add(runComparison(job, false, runner));
                rows.add(runComparison(job, true, runner));
            }
        }
        if (rows.size() == 2 * BenchmarkCase.values().length) {
            AtomicFiles.writeString(outputDirectory.resolve("results/speed.csv"), formatCsv(rows));
            AtomicFiles.write(
                    outputDirectory.resolve("figures/speed.png"),
                    temporaryFile -> SpeedChart.write(rows, temporaryFile));
        }
    }

    private static Row runComparison(BenchmarkCase job, boolean large, BaselineRunner runner) throws IOException {
        BaselineComparison comparison = job.createComparison(large);
        double productSeconds = Timing.measureWarmCpuSeconds(comparison::runProduct);
        List<BaselineComparison.Measurement> measurements = new ArrayList<>();
        while (measurements.stream()
                        .mapToDouble(BaselineComparison.Measurement::seconds)
                        .sum()
                < 0.5) {
            measurements.add(comparison.runBaseline(runner));
        }
        Row row = new Row(
                job,
                large,
                comparison.describeInput(),
                productSeconds,
                measurements.stream().collect(Collectors.averagingDouble(BaselineComparison.Measurement::seconds)));
        BenchmarkMain.printLine(
                "%s, %s: %.4f s against %.4f s, %.1f times (target %.1f); %s",
                NameLookup.toExternalName(job),
                row.inputDescription,
                productSeconds,
                row.baselineSeconds,
                row.computeSpeedup(),
                job.targetSpeedup,
                measurements.get(0).agreement());
        return row;
    }

    private static String formatCsv(List<Row> rows) throws IOException {
        StringBuilder text = new StringBuilder();
        try (CSVPrinter csv = new CSVPrinter(
                text, CSVFormat.DEFAULT.builder().setRecordSeparator('\n').get())) {
            csv.printRecord("job", "size", "ours", "peer", "peer_name", "ratio");
            for (Row row : rows) {
                csv.printRecord(
                        NameLookup.toExternalName(row.job),
                        row.inputDescription,
                        formatNumber(row.productSeconds),
                        formatNumber(row.baselineSeconds),
                        row.job.baselineName,
                        formatNumber(row.computeSpeedup()));
            }
        }
        return text.toString();
    }

    private static String formatNumber(double value) {
        return String.format(Locale.ROOT, "%.3g", value);
    }
}
