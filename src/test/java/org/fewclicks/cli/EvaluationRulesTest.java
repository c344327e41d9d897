package org.fewclicks.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.fewclicks.annotation.format.pickle.PickleWriter;
import org.fewclicks.base.AtomicFiles;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The official scripts' rules, and inputs whose naive score would be wrong. */
class EvaluationRulesTest {
    private static final String BOXES = "video,frame,label,track,x1,y1,x2,y2\n";
    private static final String SCORED = "video,frame,label,track,x1,y1,x2,y2,score\n";
    private static final String VIDEO_MAP = "--metric=video-map@0.5";
    private static final String FRAME_MAP = "--metric=frame-map@0.5";
    private static final String AVA_TRUTH = "m,0910,0.2,0.2,0.6,0.8,7,3\n";
    private static final String AVA_HIT = "m,0910,0.2,0.2,0.6,0.8,7,0.4\n";

    @TempDir
    Path directory;

    @Test
    void avaScoresOnlyTheKeyframesOfTheTruth() throws IOException {
        String detections = AVA_HIT + "m,0911,0.2,0.2,0.6,0.8,7,0.9\n";
        assertThat(evaluate(AVA_TRUTH, detections + "other,0910,0.2,0.2,0.6,0.8,7,0.9\n")
                        .parseValues())
                .containsExactly("1.0000");
        assertThat(evaluate(AVA_TRUTH + "m,0911\n", detections).parseValues()).containsExactly("0.5000");
        assertThat(evaluate(AVA_TRUTH, detections, "--frames=all").parseValues())
                .containsExactly("0.5000");
        assertThat(evaluate(AVA_TRUTH, "m,10,0.2,0.2,0.6,0.8,7,0.4\n").assertRejected())
                .contains("no detection is on an annotated frame");
    }

    @ParameterizedTest
    @CsvSource({"49, 1.0000", "50, 0.0000"})
    void avaReadsTheTop50OfAKeyframeAfterTheActionList(int higherScoringCount, String expected) throws IOException {
        String detections = AVA_HIT + repeat(0, higherScoringCount, i -> "m,0910,0.2,0.2,0.6,0.8," + (20 + i) + ",0.5");
        assertThat(evaluate(AVA_TRUTH, detections).parseValues()).containsExactly(expected);
        Path actions = writeFile("actions.pbtxt", "item {\n  name: \"sit\"\n  id: 7\n}\n");
        assertThat(evaluate(AVA_TRUTH, detections, "--actions", actions).parseValues())
                .containsExactly("1.0000");
    }

    @Test
    void avaAcceptsRepeatedPersonIdsAndIntegerScores() throws IOException {
        String truth = "m,5,0,0,0.2,1,7,0\nm,5,0.5,0,0.9,1,7,0\n";
        assertThat(evaluate(truth, "m,5,0,0,0.2,1,7,9\nm,5,0.5,0,0.9,1,7,8\nm,5,0,0,0.2,1,7,2\n")
                        .parseValues())
                .containsExactly("1.0000");
        assertThat(evaluate(truth + truth, AVA_HIT).assertRejected()).contains("truth.csv:3: duplicate");
    }

    @Test
    void avaUnitsAreNeverComparedWithPixels() throws IOException {
        assertThat(evaluate(AVA_TRUTH, SCORED + "m,910,7,0,20,20,60,80,1\n").assertRejected())
                .contains("timed in seconds");
        assertThat(evaluate(AVA_TRUTH, SCORED + "m,910,7,0,0.2,0.2,0.6,0.8,1\n").parseValues())
                .containsExactly("1.0000");
    }

