package org.fewclicks.annotation.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import javax.imageio.ImageIO;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.BoxSource;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.TrackBoxes;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.annotation.VideoProperties;
import org.fewclicks.annotation.format.pickle.PickleValue;
import org.fewclicks.base.OutputGuard;
import org.fewclicks.dataset.RenderedDatasetFixture;
import org.fewclicks.dataset.VideoDirectory;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Tube;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The AVA, ACT, COCO and YOLO writers, on a video of 60 frames of 32x24 pixels at 25 frames per second. */
class TrainingExportsTest {
    private static final Box BOX = new Box(8, 6, 16, 18);

    @TempDir
    static Path fixtureDirectory;

    @SuppressWarnings("NullAway.Init")
    private static VideoMetadataProvider videos;

    @TempDir
    Path directory;

    @BeforeAll
    static void writeVideo() throws IOException {
        RenderedDatasetFixture fixture = RenderedDatasetFixture.create(fixtureDirectory);
        fixture.writeVideo("day/a.mp4", 60);
        videos = new VideoDirectory(fixture.root(), fixture.cache());
    }

    @Test
    void avaHasRowsAtWholeSecondsALabelMapAndProposals() throws IOException {
        Path file = write(
                "train.csv", AnnotationFormats.AVA, createTrack("walk", 0, 30), createTrack("say \"hi\"", 20, 26));
        assertThat(file).hasContent("""
                day/a,0000,0.25,0.25,0.5,0.75,2,0
                day/a,0001,0.25,0.25,0.5,0.75,2,0
                day/a,0001,0.25,0.25,0.5,0.75,1,1
                """);
        assertThat(directory.resolve("train.pbtxt"))
                .content()
                .startsWith("label {\n  name: \"say \\042hi\\042\"\n  label_id: 1\n}\n");
        assertThat(PickleValue.read(directory.resolve("train_proposals.pkl"))
                        .get("day/a,0001")
                        .asMatrix(5))
                .isDeepEqualTo(new double[][] {{0.25, 0.25, 0.5, 0.75, 1}});
        assertThat(LabelFiles.read(file, videos).getBoxes())
                .containsExactly(
                        new Instance("day/a", "walk", "0", Tube.still(0, 25, BOX)),
                        new Instance("day/a", "say \"hi\"", "1", Tube.still(25, 25, BOX)));
    }

    @Test
    void avaKeepsAnActionBetweenTwoSeconds() {
        assertThat(write("short.csv", AnnotationFormats.AVA, createTrack("peck", 42, 45)))
                .hasContent("day/a,0002,0.25,0.25,0.5,0.75,1,0");
    }

    @Test
    void avaReplacesNoFileBesideItsOutput() throws IOException {
        Path labelMap = Files.writeString(directory.resolve("train.pbtxt"), "mine");
        assertThatThrownBy(() -> write("train.csv", AnnotationFormats.AVA, createTrack("walk", 0, 30)))
                .hasMessageContaining("train.pbtxt");
        assertThat(labelMap).hasContent("mine");
        assertThat(directory.resolve("train.csv")).doesNotExist();
    }

