package org.fewclicks.dataset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.PointInstance;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.FileKind;
import org.fewclicks.cache.Cache;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;
import org.fewclicks.video.TestPatterns;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VideoCollectionTest {
    private static final String BOXES = "video,frame,label,track,x1,y1,x2,y2\na,0,run,0,1,2,30,40\n";
    private static final String POINTS = "video,frame,label,x,y\na.mp4,1,run,5,6\n";

    @TempDir
    Path directory;

    private VideoCollection videos;

    @BeforeEach
    void twoVideosAndABrokenOne() throws IOException {
        TestPatterns.write(directory.resolve("videos/a.mp4"), new Size(64, 48), 6);
        TestPatterns.write(directory.resolve("videos/día 1/b.mp4"), new Size(32, 32), 4);
        write("videos/broken.mp4", "not a video");
        write("videos/.DS_Store", "stray");
        videos = new VideoCollection(directory.resolve("videos"), new Cache(directory.resolve("cache")), warning -> {});
    }

    @Test
    void filesOfBoxesAndPointsAreJoinedAndOnlyTheirVideosOpened() throws IOException {
        List<AnnotatedVideo> found = videos.openLabeled(List.of(write("b.csv", BOXES), write("p.csv", POINTS)));
        assertThat(found).hasSize(1);
        assertThat(AnnotatedVideo.toAnnotationSet(found).getBoxes())
                .extracting(Instance::video)
                .containsExactly("a");
        assertThat(AnnotatedVideo.toAnnotationSet(found).getPoints())
                .extracting(PointInstance::video)
                .containsExactly("a");
        videos.throwIfAnyUnreadable();
    }

    @Test
    void aLabelThatDoesNotFitIsRefusedWithItsLine() throws IOException {
        assertRefused("late.csv", BOXES + "\na,6,run,0,1,2,3,4\n", ":4: a box is on frame 6");
        assertRefused("outside.csv", POINTS + "a.mp4,2,run,65,6\n", ":3: a point on frame 2 lies outside");
        assertRefused("absent.csv", BOXES + "aa,0,run,0,1,2,3,4\n", ":3: unknown video 'aa'; did you mean 'a'?");
        assertRefused(
                "late.xml", formatCvat("<box frame=\"9\" xtl=\"1\" ytl=\"2\" xbr=\"3\" ybr=\"4\"/>"), ":3: a box is");
        assertRefused("late.json", """
                [{"data": {"video": "a.mp4"}, "annotations": [{"result": [{"type": "videorectangle", "value":
                {"labels": ["run"], "sequence": [{"frame": 8, "x": 1, "y": 1, "width": 5, "height": 5}]}}]}]}]
                """, ": task 1, region 1: a box is on frame 7");
        assertRefused("twice.csv", BOXES + "a.mp4,1,run,0,1,2,3,4\n", ": the boxes of 'run', track '0' in video 'a'");
    }

    @Test
    void drawnBoxesAreDistinguishedFromInterpolatedOnes() throws IOException {
        Path file = write("a.xml", formatCvat("""
                <box frame="1" keyframe="1" xtl="1" ytl="2" xbr="3" ybr="4"/>
                <box frame="2" keyframe="0" xtl="2" ytl="2" xbr="4" ybr="4"/>
                <box frame="3" keyframe="1" xtl="3" ytl="2" xbr="5" ybr="4"/>"""));
        AnnotatedVideo found = videos.openLabeled(List.of(file)).get(0);
        assertThat(found.tracks().get(0).extent()).containsExactly(new FrameInterval(1, 3));
        assertThat(found.tracks().get(0).getDrawnBoxes().orElseThrow())
                .isEqualTo(new Tube.Builder()
                        .add(1, new Box(1, 2, 3, 4))
                        .add(3, new Box(3, 2, 5, 4))
                        .build());
    }

    @Test
    void anUnreadableVideoIsLeftOutAndNamedAtTheEnd() throws IOException {
        List<AnnotatedVideo> found = videos.openAll(List.of(write("b.csv", BOXES + "broken,0,run,0,1,2,3,4\n")));
        assertThat(videos.map(
                        "Counting",
                        found,
                        AnnotatedVideo::video,
                        item -> item.video().frameCount()))
                .containsExactly(6, 4);
        assertThatThrownBy(videos::throwIfAnyUnreadable)
                .hasMessageContaining("left out 1 of 3")
                .hasMessageContaining("broken.mp4");
    }

    @Test
    void anOutputMayNotBeAnInput() throws IOException {
        Path labels = write("b.csv", BOXES);
        for (String path : List.of("./b.csv", "videos/a.mp4", "videos", "b.csv/out.csv")) {
            assertThatThrownBy(() -> videos.createOutputGuard(List.of(labels))
                            .checkFile(directory.resolve(path), FileKind.LABELS))
                    .isInstanceOf(BadInputException.class);
        }
        for (String path : List.of(".", "videos", "videos/drawn", "b.csv")) {
            assertThatThrownBy(() ->
                            videos.createOutputGuard(List.of()).checkRenderings(directory.resolve(path), List.of()))
                    .isInstanceOf(BadInputException.class);
        }
        videos.createOutputGuard(List.of(labels)).checkFile(directory.resolve("new/out.csv"), FileKind.LABELS);
        videos.createOutputGuard(List.of()).checkRenderings(directory.resolve("new/drawn"), List.of());
    }

    private static String formatCvat(String shapes) {
        return "<annotations><meta><source>a.mp4</source></meta>\n<track id=\"0\" label=\"run\">\n" + shapes
                + "</track></annotations>";
    }

    private void assertRefused(String name, String text, String cause) throws IOException {
        Path file = write(name, text);
        assertThatThrownBy(() -> videos.openLabeled(List.of(file)))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith(file + cause);
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(directory.resolve(name), text);
    }
}