    @Test
    void multiSportsSkipsItsSixClasses() throws IOException {
        List<String> labels = List.of(
                "football shoot",
                "aerobic kick jump",
                "aerobic off axis jump",
                "aerobic butterfly jump",
                "aerobic balance turn",
                "basketball save",
                "basketball_jump_ball");
        String truth = BOXES + repeat(0, 7, i -> "a,0," + labels.get(i) + ",0,0,0,9,9");
        String detections = SCORED + "a,0,football shoot,0,0,0,9,9,1\n";
        assertThat(evaluate(truth, detections, VIDEO_MAP, "--protocol=multisports")
                        .parseValues())
                .containsExactly("1.0000");
        assertThat(evaluate(truth, detections, VIDEO_MAP).parseValues()).containsExactly("0.1429");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "video,frame,label,track_id,x1,y1,x2,y2",
                "Video ID,frame_idx,class,Object ID,xmin,ymin,xmax,ymax",
                "clip,frame_number,action,tube,left,top,right,bottom"
            })
    void synonymsOfColumnsGiveTheSameScore(String header) throws IOException {
        String truth = header + "\n" + formatTwoTracks("") + header + "\n";
        assertThat(evaluate(truth, header + ",confidence\n" + formatTwoTracks(",0.5"))
                        .parseValues())
                .containsOnly("1.0000");
        assertThat(evaluate(truth, SCORED + formatTwoTracks(",0.5")).parseValues())
                .containsOnly("1.0000");
    }

    @Test
    void anUnknownColumnThatWouldChangeTheScoreIsRejected() throws IOException {
        String detections = SCORED + formatTwoTracks(",0.5");
        assertThat(evaluate(BOXES.replace("track", "goat") + formatTwoTracks(""), detections)
                        .assertRejected())
                .contains("'goat' appears to identify the instances");
        String flagged = BOXES.replace("\n", ",ignore\n");
        assertThat(evaluate(flagged + formatTwoTracks(",True"), detections).assertRejected())
                .contains("truth.csv:2: the column 'ignore'");
        assertThat(evaluate(flagged + formatTwoTracks(",0"), detections).parseValues())
                .containsOnly("1.0000");
    }

    @Test
    void truthWithATrackWithoutBoxesIsRejected() throws IOException {
        String truth =
                "video,frame,label,track,x1,y1,x2,y2,start_frame,end_frame\na,0,run,0,0,0,9,9,,\na,,run,1,,,,,5,9\n";
        assertThat(evaluate(truth, SCORED + "a,0,run,0,0,0,9,9,1\n").assertRejected())
                .contains("track '1'", "has no box");
    }

    @Test
    void sparseTruthNeedsAChoiceOfFrames() throws IOException {
        String truth = BOXES + repeat(0, 3, i -> "a," + (10 + 10 * i) + ",run,0,0,0,9,9");
        String detections = SCORED + repeat(5, 35, frame -> "a," + frame + ",run,0,0,0,9,9,1");
        assertThat(evaluate(truth, detections).assertRejected()).contains("the truth is sparse", "frame 11");
        assertThat(evaluate(truth, detections, "--frames=annotated").parseValues())
                .containsOnly("1.0000");
        assertThat(evaluate(truth, detections, "--frames=all", FRAME_MAP).parseValues())
                .containsExactly("0.1000");
    }

    @Test
    void oneBoxPerActionIsSparseAndHasNoTubes() throws IOException {
        String truth = BOXES + "a,10,run,0,0,0,9,9\na,20,run,1,0,0,9,9\n";
        String detections = SCORED + repeat(5, 35, frame -> "a," + frame + ",run,0,0,0,9,9,1");
        assertThat(evaluate(truth, detections, FRAME_MAP).assertRejected()).contains("the truth is sparse");
        assertThat(evaluate(truth, detections, "--frames=annotated", FRAME_MAP).parseValues())
                .containsExactly("1.0000");
        assertThat(evaluate(truth, detections, "--frames=annotated", VIDEO_MAP).assertRejected())
                .contains("every track of the truth has one box");
    }

    @Test
    void tracksAnnotatedOnDifferentFramesDoNotPenalizeEachOther() throws IOException {
        String truth = BOXES
                + repeat(0, 3, i -> "a," + 10 * i + ",run,0,0,0,9,9")
                + repeat(0, 2, i -> "a," + (5 + 10 * i) + ",run,1,50,0,59,9");
        String detections = SCORED
                + repeat(0, 21, frame -> "a," + frame + ",run,0,0,0,9,9,1")
                + repeat(5, 16, frame -> "a," + frame + ",run,1,50,0,59,9,1");
        assertThat(evaluate(truth, detections, "--frames=annotated").parseValues())
                .containsOnly("1.0000");
    }

    @Test
    void aPauseInDenseTruthIsBackground() throws IOException {
        String truth = BOXES
                + repeat(0, 3, frame -> "a," + frame + ",run,0,0,0,9,9")
                + repeat(7, 10, frame -> "a," + frame + ",run,0,0,0,9,9");
        String detections = SCORED + repeat(0, 10, frame -> "a," + frame + ",run,0,0,0,9,9,1");
        assertThat(evaluate(truth, detections, FRAME_MAP).parseValues()).containsExactly("0.6000");
    }

    @Test
    void perFrameDetectionsAreLinkedForVideoMapOnly() throws IOException {
        String truth = BOXES + repeat(0, 21, frame -> "a," + frame + ",run,0,0,0,9,9");
        String detections = SCORED + repeat(0, 3, i -> "a," + 10 * i + ",run," + i + ",0,0,9,9,0.7");
        EvaluationResult result = evaluate(truth, detections, "--metric=video-map@0.95", FRAME_MAP);
        assertThat(result.parseValues()).containsExactly("1.0000", "0.1429");
        assertThat(result.err()).contains("linked 3 per-frame detections into 1 tubes");
    }

    @Test
    void detectionPicklesReferToTheTruthsClassesVideosAndCorners() throws IOException {
        double[][] tube = {{1, 2, 2, 3, 3}, {2, 2, 2, 3, 3}};
        Path truth = writeActTruth(tube, List.of(List.of("x/b", "x/a")));
        Path frames =
                writePickle("frames.pkl", new double[][] {{1, 1, 1, 0.9, 2, 2, 3, 3}, {1, 2, 1, 0.9, 2, 2, 3, 3}});
        Path tubes = writePickle("tubes.pkl", Map.of(0, List.of(), 1, List.<Object>of((Object)
                new Object[] {"x/a", 1, tube})));
        double[][] scoredTube = {{1, 2, 2, 3, 3, 0.1}, {2, 2, 2, 3, 3, 0.2}};
        Path oneVideo =
                writePickle("moc/x/a_tubes.pkl", Map.of(1, List.<Object>of((Object) new Object[] {scoredTube, 1})));
        for (Path detections : List.of(frames, tubes, oneVideo, directory.resolve("moc"))) {
            assertThat(EvaluationResult.run(truth, detections, "--protocol=act").parseValues())
                    .as("%s", detections)
                    .containsOnly("1.0000");
        }
        assertThat(EvaluationResult.run(writeFile("t.csv", BOXES + "x/a,0,run,0,0,0,9,9\n"), frames)
                        .assertRejected())
                .contains("refer to an ACT ground truth");
    }

    @Test
    void videoIndexesNeedASplitWhereTheTruthHasSeveral() throws IOException {
        Path truth = writeActTruth(new double[][] {{1, 2, 2, 3, 3}}, List.of(List.of("x/b"), List.of("x/a")));
        Path frames = writePickle("frames.pkl", new double[][] {{0, 1, 1, 0.9, 2, 2, 3, 3}});
        assertThat(EvaluationResult.run(truth, frames).assertRejected()).contains("--split N");
        assertThat(EvaluationResult.run(truth, frames, "--split=2").parseValues())
                .containsOnly("1.0000");
    }

    @Test
    void motDistractorsAreNeitherTrueNorFalse() throws IOException {
        writeFile(
                "train/S1/gt/gt.txt",
                "1,1,0,0,10,20,1,1,1\n2,1,0,0,10,20,1,1,1\n1,2,50,0,10,20,0,7,1\n1,3,80,0,10,20,0,3,1\n");
        String hits = "1,1,0,0,10,20,0.5,-1,-1,-1\n2,1,0,0,10,20,0.5,-1,-1,-1\n";
        writeFile("results/S1.txt", hits + "1,2,50,0,10,20,0.9,-1,-1,-1\n");
        Path truth = directory.resolve("train");
        assertThat(EvaluationResult.run(truth, directory.resolve("results"), VIDEO_MAP)
                        .parseValues())
                .containsExactly("1.0000");
        Path onACar = writeFile("results/S1.txt", hits + "1,2,80,0,10,20,0.9,-1,-1,-1\n");
        assertThat(EvaluationResult.run(truth, onACar, VIDEO_MAP).parseValues()).containsExactly("0.5000");
    }

    @Test
    void cocoResultsUseTheTruthsIdsAndSkipCrowds() throws IOException {
        Path truth = writeFile("truth.json", """
                {"images": [{"id": 8, "file_name": "v/000004.jpg"}, {"id": 9, "file_name": "v/000030.jpg"}],
                 "categories": [{"id": 3, "name": "run"}],
                 "annotations": [{"image_id": 8, "category_id": 3, "bbox": [0, 0, 10, 10], "iscrowd": 0},
                                 {"image_id": 8, "category_id": 3, "bbox": [50, 0, 90, 90], "iscrowd": 1}]}""");
        Path results = writeFile("results.json", """
                [{"image_id": 8, "category_id": 3, "bbox": [0, 0, 10, 10], "score": 0.5},
                 {"image_id": 8, "category_id": 3, "bbox": [60, 5, 10, 10], "score": 0.9},
                 {"image_id": 9, "category_id": 3, "bbox": [0, 0, 10, 10], "score": 0.8}]""");
        assertThat(EvaluationResult.run(truth, results, FRAME_MAP).parseValues())
                .containsExactly("0.5000");
        assertThat(EvaluationResult.run(truth, results, FRAME_MAP, "--frames=annotated")
                        .parseValues())
                .containsExactly("0.5000");
    }

    private Path writeActTruth(double[][] tube, List<List<String>> testVideos) throws IOException {
        return writePickle(
                "GT.pkl",
                Map.of(
                        "labels", List.of("sit", "run"),
                        "gttubes", Map.of("x/a", Map.of(1, List.<Object>of((Object) tube)), "x/b", Map.of()),
                        "nframes", Map.of("x/a", 5, "x/b", 5),
                        "train_videos", testVideos.stream().map(_ -> List.of()).toList(),
                        "test_videos", testVideos));
    }

    private static String formatTwoTracks(String suffix) {
        return repeat(0, 4, i -> "a," + (i / 2 * 10 + i % 2) + ",run," + i / 2 + ",0,0,9,9" + suffix);
    }

    private static String repeat(int from, int to, IntFunction<String> formatRow) {
        return IntStream.range(from, to)
                .mapToObj(i -> formatRow.apply(i) + "\n")
                .collect(Collectors.joining());
    }

    private EvaluationResult evaluate(String truth, String detections, Object... options) throws IOException {
        return EvaluationResult.run(writeFile("truth.csv", truth), writeFile("detections.csv", detections), options);
    }

    private Path writePickle(String name, Object value) throws IOException {
        Path file = writeFile(name, "");
        PickleWriter.write(file, value);
        return file;
    }

    private Path writeFile(String name, String text) throws IOException {
        AtomicFiles.writeString(directory.resolve(name), text);
        return directory.resolve(name);
    }
}