    @Test
    void avaUnitsAreConvertedOnlyWhereTheVideoIsKnown() throws IOException {
        Path file = Files.writeString(directory.resolve("own.csv"), "day/a,2,0.25,0.25,0.5,0.75,4,0\n");
        assertThat(LabelFiles.read(file, videos).getBoxes())
                .containsExactly(new Instance("day/a", "4", "0", Tube.still(50, 50, BOX)));
        assertThat(LabelFiles.read(file, VideoMetadataProvider.UNKNOWN).getProperties("day/a"))
                .isEqualTo(VideoProperties.UNKNOWN
                        .withCoordinateUnit(VideoProperties.CoordinateUnit.FRACTIONS)
                        .withClockRate(1));
        Files.writeString(file, "day/a,902,0.25,0.25,0.5,0.75,4,0\n");
        assertThatThrownBy(() -> LabelFiles.read(file, videos)).hasMessageContaining("second 902 is past the end");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"4.0,1.0 | 0", "4,2.0 | 0", "4,1 | 0", "4,1.0 | 1", "4,0.5 | 1"})
    void avaPersonIdsAreDistinguishedFromScores(String lastColumns, int detectionCount) throws IOException {
        Path file = Files.writeString(directory.resolve("own.csv"), "Title\nday/a,2,0.25,0.25,0.5,0.75," + lastColumns);
        AnnotationSet annotations = LabelFiles.read(file, videos);
        assertThat(annotations.detections()).hasSize(detectionCount);
        assertThat(annotations.tracks()).hasSize(1 - detectionCount);
    }

    @Test
    void actHasOneTubeForEachIntervalWithInclusiveCornersAndFramesFromOne() {
        Tube paused = new Tube.Builder().add(0, BOX).add(1, BOX).add(9, BOX).build();
        AnnotatedTrack track = AnnotatedTrack.fromCompleteTube(new Instance("day/a", "walk", "ewe", paused));
        Path file = write("GT.pkl", AnnotationFormats.ACT, track);
        PickleValue pickle = PickleValue.read(file);
        assertThat(pickle.get("gttubes")
                        .get("day/a")
                        .asDict()
                        .values()
                        .iterator()
                        .next()
                        .asList())
                .map(array -> Arrays.deepToString(array.asMatrix(5)))
                .containsExactly(
                        "[[1.0, 8.0, 6.0, 15.0, 17.0], [2.0, 8.0, 6.0, 15.0, 17.0]]", "[[10.0, 8.0, 6.0, 15.0, 17.0]]");
        assertThat(pickle.get("resolution").get("day/a").asList())
                .map(PickleValue::asNumber)
                .containsExactly(24.0, 32.0);
        assertThat(LabelFiles.read(file, videos).tracks()).containsExactly(track);
    }

    @Test
    void yoloHasAnImageAndALabelFileForEachFrameWithABox() throws IOException {
        Path dataset = write("yolo", AnnotationFormats.YOLO, createTrack("walk", 3, 3), createTrack("no", 3, 4));
        assertThat(dataset.resolve("labels/train/day%2Fa_000003.txt"))
                .hasContent("1 0.375 0.5 0.25 0.5\n0 0.375 0.5 0.25 0.5");
        assertThat(ImageIO.read(dataset.resolve("images/train/day%2Fa_000004.jpg")
                                .toFile())
                        .getWidth())
                .isEqualTo(32);
        assertThat(dataset.resolve("data.yaml")).content().contains("- 'no'\n- walk\n");
        assertThatThrownBy(() -> write("yolo", AnnotationFormats.YOLO, createTrack("walk", 5, 5)))
                .hasMessageContaining("already exists");
    }

    @Test
    void cocoHasItsImagesBesideIt() {
        AnnotatedTrack track = createTrack("walk", 1, 3);
        Path file = write("coco.json", AnnotationFormats.COCO, track);
        assertThat(directory.resolve("coco_images/day/a/000003.jpg")).isNotEmptyFile();
        assertThat(LabelFiles.read(file, videos).tracks()).containsExactly(track);
    }

    @ParameterizedTest
    @CsvSource({"ava, out.csv", "act, out.pkl", "coco, out.json", "yolo, out"})
    void filledBoxesNeverComeBackAsDrawn(String format, String name) {
        AnnotatedTrack track = createTrack("walk", 24, 26)
                .withBoxes(Optional.of(TrackBoxes.of(Tube.still(24, 26, BOX), BoxSource.FILLED)));
        assertThat(LabelFiles.read(write(name, AnnotationFormats.parse(format), track), videos)
                        .tracks())
                .isNotEmpty()
                .allMatch(read -> read.getDrawnBoxes().isEmpty());
    }

    @ParameterizedTest
    @CsvSource({"ava, out.csv", "act, out.pkl", "coco, out.json", "yolo, out"})
    void theGapsOfASparseTrackNeverBecomeBackground(String format, String name) {
        AnnotatedTrack sparse = AnnotatedTrack.fromSparseBoxes(new Instance(
                "day/a",
                "run",
                "0",
                new Tube.Builder().add(10, BOX).add(40, BOX).build()));
        assertThatThrownBy(() -> write(name, AnnotationFormats.parse(format), sparse, createTrack("walk", 25, 25)))
                .hasMessageContaining("run fill first");
        assertThat(directory).isEmptyDirectory();
    }

    private Path write(String name, AnnotationFormat format, AnnotatedTrack... tracks) {
        Path file = directory.resolve(name);
        new OutputGuard(List.of())
                .writeAll(() -> AnnotationExporter.write(
                        file, format, AnnotationSet.EMPTY.withTracks(List.of(tracks)), videos));
        return file;
    }

    private static AnnotatedTrack createTrack(String label, int first, int last) {
        return AnnotatedTrack.fromCompleteTube(new Instance("day/a", label, "0", Tube.still(first, last, BOX)));
    }
}
