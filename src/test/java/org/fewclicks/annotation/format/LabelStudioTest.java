package org.fewclicks.annotation.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.fewclicks.annotation.format.InputErrorAssertions.assertRefused;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.ReviewedRange;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LabelStudioTest {
    private static final VideoMetadataProvider SIZED = VideoMetadataProvider.ofSize(new Size(200, 100));

    @TempDir
    Path directory;

    @Test
    void aDisabledKeyframeIsVisibleButNotInterpolatedOnward() throws IOException {
        Path file = writeTask(
                "a.mp4",
                formatKeyframe(1, 0, true) + "," + formatKeyframe(3, 10, false) + "," + formatKeyframe(9, 20, true));
        Tube expected = new Tube.Builder()
                .add(0, createBoxAt(0))
                .add(1, createBoxAt(10))
                .add(2, createBoxAt(20))
                .add(8, createBoxAt(40))
                .add(9, createBoxAt(40))
                .build();
        assertThat(LabelFiles.read(file, SIZED).getBoxes()).containsExactly(new Instance("a", "run", "r1", expected));
    }

    @Test
    void aBoxMayBeDrawnUpwardsAndRotatesAboutItsCorner() throws IOException {
        assertThat(readFirstBox("{'frame':10,'x':10,'y':50,'width':10,'height':-20}"))
                .isEqualTo(new Box(20, 30, 40, 50));
        assertThat(readFirstBox("{'frame':10,'x':10,'y':50,'width':20,'height':10,'rotation':90}")
                        .iou(new Box(10, 50, 20, 90)))
                .isCloseTo(1, within(1e-12));
    }

    @Test
    void anUploadIsMatchedToItsVideo() throws IOException {
        Path file = writeTask("/data/upload/3/0a1b2c3d-my%20clip.mp4", formatKeyframe(10, 0, true));
        assertThat(LabelFiles.read(file, createProvider(10, "day1/my clip", "day1/other"))
                        .getBoxes())
                .extracting(Instance::video)
                .containsExactly("day1/my clip");
        assertThatThrownBy(() -> LabelFiles.read(file, createProvider(10, "day1/my clip", "day2/my clip")))
                .hasMessageContaining("could be");
    }

    @Test
    void anAccentMatchesHoweverItIsStored() throws IOException {
        Path file = writeTask("caf\u00e9.mp4", formatKeyframe(10, 0, true));
        assertThat(LabelFiles.read(file, createProvider(10, "cafe\u0301")).getBoxes())
                .extracting(Instance::video)
                .containsExactly("cafe\u0301");
    }

    @Test
    void aProjectWithTheWrongFrameRateIsRefused() throws IOException {
        Path file = writeTask("a.mp4", formatKeyframe(1, 0, true));
        assertThatThrownBy(() -> LabelFiles.read(file, createProvider(13, "a"))).hasMessageContaining("frameRate");
    }

    @Test
    void theMinimalExportGivesTheSameBoxes() throws IOException {
        Path file =
                writeFile("[{'video':'a.mp4','annotation_id':1,'box':[{'framesCount':2,'labels':['run'],'sequence':["
                        + formatKeyframe(1, 5, true) + "]}]}]");
        assertThat(LabelFiles.read(file, SIZED).getBoxes())
                .containsExactly(new Instance("a", "run", "0", Tube.still(0, 1, createBoxAt(10))));
    }

    @Test
    void percentagesNeedASize() throws IOException {
        Path file = writeTask("a.mp4", formatKeyframe(1, 0, true));
        assertThatThrownBy(() -> LabelFiles.read(file, VideoMetadataProvider.UNKNOWN))
                .hasMessageContaining("--size");
    }

    @Test
    void errorsAndLimitsNameTheirCause() throws IOException {
        assertRefused(writeTask("a.mp4", formatKeyframe(0, 0, true)), "frame 0 is not a whole number from 1");
        assertRefused(writeTask("a.mp4", "{'frame':1,'x':'left'}"), "'x' is");
        assertRefused(
                writeTask("a.mp4", formatKeyframe(1, 0, true) + "," + formatKeyframe(900_000_000, 0, true)),
                "limit of 20,000,000");
        assertRefused(writeFile("[".repeat(100_000)), "nesting depth");
        assertRefused(writeFile("{'frames':[]}"), "not a Label Studio task");
        assertRefused(writeFile("[{'data':"), "not valid JSON");
        assertRefused(writeFile(""), "is empty");
    }

    @Test
    void framesAreTimesAtTheProjectsRate() throws IOException {
        String region = "{'type':'videorectangle','value':{'framesCount':%d,'duration':%s,'labels':['run'],'sequence':["
                + formatKeyframe(1, 0, true) + ","
                + formatKeyframe(13, 30, false).replace("}", ",'time':1.3}") + "]}}";
        Path file = Files.move(writeResults(region.formatted(20, "2")), directory.resolve("ten.json"));

        AnnotatedTrack track =
                LabelFiles.read(file, StubVideos.of(25, 50, "a")).tracks().getFirst();
        assertThat(track.getLabeledFrames()).containsExactly(0, 30);
        assertThat(track.boxes().orElseThrow().getTube().box(10).x1()).isCloseTo(20, within(1e-9));
        StubVideos variableRate =
                new StubVideos(List.of("a"), 60, frame -> frame < 50 ? frame / 50.0 : 1 + (frame - 50) / 10.0);
        assertThat(LabelFiles.read(file, variableRate).tracks().getFirst().getLabeledFrames())
                .containsExactly(0, 52);
        assertThat(LabelFiles.read(writeResults(region.formatted(26, "2.6")), StubVideos.of(25, 50, "a"))
                        .tracks())
                .as("with a longer audio stream")
                .containsExactly(track);
        assertThatThrownBy(() -> LabelFiles.read(file, StubVideos.of(25, 500, "a")))
                .hasMessageContaining("another cut");
    }

    @Test
    void automaticKeyframesAreNotDrawn() throws IOException {
        Path file = writeTask(
                "a.mp4",
                formatKeyframe(1, 0, true) + "," + formatKeyframe(2, 1, true).replace("}", ",'auto':true}") + ","
                        + formatKeyframe(3, 2, false));

        assertThat(LabelFiles.read(file, SIZED).tracks().getFirst().getLabeledFrames())
                .containsExactly(0, 2);
    }

    @Test
    void choicesAreActionsAndTimelineLabelsAreTimeRanges() throws IOException {
        Path file = writeResults(
                "{'id':'r','type':'videorectangle','value':{'labels':['dog'],'sequence':[" + formatKeyframe(2, 0, false)
                        + "]}},"
                        + "{'id':'r','type':'choices','from_name':'activity','value':{'choices':['sit','bark']}},"
                        + "{'id':'t','type':'timelinelabels','value':{'ranges':[{'start':3,'end':8}],'timelinelabels':['play']}}");

        AnnotationSet labels = LabelFiles.read(file, SIZED);

        Optional<AnnotatedTrack.Actor> actor = Optional.of(new AnnotatedTrack.Actor("r", "dog"));
        assertThat(labels.tracks())
                .extracting(AnnotatedTrack::label, AnnotatedTrack::actor, AnnotatedTrack::extent)
                .containsExactly(
                        tuple("sit", actor, List.of()),
                        tuple("bark", actor, List.of()),
                        tuple("play", Optional.empty(), List.of(new FrameInterval(2, 7))));
        assertThat(labels.warnings()).isEmpty();
    }

    @Test
    void anEmptyAnnotationMarksItsVideoAsEmpty() throws IOException {
        assertThat(LabelFiles.read(writeResults(""), SIZED).reviewedRanges())
                .containsExactly(
                        new ReviewedRange("a", Optional.empty(), Optional.empty(), ReviewedRange.Status.EMPTY));
    }

    @Test
    void anUploadIsMatchedAlthoughItsNameWasSanitized() throws IOException {
        Path file = writeTask("upload/12/89abcdef-take_2_final.mp4", formatKeyframe(10, 0, true));

        assertThat(LabelFiles.read(file, createProvider(10, "x/take 2 (final)", "take"))
                        .getVideoNames())
                .containsExactly("x/take 2 (final)");
    }

    @Test
    void theLastRowOfAMinimalExportsTaskIsUsed() throws IOException {
        String row = "{'video':'a.mp4','id':4,'annotation_id':%d,'box':[{'labels':['run'],'sequence':[%s]}]}";
        Path file = writeFile("[" + row.formatted(1, formatKeyframe(1, 0, false)) + ","
                + row.formatted(2, formatKeyframe(5, 0, false)) + "]");

        assertThat(LabelFiles.read(file, SIZED).getBoxes())
                .extracting(Instance::tube)
                .containsExactly(Tube.still(4, 4, createBoxAt(0)));
    }

    private Path writeResults(String results) throws IOException {
        return writeFile("[{'data':{'video':'a.mp4'},'annotations':[{'result':[" + results + "]}]}]");
    }

    private Box readFirstBox(String key) throws IOException {
        return LabelFiles.read(writeTask("a.mp4", key), SIZED)
                .getBoxes()
                .get(0)
                .tube()
                .box(0);
    }

    private static VideoMetadataProvider createProvider(int frames, String... names) {
        return new VideoMetadataProvider() {
            @Override
            public Collection<String> getNames() {
                return List.of(names);
            }

            @Override
            public Optional<Size> findSize(String video) {
                return SIZED.findSize(video);
            }

            @Override
            public Optional<Integer> findFrameCount(String video) {
                return Optional.of(frames);
            }
        };
    }

    private static Box createBoxAt(int x) {
        return new Box(x, 20, x + 20, 50);
    }

    private static String formatKeyframe(int frame, int x, boolean enabled) {
        return "{'frame':" + frame + ",'enabled':" + enabled + ",'x':" + x + ",'y':20,'width':10,'height':30}";
    }

    private Path writeTask(String video, String keys) throws IOException {
        return writeFile(
                "[{'data':{'video':'" + video + "'},'annotations':[{'result':[{'id':'r1','type':'videorectangle',"
                        + "'value':{'framesCount':10,'labels':['run'],'sequence':[" + keys + "]}}]}]}]");
    }

    private Path writeFile(String json) throws IOException {
        return Files.writeString(directory.resolve("labels.json"), json.replace('\'', '"'));
    }
}
