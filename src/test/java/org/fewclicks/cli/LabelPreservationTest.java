package org.fewclicks.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.format.AnnotationExporter;
import org.fewclicks.annotation.format.AnnotationFormats;
import org.fewclicks.annotation.format.AnnotationWriter;
import org.fewclicks.annotation.format.Capability;
import org.fewclicks.annotation.format.LabelFiles;
import org.fewclicks.annotation.format.RandomAnnotations;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.VideoDirectory;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.labeling.propagation.SpriteVideo;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code suggest}, {@code fill} and {@code train} keep or use what the labels state, or else exit with 2. */
@Tag("slow")
class LabelPreservationTest {
    private static final int FRAME_COUNT = 24;
    private static final List<String> VIDEO_NAMES = List.of("a", "day 1/b");

    @TempDir
    static Path videos;

    @TempDir
    Path directory;

    @BeforeAll
    static void renderVideos() {
        VIDEO_NAMES.forEach(name -> SpriteVideo.createOscillating(FRAME_COUNT).write(videos.resolve(name + ".mp4")));
    }

    @ParameterizedTest
    @CsvSource({
        "csv,cvat",
        "cvat,cvat",
        "label-studio,cvat",
        "csv,label-studio",
        "cvat,label-studio",
        "label-studio,label-studio"
    })
    void suggestKeepsRandomLabels(String inputName, String outputName) {
        AnnotationWriter input = (AnnotationWriter) AnnotationFormats.parse(inputName);
        AnnotationWriter output = (AnnotationWriter) AnnotationFormats.parse(outputName);
        Set<Capability> capabilities = EnumSet.copyOf(input.getCapabilities());
        capabilities.retainAll(output.getCapabilities());
        capabilities.remove(Capability.DETECTIONS);
        for (int seed = 0; seed < 5; seed++) {
            AnnotationSet expected = new RandomAnnotations(seed, capabilities, VIDEO_NAMES, FRAME_COUNT).generate();
            Path labels = directory.resolve(
                    "labels" + seed + "." + input.getExtensions().getFirst());
            Path task = directory.resolve(
                    "next" + seed + "." + output.getExtensions().getFirst());
            AnnotationExporter.write(labels, input, expected, openVideos());

            run("suggest", "--labels", findWritten(labels), "--budget", 2, "--out", task)
                    .assertSuccess();

            assertThat(RandomAnnotations.listFacts(LabelFiles.read(findWritten(task), openVideos()), capabilities))
                    .as("seed %d", seed)
                    .containsExactlyElementsOf(RandomAnnotations.listFacts(expected, capabilities));
        }
    }

    @Test
    void fillKeepsRandomLabelsAndCoversExactlyTheirExtents() {
        Set<Capability> capabilities = EnumSet.complementOf(EnumSet.of(Capability.DETECTIONS));
        for (int seed = 0; seed < 10; seed++) {
            AnnotationSet generated = new RandomAnnotations(seed, capabilities, VIDEO_NAMES, FRAME_COUNT).generate();
            AnnotationSet expected = generated.withTracks(generated.tracks().stream()
                    .filter(track -> !track.isTimeRangeOnly())
                    .toList());
            if (expected.tracks().isEmpty()) {
                continue;
            }
            Path labels = directory.resolve("labels" + seed + ".csv");
            Path output = directory.resolve("filled" + seed + ".csv");
            AnnotationExporter.write(labels, AnnotationFormats.CSV, expected, openVideos());

            run("fill", "--labels", labels, "--out", output).assertSuccess();

            AnnotationSet filled = LabelFiles.read(output, openVideos());
            assertThat(filled.reviewedRanges()).containsExactlyInAnyOrderElementsOf(expected.reviewedRanges());
            assertThat(filled.rejections()).hasSameSizeAs(expected.rejections());
            assertThat(filled.tracks()).hasSameSizeAs(expected.tracks());
            for (AnnotatedTrack track : expected.tracks()) {
                AnnotatedTrack actual = filled.tracks().stream()
                        .filter(other -> other.id().equals(track.id()))
                        .findFirst()
                        .orElseThrow();
                assertThat(actual.getDrawnBoxes()).isEqualTo(track.getDrawnBoxes());
                assertThat(actual.actor()).isEqualTo(track.actor());
                if (!track.getKnownExtent().isEmpty()) {
                    assertThat(actual.getKnownExtent()).isEqualTo(track.getKnownExtent());
                    assertThat(actual.boxes().orElseThrow().getTube().length())
                            .isEqualTo(track.getKnownExtent().stream()
                                    .mapToInt(FrameInterval::getFrameCount)
                                    .sum());
                }
            }
        }
    }

