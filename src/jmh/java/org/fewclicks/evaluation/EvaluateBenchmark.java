package org.fewclicks.evaluation;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.file.PathUtils;
import org.fewclicks.cli.Main;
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
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Times the {@code evaluate} command end to end, once in a cold JVM, as a user runs it. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@Warmup(iterations = 0)
@Measurement(iterations = 1)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xmx1800m", "-XX:NewRatio=5"})
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class EvaluateBenchmark {
    private static final int ROWS_PER_VIDEO = 5000;
    private static final int FRAME_COUNT = 100;
    private static final int CLASS_COUNT = 24;

    @Param({"500000", "5000000"})
    public int rows;

    /** 50 simulates tubes, and 1 the unlinked boxes of a per-frame detector. */
    @Param({"50", "1"})
    public int rowsPerTrack;

    private Path directory;

    @Setup
    public void writeInputs() throws IOException {
        directory = Files.createTempDirectory("evaluate");
        writeInputs(directory, rows, rowsPerTrack);
    }

    static void writeInputs(Path directory, int rows, int rowsPerTrack) throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        try (Writer truth = Files.newBufferedWriter(directory.resolve("truth.csv"));
                Writer detections = Files.newBufferedWriter(directory.resolve("detections.csv"))) {
            truth.write("video,frame,label,track,x1,y1,x2,y2\n");
            detections.write("video,frame,label,track,x1,y1,x2,y2,score\n");
            for (int video = 0; video < rows / ROWS_PER_VIDEO; video++) {
                for (int frame = 0; frame < FRAME_COUNT; frame++) {
                    truth.write(formatRow(video, frame, video % CLASS_COUNT, 0, random) + "\n");
                }
                for (int track = 0; track < ROWS_PER_VIDEO / rowsPerTrack; track++) {
                    int action = random.nextInt(4) == 0 ? video % CLASS_COUNT : random.nextInt(CLASS_COUNT);
                    int first = random.nextInt(FRAME_COUNT - rowsPerTrack + 1);
                    for (int frame = first; frame < first + rowsPerTrack; frame++) {
                        detections.write(
                                formatRow(video, frame, action, track, random) + "," + random.nextFloat() + "\n");
                    }
                }
            }
        }
    }

    @Benchmark
    public String evaluate() {
        return runEvaluateCommand(directory, "--protocol=default");
    }

    static String runEvaluateCommand(Path directory, String option) {
        StringWriter text = new StringWriter();
        StringWriter messages = new StringWriter();
        String[] args = {
            "evaluate",
            option,
            "--truth=" + directory.resolve("truth.csv"),
            "--detections=" + directory.resolve("detections.csv")
        };
        if (Main.run(args, new PrintWriter(text), new PrintWriter(messages)) != 0) {
            throw new IllegalStateException(messages.toString());
        }
        return text.toString();
    }

    @TearDown
    public void deleteInputs() throws IOException {
        PathUtils.deleteDirectory(directory);
    }

    private static String formatRow(int video, int frame, int action, int track, SplittableRandom random) {
        int x = random.nextInt(6000);
        int y = random.nextInt(6000);
        return "clips/video" + video + "," + frame + ",action" + action + "," + track + "," + x / 100.0 + ","
                + y / 100.0 + "," + (x + 12_000) / 100.0 + "," + (y + 16_000) / 100.0;
    }
}
