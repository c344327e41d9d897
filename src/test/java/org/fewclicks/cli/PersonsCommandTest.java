package org.fewclicks.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.fewclicks.annotation.PersonBox;
import org.fewclicks.annotation.format.CsvFiles;
import org.fewclicks.base.BadInputException;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.PrecomputedPersonDetections;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Size;
import org.fewclicks.video.Frame;
import org.fewclicks.video.Video;
import org.fewclicks.video.VideoWriter;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PersonsCommandTest {
    private static final Size SIZE = new Size(128, 64);
    private static final int FRAME_COUNT = 35;

    private final float[] table = new float[TinyYolox.ANCHORS * TinyYolox.ROW];
    private final float[] perRed = new float[table.length];

    @TempDir
    private Path directory = Path.of("");

    /** Black, but for a red last frame. */
    @BeforeEach
    void writeVideo() {
        VideoWriter.write(directory.resolve("videos/a.mp4"), SIZE, 25, sink -> {
            for (int frame = 0; frame < FRAME_COUNT; frame++) {
                byte[] bgr = new byte[3 * SIZE.area()];
                for (int i = 2; i < bgr.length && frame == FRAME_COUNT - 1; i += 3) {
                    bgr[i] = (byte) 200;
                }
                sink.accept(new Frame(SIZE, bgr));
            }
        });
    }

    @Test
    void anchorsAreDecodedSuppressedAndClippedToTheFrame() throws IOException {
        float logTwo = (float) Math.log(2);
        setAnchor(8 + 2, 0.5f, 0.5f, logTwo, logTwo, 0.9f, 0.5f);
        setAnchor(8 + 3, -0.4f, 0.5f, logTwo, logTwo, 0.8f, 0.5f);
        setAnchor(64 + 4 + 3, 0.5f, 0.5f, logTwo, logTwo, 0.6f, 0.5f);
        setAnchor(80, 0.25f, 0.25f, -logTwo, -logTwo, 1, 0.019f);
        setAnchor(80 + 2, 0.5f, 0.75f, -logTwo, -logTwo, 1, 1);

        run(TinyYolox.buildModel(table, perRed)).assertSuccess();

        List<PersonBox> persons = CsvFiles.readPersons(directory.resolve("out.csv"));
        assertThat(persons).hasSize(2 * FRAME_COUNT);
        assertThat(persons.subList(0, 2))
                .containsExactly(
                        new PersonBox("a", 0, new Box(24, 8, 56, 40), 0.45),
                        new PersonBox("a", 0, new Box(80, 16, 128, 64), 0.3));
    }

    @Test
    void theModelSeesBlueGreenRedFromZeroTo255PaddedWith114() throws IOException {
        setAnchor(0, 1, 1, 0, 0, 1, 0);
        perRed[5] = 0.001f;

        run(TinyYolox.buildModel(table, perRed)).assertSuccess();

        List<PersonBox> persons = CsvFiles.readPersons(directory.resolve("out.csv"));
        assertThat(persons.get(FRAME_COUNT - 2).score()).isCloseTo(0.001 * 114 / 2, within(0.002));
        assertThat(persons.get(FRAME_COUNT - 1).score()).isCloseTo(0.001 * (114 + 200) / 2, within(0.003));
        assertThat(persons.get(FRAME_COUNT - 1).frame()).isEqualTo(FRAME_COUNT - 1);
    }

    @Test
    void otherModelsAndOtherFilesAreRefused() throws IOException {
        assertThat(run(new byte[] {1, 2, 3}).assertBadInput()).contains("model.onnx: not a YOLOX model");
        assertThat(run(TinyYolox.buildModel(new float[70], new float[70])).assertBadInput())
                .contains("its output is not");
        setAnchor(TinyYolox.ANCHORS - 1, 48, 48, 32, 32, 0, 0);
        assertThat(run(TinyYolox.buildModel(table, perRed)).assertBadInput()).contains("undecoded");
        assertThat(directory.resolve("out.csv")).doesNotExist();
    }

    @Test
    void aVideoWithoutPersonsIsListedAndAnUnlistedVideoIsNamed() throws IOException {
        run(TinyYolox.buildModel(table, perRed)).assertSuccess();
        Path file = directory.resolve("out.csv");
        Video searched = Video.open("a", directory.resolve("videos/a.mp4"), new Cache(directory.resolve("cache")));
        Video unlisted = new Video("late arrival", searched.path(), SIZE, FRAME_COUNT, searched.key());

        assertThat(PrecomputedPersonDetections.read(file, List.of(searched)).apply(searched))
                .isEmpty();
        assertThatThrownBy(() -> PrecomputedPersonDetections.read(file, List.of(searched, unlisted)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("no row for 1 of 2 videos: late arrival");
    }

    @Test
    void aDataSetGetsBoxesForExactlyItsListedVideos() throws IOException {
        setAnchor(0, 1, 1, 0, 0, 1, 1);
        Path model = Files.write(directory.resolve("model.onnx"), TinyYolox.buildModel(table, perRed));
        for (String name : List.of("b", "unlisted")) {
            Files.copy(directory.resolve("videos/a.mp4"), directory.resolve("videos/" + name + ".mp4"));
        }
        Files.writeString(directory.resolve("split.csv"), "video,split\na,train\nb,test\n");
        Files.writeString(
                directory.resolve("boxes.csv"), "video,frame,label,x1,y1,x2,y2\na,0,wave,0,0,9,9\nb,0,wave,0,0,9,9\n");
        Path file = directory.resolve("persons.csv");

        CommandResult.run("persons", "--data", directory, "--detector", model, "--side", TinyYolox.SIDE, "--out", file)
                .assertSuccess();

        assertThat(CsvFiles.readPersons(file))
                .hasSize(2 * FRAME_COUNT)
                .extracting(PersonBox::video)
                .containsOnly("a", "b");
        assertThat(CommandResult.run("persons", "--videos", directory, "--videos-per-class", 2, "--out", file)
                        .assertBadInput())
                .contains("needs --data");
    }

    private void setAnchor(int index, float... row) {
        System.arraycopy(row, 0, table, index * TinyYolox.ROW, row.length);
    }

    private CommandResult run(byte[] model) throws IOException {
        Path file = Files.write(directory.resolve("model.onnx"), model);
        Path videos = directory.resolve("videos");
        return CommandResult.run(
                "persons",
                "--videos",
                videos,
                "--detector",
                file,
                "--side",
                TinyYolox.SIDE,
                "--out",
                directory.resolve("out.csv"));
    }
}