    @Test
    void suggestCopiesAProjectsTasksWithTheShapesThatItDoesNotUse() throws IOException {
        Path project = write("project.xml", """
                <annotations><meta><project><tasks>
                <task><id>1</id><size>24</size><source>a.mp4</source></task>
                <task><id>2</id><size>24</size><source>b.mp4</source><original_size><width>80</width><height>60</height></original_size></task>
                </tasks></project><dumped>today</dumped></meta>
                <track id="0" label="lane" task_id="1"><polyline frame="23" keyframe="1" outside="0" points="1,2;3,4"/></track>
                <track id="1" label="run" task_id="2"><box frame="29" keyframe="1" outside="0" occluded="1" rotation="30" xtl="10" ytl="10" xbr="30" ybr="40"/></track>
                </annotations>""");

        CommandResult result =
                run("suggest", "--labels", project, "--budget", 2, "--out", directory.resolve("next.xml"));

        result.assertSuccess();
        assertThat(result.err()).contains("next/VIDEO.xml", "{\"name\":\"suggested-frame\"", "{\"name\":\"lane\"");
        assertThat(directory.resolve("next.xml")).doesNotExist();
        assertThat(directory.resolve("next/a.xml")).content().contains("<polyline frame=\"23\"");
        assertThat(directory.resolve("next/day 1/b.xml"))
                .content()
                .contains(
                        "frame=\"5\" keyframe=\"1\" outside=\"0\" occluded=\"1\" rotation=\"30\" xtl=\"10\"",
                        "frame=\"6\" keyframe=\"1\" outside=\"1\"")
                .doesNotContain("task_id");
        assertThat(run(
                                "suggest",
                                "--labels",
                                directory.resolve("next"),
                                "--budget",
                                2,
                                "--out",
                                directory.resolve("next.xml"))
                        .assertBadInput())
                .contains("also the input");
    }

    @Test
    void suggestRefusesATaskThatWouldLackLabels() throws IOException {
        Path clicks = write("clicks.csv", "video,frame,label,x,y\na,3,run,80,60\n");
        Path export = write("export.json", """
                [{"data": {"video": "a.mp4"}, "annotations": [{"result": [{"type": "textarea", "value": {}}]}]}]""");
        Path output = directory.resolve("next.json");

        assertThat(run("suggest", "--labels", clicks, "--budget", 1, "--out", output)
                        .assertBadInput())
                .contains("cannot hold points");
        assertThat(run("suggest", "--labels", export, "--budget", 1, "--out", output)
                        .assertBadInput())
                .contains("would lack part of", "textarea");
        assertThat(output).doesNotExist();
    }

    @Test
    void aTimeRangeNeedsALabelWhichSuggestAsksForFirst() throws IOException {
        Path ranges = write("ranges.csv", "video,label,start_frame,end_frame\na,run,4,12\n");
        Path clicks = write("clicks.csv", "video,frame,label,x,y\na,8,run,80,60\n");
        Path output = directory.resolve("output.csv");

        assertThat(run("fill", "--labels", ranges, "--out", output).assertBadInput())
                .contains("frames 4 to 12", "without a box or a click");

        run("suggest", "--labels", ranges, "--budget", 1, "--out", directory.resolve("next.csv"))
                .assertSuccess();
        assertThat(directory.resolve("next.csv")).hasContent("video,frame,utility\na,8,9\n");
        run("fill", "--labels", ranges, "--labels", clicks, "--out", output).assertSuccess();
        assertThat(FrameInterval.findRuns(LabelFiles.read(output, openVideos())
                        .getBoxes()
                        .getFirst()
                        .tube()))
                .containsExactly(new FrameInterval(4, 12));
    }

    @Test
    void suggestSkipsFramesThatAreMarkedAsEmpty() throws IOException {
        Path marks = write("marks.csv", "video,start_frame,end_frame,status\na,,,empty\nday 1/b,2,23,empty\n");
        Path output = directory.resolve("next.csv");

        run("suggest", "--labels", marks, "--budget", 9, "--out", output).assertSuccess();

        assertThat(Files.readAllLines(output).stream().skip(1).map(row -> row.substring(0, row.lastIndexOf(','))))
                .containsExactly("day 1/b,0", "day 1/b,1");
    }

    private static CommandResult run(Object... arguments) {
        return CommandResult.run(Stream.concat(Stream.of(arguments), Stream.of("--videos", videos))
                .toArray());
    }

    private VideoDirectory openVideos() {
        return new VideoDirectory(videos, new Cache(directory.resolve("cache")));
    }

    /** CVAT's files of several videos are written to a directory. */
    private static Path findWritten(Path file) {
        return Files.exists(file) ? file : Path.of(file.toString().replaceFirst("\\.xml$", ""));
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(directory.resolve(name), text);
    }
}
