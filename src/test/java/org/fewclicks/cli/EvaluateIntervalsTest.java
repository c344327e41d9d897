package org.fewclicks.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.distribution.BinomialDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every video has one true box, so the hit rate of a resample is binomial. */
class EvaluateIntervalsTest {
    private static final int VIDEO_COUNT = 100;

    private final Path directory;
    private final Path truth;

    EvaluateIntervalsTest(@TempDir Path directory) throws IOException {
        this.directory = directory;
        truth = Files.writeString(
                directory.resolve("truth.csv"),
                IntStream.range(0, VIDEO_COUNT)
                        .mapToObj(video -> "v" + video + ",0,run,0,0,0,10,10\n")
                        .collect(joining("", "video,frame,label,track,x1,y1,x2,y2\n", "")));
    }

    @Test
    void theIntervalIsThatOfTheBinomialDistribution() throws IOException {
        Path detections = writeDetections("a.csv", 0, 60);
        BinomialDistribution hits = new BinomialDistribution(VIDEO_COUNT, 0.6);

        Map<String, Double> row = evaluate(detections, "--intervals");

        assertThat(row.keySet()).containsExactly("value", "low", "high");
        assertThat(row.get("value")).isEqualTo(0.6);
        assertThat(row.get("low")).isCloseTo(hits.inverseCumulativeProbability(0.025) / 100.0, within(0.011));
        assertThat(row.get("high")).isCloseTo(hits.inverseCumulativeProbability(0.975) / 100.0, within(0.011));
        assertThat(evaluate(detections)).isEqualTo(Map.of("value", 0.6));
    }

    /** The files differ in 4 videos, and a resample holds none of them with a probability of 0.96^100. */
    @Test
    void pairingFindsADifferenceBetweenOverlappingIntervals() throws IOException {
        Path better = writeDetections("a.csv", 0, 64);
        Path worse = writeDetections("b.csv", 0, 60);

        Map<String, Double> row = evaluate(better, "--baseline", worse);

        assertThat(row)
                .containsEntry("baseline", 0.6)
                .containsEntry("difference", 0.04)
                .containsEntry("difference_low", 0.01);
        assertThat(row.get("low")).isLessThan(row.get("baseline_high"));
        assertThat(row.get("p")).isCloseTo(2 * Math.pow(0.96, VIDEO_COUNT), within(0.015));
        assertThat(evaluate(worse, "--baseline", better))
                .containsEntry("difference_high", -0.01)
                .containsEntry("p", row.get("p"));
        assertThat(EvaluationResult.run(truth, better, "--metric", "frame-hit@0.5", "--baseline", worse)
                        .out())
                .containsPattern("frame-hit@0.5 +0.6400 \\(.*\\) +0.6000 \\(.*\\) +0.0400 \\(0.0100 to");
    }

    @Test
    void equalScoresAreNotSignificant() throws IOException {
        Path detections = writeDetections("a.csv", 0, 60);

        assertThat(evaluate(detections, "--baseline", detections))
                .containsEntry("difference_high", 0.0)
                .containsEntry("p", 1.0);
        Map<String, Double> row = evaluate(detections, "--baseline", writeDetections("b.csv", 40, 100));
        assertThat(row.get("difference_low")).isNegative();
        assertThat(row.get("p")).isGreaterThan(0.9);
    }

    @Test
    void filesThatCannotBePairedAreRejected() throws IOException {
        Path detections = writeDetections("a.csv", 0, 60);
        Path partial = Files.write(
                directory.resolve("b.csv"), Files.readAllLines(detections).subList(0, 2));

        assertThat(EvaluationResult.run(truth, detections, "--baseline", partial, "--split", "detected")
                        .assertRejected())
                .contains("other videos");
        assertThat(EvaluationResult.run(truth, detections, "--baseline", detections, "--metric", "event-recall")
                        .assertRejected())
                .contains("not event metrics");
        assertThat(EvaluationResult.run(truth, partial, "--intervals", "--split", "detected")
                        .assertRejected())
                .contains("at least 2 videos");
    }

    /** Wilson's interval of 100 in 100 starts at 100 / (100 + 1.96²). */
    @Test
    void eventsKeepTheirOwnIntervals() throws IOException {
        assertThat(EvaluationResult.run(
                                truth,
                                writeDetections("a.csv", 0, 100),
                                "--metric",
                                "event-recall",
                                "--intervals",
                                "--csv")
                        .out())
                .matches("metric,value,low,high\nevent-recall,1.000000,0.9630\\d\\d,1.000000\n");
    }

    /** The box is correct in the videos from {@code firstHit} to {@code endHit}, exclusive. */
    private Path writeDetections(String name, int firstHit, int endHit) throws IOException {
        return Files.writeString(
                directory.resolve(name),
                IntStream.range(0, VIDEO_COUNT)
                        .mapToObj(video -> "v" + video + ",0,run,0,"
                                + (video >= firstHit && video < endHit ? "0,0,10,10" : "20,20,30,30") + ",1\n")
                        .collect(joining("", "video,frame,label,track,x1,y1,x2,y2,score\n", "")));
    }

    /** The numbers of the only row, by column. */
    private Map<String, Double> evaluate(Path detections, Object... options) {
        EvaluationResult result = EvaluationResult.run(
                truth,
                detections,
                Stream.concat(Stream.of("--csv", "--metric", "frame-hit@0.5"), Stream.of(options))
                        .toArray());
        assertThat(result.exitCode()).as(result.err()).isZero();
        List<String[]> lines =
                result.out().lines().map(line -> line.split(",", -1)).toList();
        Map<String, Double> row = new LinkedHashMap<>();
        IntStream.range(1, lines.getFirst().length)
                .forEach(column -> row.put(lines.getFirst()[column], Double.valueOf(lines.getLast()[column])));
        return row;
    }
}
