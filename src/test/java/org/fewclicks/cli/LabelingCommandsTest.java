package org.fewclicks.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.NameNormalizer;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.annotation.format.CsvFiles;
import org.fewclicks.annotation.format.LabelFiles;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Tube;
import org.fewclicks.labeling.propagation.SpriteVideo;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** suggest and fill, as a user runs them. */
@Tag("slow")
class LabelingCommandsTest {
    private static final SpriteVideo SPRITE = SpriteVideo.createOscillating(40);
    private static final String BOXES = "video,frame,label,x1,y1,x2,y2\n";

    @TempDir
    private Path directory = Path.of("");

    private Path videos = Path.of("");
    private Path out = Path.of("");

    @BeforeEach
    void render() {
        videos = directory.resolve("videos");
        out = directory.resolve("out.csv");
        SPRITE.write(videos.resolve("day 1/swing.mp4"));
    }

    @Test
    void suggestedFramesFillTheVideo() throws IOException {
        run("suggest", "--budget", "10%").assertSuccess();
        assertThat(Files.readAllLines(out).get(0)).isEqualTo("video,frame,utility");
        int[] frames = readSuggestedFrames();
        assertThat(frames).hasSize(4);
        Path labels = directory.resolve("labels.csv");
        CsvFiles.writeBoxes(labels, List.of(new Instance("day 1/swing", "swing", "a", SPRITE.getKeyframes(frames))));

        run("fill", "--labels", labels).assertSuccess();

        assertThat(readFilledTube().iou(SPRITE.getGroundTruth())).isGreaterThan(0.9);
        assertThat(Files.readAllLines(out))
                .filteredOn(row -> row.endsWith(",1,drawn"))
                .hasSize(4);
        assertThat(Files.readAllLines(out))
                .filteredOn(row -> row.endsWith(",filled"))
                .hasSize(36);

        run("suggest", "--labels", labels, "--budget", 1000).assertSuccess();
        assertThat(readSuggestedFrames()).hasSize(36).doesNotContain(frames);
    }

    @Test
    void aModelsQueueOmitsWhatTheLabelsAnswerAndIsNoLabelFile() throws IOException {
        Path model = Path.of("src/test/resources/models/format-1.model");
        run("suggest", "--model", model, "--budget", 1).assertSuccess();
        List<String> rows = Files.readAllLines(out);
        assertThat(rows).hasSize(2).startsWith("video,frame,utility,start_frame,end_frame,label,score,x1,y1,x2,y2");
        assertThat(rows.getLast()).startsWith("day 1/swing,");

        run("fill", "--labels", writeLabels(Files.readString(out))).assertBadInput();
        run(
                        "suggest",
                        "--model",
                        model,
                        "--budget",
                        5,
                        "--labels",
                        writeLabels("video,label,start_frame,end_frame,status\nday 1/swing,,,,empty\n"))
                .assertSuccess();
        assertThat(Files.readAllLines(out)).containsExactly(rows.getFirst());
    }

    @Test
    void aFilledFileComesBackAsItsDrawnBoxes() throws IOException {
        run("fill", "--labels", writeLabels(BOXES + "day 1/swing,16,swing,60,30,100,90\n"))
                .assertSuccess();
        String filled = Files.readString(out);

        run("fill", "--labels", writeLabels(filled)).assertSuccess();
        assertThat(out).hasContent(filled);
        run("suggest", "--labels", writeLabels(filled.replaceFirst("filled", "Drawn")), "--budget", 1000)
                .assertSuccess();
        assertThat(readSuggestedFrames()).hasSize(38).doesNotContain(0, 16);
        assertThat(run("fill", "--labels", writeLabels(filled.replace("drawn", "filled")))
                        .assertBadInput())
                .contains("give the clicks");
        assertThat(run("fill", "--labels", writeLabels(filled.replaceFirst("filled", "mine")))
                        .assertBadInput())
                .contains("labels.csv:2", "'mine'");
    }

    @Test
    void drawnBoxesKeepEveryDigit() throws IOException {
        run("fill", "--labels", writeLabels(BOXES + "day 1/swing,0,=swing,-3.123456789,30,100.5,90\n"))
                .assertSuccess();
        assertThat(Files.readAllLines(out).subList(0, 2))
                .containsExactly(
                        "video,frame,label,track,x1,y1,x2,y2,score,source",
                        "day 1/swing,0,'=swing,0,-3.123456789,30,100.5,90,1,drawn");
    }

    @Test
    void aClickGivesBoxes() throws IOException {
        run("fill", "--labels", writeLabels("video,frame,label,x,y\nday 1/swing,16,swing,80,60\n"))
                .assertSuccess();
        assertThat(readFilledTube().length()).isEqualTo(40);
        assertThat(readFilledTube().iou(SPRITE.getGroundTruth())).isGreaterThan(0.6);
        assertThat(out).content().doesNotContain("drawn");
    }

    @Test
    void aClickCorrectsAPropagatedBoxThatMissesIt() throws IOException {
        Path points =
                Files.writeString(directory.resolve("p.csv"), "video,frame,label,x,y\nday 1/swing,8,swing,20,60\n");
        run("fill", "--labels", writeLabels(BOXES + "day 1/swing,0,swing,60,30,100,90\n"), "--labels", points)
                .assertSuccess();
        assertThat(readFilledTube().box(8).contains(new Point(20, 60))).isTrue();
        assertThat(readFilledTube().box(0)).isEqualTo(SPRITE.getGroundTruth().box(0));
    }

