package org.fewclicks.evaluation;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.fewclicks.bench.BaselineComparison;
import org.fewclicks.bench.BaselineRunner;
import org.fewclicks.bench.BenchmarkMain;

/** Computes the default metrics from two CSV files, with detections in tubes of 50 rows. The baseline is NumPy. */
public final class EvaluationComparison implements BaselineComparison {
    private final int rowCount;
    private final Path directory = BenchmarkMain.createTemporaryDirectory();
    private List<String> scores = List.of();

    public EvaluationComparison(int rowCount) throws IOException {
        this.rowCount = rowCount;
        EvaluateBenchmark.writeInputs(directory, rowCount, 50);
    }

    @Override
    public String describeInput() {
        return rowCount + " rows";
    }

    @Override
    public void runProduct() {
        scores =
                EvaluateBenchmark.runEvaluateCommand(directory, "--csv").lines().toList();
    }

    /** The baseline's first line is its CPU time, in place of the product's header. */
    @Override
    public Measurement runBaseline(BaselineRunner runner) throws IOException {
        List<String> baselineOutput = BaselineRunner.readOutputLines(
                "python3",
                "src/jmh/peers/evaluate.py",
                directory.resolve("truth.csv"),
                directory.resolve("detections.csv"));
        double maxDifference = IntStream.range(1, scores.size())
                .mapToDouble(i -> Math.abs(parseValue(scores.get(i)) - parseValue(baselineOutput.get(i))))
                .max()
                .orElseThrow();
        return Measurement.of(
                parseValue(baselineOutput.get(0)), maxDifference < 1e-5, "mAP differs by at most %.6f", maxDifference);
    }

    private static double parseValue(String line) {
        return Double.parseDouble(line.substring(line.indexOf(',') + 1));
    }
}
