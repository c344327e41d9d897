package org.fewclicks.annotation.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.fewclicks.annotation.format.InputErrorAssertions.assertRefused;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CvatTest {
    private static final String META = """
            <meta><task><size>10</size><source>clips/a.mp4</source></task>
            <original_size><width>64</width><height>48</height></original_size></meta>
            """;

    @TempDir
    Path directory;

    @Test
    void keyframesAreInterpolatedUntilOutsideAndTheLastIsHeld() throws IOException {
        AnnotationSet labels =
                read(formatTrack(formatBox(0, 0, 0) + formatBox(2, 10, 0) + formatBox(3, 10, 1) + formatBox(8, 20, 0)));
        Tube expected = new Tube.Builder()
                .add(0, createBoxAt(0))
                .add(1, createBoxAt(5))
                .add(2, createBoxAt(10))
                .add(8, createBoxAt(20))
                .add(9, createBoxAt(20))
                .build();
        assertThat(labels.getBoxes()).containsExactly(new Instance("clips/a", "run", "7", expected));
        assertThat(labels.getSizes()).containsEntry("clips/a", new Size(64, 48));
        assertThat(labels.warnings()).isEmpty();
    }

    @Test
    void onlyKeyframesAreClicks() throws IOException {
        AnnotationSet labels = read(formatTrack("""
                <points frame="1" keyframe="1" outside="0" points="3.5,4"/>
                <points frame="2" keyframe="0" outside="0" points="4,4"/>
                <points frame="3" keyframe="1" outside="1" points="5,4"/>"""));
        assertThat(labels.getPoints().get(0).points()).containsExactly(new FramePoint(1, new Point(3.5, 4)));
        assertThat(labels.warnings()).isEmpty();
    }

    @Test
    void aRotatedBoxRotatesAboutItsCenter() throws IOException {
        AnnotationSet labels = read(formatTrack("<box frame='9' xtl='10' ytl='10' xbr='30' ybr='20' rotation='90'/>"));
        assertThat(labels.getBoxes().get(0).tube().box(0).iou(new Box(15, 5, 25, 25)))
                .isCloseTo(1, within(1e-12));
        assertThat(labels.warnings()).singleElement().asString().contains("rotated");
    }

    @Test
    void aProjectNumbersFramesOnFromTaskToTask() throws IOException {
        AnnotationSet labels = LabelFiles.read(
                writeFile("""
                <annotations><meta><project><tasks>
                <task><id>1</id><size>10</size><source>a.mp4</source></task>
                <task><id>2</id><size>5</size><source>b.mp4</source></task>
                </tasks></project></meta>
                <track id="0" label="run" task_id="2">""" + formatBox(13, 0, 0) + "</track></annotations>"), VideoMetadataProvider.UNKNOWN);
        assertThat(labels.getBoxes()).containsExactly(new Instance("b", "run", "0", Tube.still(3, 3, createBoxAt(0))));
    }

    @Test
    void theExportedArchiveIsReadAsItIs() throws IOException {
        Path xml = writeDocument(formatTrack(formatBox(4, 1, 0)));
        Path archive = directory.resolve("export.zip");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(archive))) {
            zip.putNextEntry(new ZipEntry("annotations.xml"));
            Files.copy(xml, zip);
        }
        assertThat(LabelFiles.read(archive, VideoMetadataProvider.UNKNOWN).getBoxes())
                .containsExactly(new Instance("clips/a", "run", "7", Tube.still(4, 9, createBoxAt(1))));
    }

    @Test
    void noEntityIsLoaded() throws IOException {
        Path other = Files.writeString(directory.resolve("other.txt"), "other");
        String body = "<annotations><meta><source>&e;</source></meta></annotations>";
        assertRefused(writeFile("<!DOCTYPE a [<!ENTITY e SYSTEM '" + other.toUri() + "'>]>" + body), "DOCTYPE");
        assertRefused(writeFile("<!DOCTYPE a [<!ENTITY e 'text'>]>" + body), "DOCTYPE");
    }

    @Test
    void nestingAndBoxesHaveLimits() throws IOException {
        assertRefused(writeDocument("<a>".repeat(100_000)), "limit of 64");
        assertRefused(
                writeDocument(formatTrack(formatBox(0, 0, 0) + formatBox(900_000_000, 0, 0))),
                "limit of 20,000,000 boxes");
    }

    @Test
    void errorsNameTheirCause() throws IOException {
        assertRefused(
                writeDocument("<image name='cat.jpg'><tag label='run'/></image>"), "the frame of image 'cat.jpg'");
        assertRefused(
                writeDocument(formatTrack("<box frame='0' xtl='NaN' ytl='0' xbr='1' ybr='1'/>")), ":3: xtl is 'NaN'");
        assertRefused(writeDocument(formatTrack("<box frame='0' xtl='5' ytl='0' xbr='1' ybr='1'/>")), "inverted");
        assertRefused(writeDocument(formatTrack(formatBox(1, 0, 0) + formatBox(1, 2, 0))), "two shapes");
        assertRefused(writeFile("<annotations><track>"), "not well-formed");
    }

    @Test
    void aTrackThatListsEveryFrameEndsWithItsLastShapeAndNeedsNoId() throws IOException {
        AnnotationSet labels = read("<track label='run'>" + formatBox(3, 0, 0) + formatBox(4, 0, 0) + "</track>");

        assertThat(labels.tracks())
                .extracting(AnnotatedTrack::extent)
                .containsExactly(List.of(new FrameInterval(3, 4)));
    }

    @Test
    void singleShapesAreLinkedByPosition() throws IOException {
        String shapes = Stream.of(List.of(0, 0), List.of(0, 50), List.of(4, 48), List.of(4, 3))
                .map(shape -> formatTrack(
                        formatBox(shape.get(0), shape.get(1), 0) + formatBox(shape.get(0) + 1, shape.get(1), 1)))
                .collect(Collectors.joining());

        assertThat(read(shapes).tracks())
                .extracting(track -> track.getDrawnBoxes().orElseThrow(), AnnotatedTrack::extent)
                .containsExactly(
                        tuple(
                                new Tube.Builder()
                                        .add(0, createBoxAt(0))
                                        .add(4, createBoxAt(3))
                                        .build(),
                                List.of()),
                        tuple(
                                new Tube.Builder()
                                        .add(0, createBoxAt(50))
                                        .add(4, createBoxAt(48))
                                        .build(),
                                List.of()));
    }

    @Test
    void anActionAttributeSplitsAnActorsTrack() throws IOException {
        String shape = "><attribute name='Behavior'>%s</attribute></box>";
        AnnotationSet labels =
                read("<track id='7' label='mouse'>" + formatBox(0, 0, 0).replace("/>", shape.formatted("eat"))
                        + formatBox(4, 8, 0).replace("/>", shape.formatted("groom")) + formatBox(7, 8, 1) + "</track>");

        Optional<AnnotatedTrack.Actor> actor = Optional.of(new AnnotatedTrack.Actor("7", "mouse"));
        assertThat(labels.tracks())
                .extracting(AnnotatedTrack::label, AnnotatedTrack::extent, AnnotatedTrack::actor)
                .containsExactly(
                        tuple("eat", List.of(new FrameInterval(0, 3)), actor),
                        tuple("groom", List.of(new FrameInterval(4, 6)), actor));
    }

    @Test
    void tagsOnConsecutiveFramesAreTimeRanges() throws IOException {
        String images = IntStream.of(1, 2, 3, 7)
                .mapToObj(
                        frame -> "<image id='%d' name='frame_%06d'><tag label='run'/></image>".formatted(frame, frame))
                .collect(Collectors.joining());

        assertThat(read(images).tracks())
                .extracting(AnnotatedTrack::extent)
                .containsExactly(List.of(new FrameInterval(1, 3)), List.of(new FrameInterval(7, 7)));
    }

    @Test
    void anImageTaskTakesVideosAndFramesFromTheImageNames() throws IOException {
        String meta = "<annotations><meta><task><name>b</name><size>1</size><mode>annotation</mode></task></meta>";
        StubVideos videos = StubVideos.of(25, 50, "day 1/a", "b");
        Path images = writeFile(meta + "<image id='0' name='next/day 1/a/000031.jpg' width='100' height='50'>"
                + "<box label='run' xtl='1' ytl='2' xbr='3' ybr='4'/></image></annotations>");

        assertThat(LabelFiles.read(images, videos).getBoxes())
                .extracting(Instance::video, Instance::tube)
                .containsExactly(tuple("day 1/a", Tube.still(31, 31, new Box(2, 4, 6, 8))));
        Path tracks = writeFile(meta + formatTrack(formatBox(0, 0, 0)) + "</annotations>");
        assertThatThrownBy(() -> LabelFiles.read(tracks, videos)).hasMessageContaining("CVAT for images");
    }

    @Test
    void tasksMayShareAVideoButNotItsFrames() throws IOException {
        String project = """
                <annotations><meta><project><tasks>
                <task><id>1</id><size>10</size><source>a.mp4</source></task>
                <task><id>2</id><size>10</size><start_frame>%d</start_frame><source>a.mp4</source></task>
                </tasks></project></meta></annotations>""";

        assertThat(LabelFiles.read(writeFile(project.formatted(10)), StubVideos.of(25, 20, "a"))
                        .getVideoNames())
                .containsExactly("a");
        assertRefused(writeFile(project.formatted(0)), "two tasks cover the same frames");
    }

    @Test
    void aStampedKeyframeIsDrawnOnlyOnceItIsMoved() throws IOException {
        Path file = directory.resolve("written.xml");
        AnnotatedTrack track = AnnotatedTrack.fromSparseBoxes(
                        new Instance("a", "run", "0", Tube.still(5, 5, createBoxAt(20))))
                .withExtent(List.of(new FrameInterval(2, 8)));
        StubVideos videos = StubVideos.of(25, 20, "a");
        AnnotationExporter.write(file, AnnotationFormats.CVAT, AnnotationSet.EMPTY.withTracks(List.of(track)), videos);
        // CVAT imports only keyframes.
        String imported = Files.readString(file).replaceAll("<box [^>]*keyframe=\"0\"[^>]*/>", "");

        assertThat(LabelFiles.read(writeFile(imported), videos).tracks())
                .extracting(AnnotatedTrack::getLabeledFrames, AnnotatedTrack::extent)
                .containsExactly(tuple(Set.of(5), track.extent()));
        assertThat(LabelFiles.read(writeFile(imported.replaceFirst("xtl=\"20\"", "xtl=\"19\"")), videos)
                        .tracks()
                        .getFirst()
                        .getLabeledFrames())
                .containsExactly(2, 5);
    }

    @Test
    void aVideoNameCannotLeaveTheOutputDirectory() {
        AnnotationSet labels = AnnotationSet.of(
                Stream.of("a", "../b")
                        .map(video -> new Instance(video, "run", "0", Tube.still(0, 0, createBoxAt(0))))
                        .toList(),
                List.of(),
                List.of());

        assertThatThrownBy(() -> AnnotationExporter.write(
                        directory.resolve("out.xml"), AnnotationFormats.CVAT, labels, VideoMetadataProvider.UNKNOWN))
                .hasMessageContaining("'../b' cannot name a file");
        assertThat(directory).isEmptyDirectory();
    }

    private static Box createBoxAt(int x) {
        return new Box(x, 2, x + 8, 6);
    }

    private static String formatBox(int frame, int x, int outside) {
        return "<box frame='" + frame + "' keyframe='1' outside='" + outside + "' xtl='" + x + "' ytl='2' xbr='"
                + (x + 8) + "' ybr='6'/>";
    }

    private static String formatTrack(String shapes) {
        return "<track id='7' label='run'>" + shapes + "</track>";
    }

    private AnnotationSet read(String tracks) throws IOException {
        return LabelFiles.read(writeDocument(tracks), VideoMetadataProvider.UNKNOWN);
    }

    private Path writeDocument(String tracks) throws IOException {
        return writeFile("<annotations>" + META + tracks + "</annotations>");
    }

    private Path writeFile(String xml) throws IOException {
        return Files.writeString(directory.resolve("labels.xml"), xml);
    }
}