    @Test
    void reachLimitsATrack() throws IOException {
        run("fill", "--labels", writeLabels(BOXES + "day 1/swing,16,swing,60,30,100,90\n"), "--reach", 3)
                .assertSuccess();
        assertThat(List.of(readFilledTube().first(), readFilledTube().last())).containsExactly(13, 19);
    }

    @ParameterizedTest
    @ValueSource(strings = {"task.xml", "task.json"})
    void aTaskMarksTheFramesKeepsTheLabelsAndComesBackWithoutItsMarker(String name) throws IOException {
        Path labels = writeLabels(BOXES + "day 1/swing,16,swing,60,30,100,90\n");
        run("suggest", "--labels", labels, "--budget", 3).assertSuccess();
        int[] frames = readSuggestedFrames();
        Path task = directory.resolve(name);
        CommandResult.run("suggest", "--videos", videos, "--labels", labels, "--budget", 3, "--out", task)
                .assertSuccess();

        AnnotationSet written = LabelFiles.read(task, VideoMetadataProvider.UNKNOWN);
        assertThat(written.getAllClasses()).containsExactly("swing");
        assertThat(written.detections()).isEmpty();
        String text = Files.readString(task);
        String markerKeyframe =
                name.endsWith(".xml") ? "frame=\"(\\d+)\" keyframe=\"1\" outside=\"0\"" : "\"frame\" : (\\d+)";
        assertThat(Pattern.compile(markerKeyframe)
                        .matcher(text.substring(text.lastIndexOf(NameNormalizer.MARKER_LABEL)))
                        .results()
                        .mapToInt(match -> Integer.parseInt(match.group(1)) - (name.endsWith(".xml") ? 0 : 1))
                        .toArray())
                .isEqualTo(frames);
        run("fill", "--labels", task).assertSuccess();
        assertThat(readFilledTube().length()).isEqualTo(40);
    }

    @Test
    void imagesShowTheSuggestedFrames() throws IOException {
        run("suggest", "--budget", 2, "--images", directory.resolve("images")).assertSuccess();
        for (int frame : readSuggestedFrames()) {
            BufferedImage image = ImageIO.read(directory
                    .resolve("images/day 1/swing/%06d.jpg".formatted(frame))
                    .toFile());
            Point center = SPRITE.getGroundTruth().box(frame).center();
            int color = image.getRGB((int) center.x(), (int) center.y());
            assertThat(image.getWidth()).isEqualTo(SpriteVideo.SIZE.width());
            assertThat((color >> 16 & 255) - (color & 255)).as("red over blue").isGreaterThan(100);
        }
    }

    @Test
    void badInputIsRefusedAndNothingIsWritten() throws IOException {
        for (String budget : List.of("0", "2.5", "101%", "many", "1%")) {
            assertThat(run("suggest", "--budget", budget).assertBadInput()).contains("--budget");
        }
        for (String row : List.of("day 1/swing,40,a,1,1,9,9", "day 1/swing,0,a,200,1,209,9", "gone,0,a,1,1,9,9")) {
            Path labels = writeLabels(BOXES + "day 1/swing,3,a,1,1,9,9\n" + row);
            assertThat(run("fill", "--labels", labels).assertBadInput()).contains("labels.csv:3");
            assertThat(run("suggest", "--labels", labels, "--budget", 1).assertBadInput())
                    .contains("labels.csv:3");
        }
        Path labels = writeLabels(BOXES + "day 1/swing,3,a,1,1,9,9\n");
        assertThat(CommandResult.run("fill", "--videos", videos, "--labels", labels, "--out", labels)
                        .assertBadInput())
                .contains("also the input");
        assertThat(out).doesNotExist();
    }

    @Test
    void anUnreadableVideoIsNamedAndTheRestIsKept() throws IOException {
        Files.writeString(videos.resolve("broken.mp4"), "not a video");
        assertThat(run("suggest", "--budget", 3).assertBadInput()).contains("broken.mp4");
        assertThat(readSuggestedFrames()).hasSize(3);
        Path labels = writeLabels(BOXES + "broken,0,a,1,1,9,9\nday 1/swing,3,a,1,1,9,9\n");
        assertThat(run("fill", "--labels", labels).assertBadInput()).contains("broken.mp4");
        assertThat(readFilledTube().length()).isEqualTo(40);
    }

    /** Deletes the previous output, which may be of another kind. */
    private CommandResult run(Object... arguments) throws IOException {
        Files.deleteIfExists(out);
        return CommandResult.run(Stream.concat(Stream.of(arguments), Stream.of("--videos", videos, "--out", out))
                .toArray());
    }

    private Path writeLabels(String text) throws IOException {
        return Files.writeString(directory.resolve("labels.csv"), text);
    }

    private int[] readSuggestedFrames() throws IOException {
        return Files.readAllLines(out).stream()
                .skip(1)
                .mapToInt(row -> Integer.parseInt(row.split(",", 0)[1]))
                .toArray();
    }

    private Tube readFilledTube() {
        List<Detection> tracks = CsvFiles.readDetections(out);
        assertThat(tracks).hasSize(1);
        return tracks.get(0).instance().tube();
    }
}
