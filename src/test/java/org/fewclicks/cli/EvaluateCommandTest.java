package org.fewclicks.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EvaluateCommandTest {
    private static final String BOXES = "video,frame,label,x1,y1,x2,y2\n";
    private static final String SCORED = "video,frame,label,x1,y1,x2,y2,score\n";
    private static final String TRUTH = BOXES + "a,0,run,0,0,10,10\n007,0,sit_down,0,0,10,10\n";
    private static final String HIT = SCORED + "a,0,run,0,0,10,10,0.5\n";
    private static final String MAP = "--metric=video-map@0.5";

    @TempDir
    Path directory;

    @Test
    void printsEachClassAndItsErrorTypes() throws IOException {
        EvaluationResult result = evaluate(TRUTH, HIT + "007,0,sit_down,0,0,10,3,0.5\n", MAP, "--metric=frame-hit@0.2");
        assertThat(result.err()).isEmpty();
        assertThat(result.out()).isEqualTo("""
                class     video-map@0.5  frame-hit@0.2
                run              1.0000         1.0000
                sit_down         0.0000         1.0000
                mean             0.5000         1.0000

                Error types at IoU 0.5, as shares of each class's top R tubes (R = its true tubes)
                class     correct  localization  confusion  background-own  background-other
                run        1.0000        0.0000     0.0000          0.0000            0.0000
                sit_down   0.0000        1.0000     0.0000          0.0000            0.0000
                mean       0.5000        0.5000     0.0000          0.0000            0.0000
                """);
    }

    @Test
    void csvOutputHasOnlyMetricsAndWarningsGoToStderr() throws IOException {
        EvaluationResult result = evaluate(TRUTH, HIT, "--csv", "--metric=video-map@0.5:0.95,auc@0.2");
        assertThat(result.out()).isEqualTo("metric,value\nvideo-map@0.5:0.95,0.500000\nauc@0.2,0.300000\n");
        assertThat(result.err()).contains("classes without any detection: 1 ('sit_down')");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\r\n", SCORED})
    void anEmptyDetectionsFileScoresZero(String detections) throws IOException {
        assertThat(evaluate(TRUTH, detections).parseValues()).hasSize(4).containsOnly("0.0000");
    }

    @Test
    void namesThatAreNotInTheTruthAreReported() throws IOException {
        EvaluationResult result = evaluate(TRUTH, HIT + "lobby,0,run,0,0,10,10,0.9\na,0,jump,0,0,10,10,0.9\n", MAP);
        assertThat(result.parseValues()).containsExactly("0.2500");
        assertThat(result.err()).contains("count as false: 1 ('lobby')", "('jump')");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            false | clips/a,0,run,0,0,10,10,1     | share no video with the truth: they have 'clips/a', and the truth has 'a'
            false | a,0,1,0,0,10,10,1             | share no label
            true  | 7,0,sit_down,0,0,10,10,1      | video '7' where the truth has '007'
            true  | 007.mp4,0,sit_down,0,0,9,9,1  | video '007.mp4' where the truth has '007'
            true  | 007,0,Sit Down,0,0,10,10,1    | label 'Sit Down' where the truth has 'sit_down'
            true  | a,1,run,0,0,NaN,10,1          | detections.csv:3: x2
            true  | a,1,run,9,0,1,10,1            | detections.csv:3: inverted
            true  | a,0,run,0,0,10,10,0.5         | detections.csv:3: duplicate
            """)
    void invalidDetectionsAreRejected(boolean afterAHit, String row, String message) throws IOException {
        assertThat(evaluate(TRUTH, (afterAHit ? HIT : SCORED) + row).assertRejected())
                .contains(message);
    }

    @ParameterizedTest
    @CsvSource({
        "--protocol=atc, did you mean 'act'",
        "--metric=vidoe-map@0.5, did you mean 'video-map'",
        "--metric=j, needs masks",
        "--top=0, top must be",
        "--split=2, has 0 splits",
        "--inclusive=both, unknown side"
    })
    void aWrongOptionIsRefused(String option, String message) throws IOException {
        assertThat(evaluate(TRUTH, HIT, option).assertRejected()).contains(message);
    }

    @Test
    void filesOfTheWrongKindAreRefused() throws IOException {
        assertThat(evaluate(BOXES, HIT).assertRejected()).contains("truth.csv: has no labeled boxes");
        assertThat(evaluate(HIT, TRUTH).assertRejected()).contains("detections.csv:1: no column 'score'");
    }

    @Test
    void aTruthThatMayHoldTrainingVideosNeedsAChoice() throws IOException {
        String truth = IntStream.range(0, 39)
                .mapToObj(i -> "v" + i + ",0,run,0,0,10,10\n")
                .collect(joining("", BOXES + "a,0,run,0,0,10,10\n", ""));
        assertThat(evaluate(truth, HIT, MAP).assertRejected()).contains("39 of the truth's 40 videos", "--test-list");
        assertThat(evaluate(truth, HIT, MAP, "--split=all").parseValues()).containsExactly("0.0250");
        assertThat(evaluate(truth, HIT, MAP, "--split=detected").parseValues()).containsExactly("1.0000");
        assertThat(evaluate(
                                truth,
                                HIT,
                                MAP,
                                "--test-list",
                                writeFile("list.txt", "a.avi\r\n\r\nv3.avi\r\nother.avi\r\n"))
                        .parseValues())
                .containsExactly("0.5000");
    }

    @Test
    void inclusiveCornersAddAPixel() throws IOException {
        String truth = BOXES + "a,0,run,0,0,9,9\n";
        String half = SCORED + "a,0,run,0,0,4,9,1\n";
        assertThat(evaluate(truth, half, MAP, "--protocol=act").parseValues()).containsExactly("0.0000");
        assertThat(evaluate(truth, half, MAP, "--inclusive=truth,detections").parseValues())
                .containsExactly("1.0000");
    }

    @Test
    void avaFilesChooseTheirProtocolAndTakeItsLists() throws IOException {
        String truth = "v,0902,0,0,0.5,0.5,1,0\nv,0903,0,0,0.5,0.5,1,0\nv,0902,0,0,0.5,0.5,2,0\n";
        String detections = "v,0902,0,0,0.5,0.5,1,0.5\nv,0903,0.5,0.5,1,1,1,0.9\n";
        Path actions = writeFile("actions.pbtxt", "item {\n  name: \"bend\"\n  id: 1\n}\n");
        assertThat(evaluate(truth, detections).parseValues()).containsExactly("0.1250");
        assertThat(evaluate(truth, detections, "--actions", actions).parseValues())
                .containsExactly("0.2500");
        assertThat(evaluate(truth, detections, "--exclude", writeFile("excluded.csv", "v,0903\n"))
                        .parseValues())
                .containsExactly("0.5000");
    }

    private EvaluationResult evaluate(String truth, String detections, Object... options) throws IOException {
        return EvaluationResult.run(writeFile("truth.csv", truth), writeFile("detections.csv", detections), options);
    }

    private Path writeFile(String name, String text) throws IOException {
        return Files.writeString(directory.resolve(name), text);
    }
}
