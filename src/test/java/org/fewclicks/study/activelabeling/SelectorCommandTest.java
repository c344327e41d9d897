package org.fewclicks.study.activelabeling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.base.BadInputException;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.experiment.ExperimentFixture;
import org.fewclicks.labeling.FrameWeighting;
import org.fewclicks.labeling.LabeledFramePool;
import org.fewclicks.labeling.selection.AcquisitionFunction;
import org.fewclicks.labeling.selection.ApuSettings;
import org.fewclicks.labeling.selection.CommandScorer;
import org.fewclicks.labeling.selection.FrameSelector;
import org.fewclicks.labeling.selection.SelectionScope;
import org.fewclicks.labeling.selection.SelectorCommand;
import org.fewclicks.nn.FrameId;
import org.fewclicks.nn.MovingSquareFixtures;
import org.fewclicks.study.external.OwnMethodGuide;
import org.fewclicks.video.Video;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelectorCommandTest {
    private static final List<Video> VIDEOS = IntStream.range(0, MovingSquareFixtures.VIDEO_COUNT)
            .mapToObj(index -> new Video(
                    "v" + index,
                    Path.of("v" + index),
                    MovingSquareFixtures.SIZE,
                    MovingSquareFixtures.FRAME_COUNT,
                    CacheKey.of(index)))
            .toList();

    private static final AnnotationOracle ORACLE = MovingSquareFixtures.createOracle();
    private static final LabeledFramePool POOL =
            ORACLE.labelFrames(ORACLE.createEmptyPool(), List.of(new FrameId(0, 0)));
    private static final List<double[]> UNCERTAINTY = Collections.nCopies(
            VIDEOS.size(),
            IntStream.range(0, MovingSquareFixtures.FRAME_COUNT)
                    .mapToDouble(frame -> frame == 15 ? 1 : 0)
                    .toArray());

    private final Path directory;
    private final Cache cache;
    private final CommandScorer scorer;

    SelectorCommandTest(@TempDir Path directory) {
        this.directory = OwnMethodGuide.toRelative(directory);
        cache = new Cache(directory.resolve("cache"));
        scorer = new CommandScorer(VIDEOS, _ -> AnnotationSet.EMPTY, cache);
    }

    @Test
    void theDocumentedScriptScoresByUncertaintyAndDistance() throws IOException {
        Path script = OwnMethodGuide.saveBlock("python", 1, directory.resolve("my selector.py"));
        assertThat(Files.readAllLines(script)).hasSizeLessThanOrEqualTo(20);

        List<double[]> scores =
                scorer.scoreFrames(new SelectorCommand("python3 '" + script + "'"), POOL, UNCERTAINTY, 3, 1);

        // Frame 15 is 15 frames from the label of video 0, and frame 7 is then 7 from the nearest taken frame.
        assertThat(new double[] {scores.get(0)[15], scores.get(0)[7], scores.get(1)[15], scores.get(1)[0]})
                .containsExactly(30, 7, 40, 15);
    }

    @Test
    void theLoopLabelsTheFramesWithTheHighestScores() throws IOException {
        SelectorCommand command = writeScript("""
                import json
                assert json.load(open(directory + "/request.json")) == {"seed": 4, "count": 3}
                assert sum(row["labeled"] == "1" for row in rows) == 1
                write(f"{row['video']},{row['frame']},{int(row['frame']) if row['video'] == 'v7' else -1}" for row in rows)
                """);
        ActiveLearningSettings settings = new ActiveLearningSettings(
                new FrameSelector(AcquisitionFunction.COMMAND, SelectionScope.GLOBAL, ApuSettings.PUBLISHED, command),
                new BudgetSchedule(2, 0.5, 2, 100, 1, 1),
                InterpolationMode.LINEAR,
                FrameWeighting.MGW,
                2);

        LabeledFramePool labels = new ActiveLearningLoop(
                        MovingSquareFixtures.createInputs(cache),
                        ORACLE,
                        List.of(new FrameId(0, 0)),
                        Optional.empty(),
                        Optional.of(scorer),
                        cache)
                .runToLastRound(settings, 4)
                .labels();

        assertThat(labels.getLabeledFrameCount()).isEqualTo(4);
        assertThat(labels.getLabels(7)).containsOnlyKeys(17, 18, 19);
    }

    @Test
    void scoresAreCachedUntilTheScriptChanges() throws IOException {
        String script = "import time\nwrite(f\"{row['video']},{row['frame']},{time.time()}\" for row in rows)\n";
        double first = score(writeScript(script));

        assertThat(score(writeScript(script))).isEqualTo(first);
        assertThat(score(writeScript(script.replace("time.time()", "7")))).isEqualTo(7);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            raise ValueError("no weights") | (?s)selector-command exited with code 1: python3 .*ValueError: no weights
            pass                           | selector-command wrote no scores.csv into its last argument: .*
            write(["v0,1,nan"])            | .*scores.csv:2: score must be a finite number.*
            write(["w0,1,1"])              | .*scores.csv:2: unknown video 'w0'; did you mean 'v0'.
            write(["v0,20,1"])             | .*scores.csv:2: frame 20, but video 'v0' has frames 0 to 19
            write(["v0,1,1", "v0,1,2"])    | .*scores.csv:3: a second score for frame 1 of video 'v0'
            write(["v0,1,1"])              | .*unlabeled frames without a score: 198, such as frame 2 of video 'v0'
            """)
    void aFailureOrABadFileIsReported(String script, String expectedMessage) {
        assertThatThrownBy(() -> score(writeScript(script)))
                .isInstanceOf(BadInputException.class)
                .hasMessageMatching(expectedMessage);
    }

    @Test
    void invalidCommandsAreRejected() {
        assertThatThrownBy(() -> score(new SelectorCommand("./" + directory.resolve("absent"))))
                .hasMessageContaining("cannot start");
        assertThatThrownBy(() -> new SelectorCommand("python3 a.py --weights=/data/a.pt"))
                .hasMessageContaining("not '/data/a.pt'");
        assertThatThrownBy(() -> new SelectorCommand("python3 'a.py")).hasMessageContaining("not closed");
        assertThatThrownBy(() -> ExperimentFixture.of("asl-scope")
                        .withOverrides("selector=command")
                        .resolve())
                .hasMessageContaining("requires selector-command");
    }

    private double score(SelectorCommand command) {
        return scorer.scoreFrames(command, POOL, UNCERTAINTY, 3, 1).getFirst()[1];
    }

    /** {@code body} can use {@code directory}, the {@code rows} of frames.csv, and {@code write} for the lines of scores.csv. */
    private SelectorCommand writeScript(String body) throws IOException {
        return new SelectorCommand("python3 " + Files.writeString(directory.resolve("script.py"), """
                import csv, sys
                directory = sys.argv[1]
                rows = list(csv.DictReader(open(directory + "/frames.csv")))
                def write(lines):
                    with open(directory + "/scores.csv", "w") as file:
                        print("video,frame,score", *lines, sep="\\n", file=file)
                """ + body));
    }
}
