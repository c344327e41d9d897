package org.fewclicks.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.fewclicks.annotation.format.CsvFiles;
import org.fewclicks.experiment.ExperimentFixture;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.labeling.propagation.SpriteVideo;
import org.fewclicks.video.Video;
import org.fewclicks.video.VideoWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code evaluate} on events, and {@code fill} and {@code suggest} on a video with cuts. */
class EventCommandsTest {
    private static final String EVENTS = """
            video,label,track,start_frame,end_frame,start_seconds,end_seconds,score
            clip,wave,0,0,19,0,0.8,0.9
            clip,wave,0_2,30,49,1.2,2,0.6
            clip,wave,1,60,74,2.4,3,0.2
            """;

    @TempDir
    private Path directory;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "video,frame,label,track,x,y\nclip,10,wave,0,50,50\nclip,55,wave,1,50,50",
                "video,label,start_frame,end_frame\nclip,wave,2,21\nclip,wave,48,58",
                "Video;Label;Start_Seconds;End_Seconds\nclip;wave;0,1;0,9\nclip;wave;2;2,4"
            })
    void clicksAndTimeRangesAreTruthForEvents(String truth) throws IOException {
        assertThat(evaluate(truth, EVENTS, "--videos", writeEditedVideo().toString()))
                .isEqualTo(
                        "metric,value\nevent-precision,0.333333\nevent-recall,0.500000\nfalse-alarms-per-minute,40.000000\n");
    }

    @Test
    void withoutTheVideosNoRateIsPrinted() throws IOException {
        assertThat(evaluate("video,label,start_frame,end_frame\nclip,wave,2,21", EVENTS, "--threshold", "0.5"))
                .isEqualTo("metric,value\nevent-precision,0.500000\nevent-recall,1.000000\n");
    }

    @Test
    void falseAlarmsAreCountedOnlyWhereTheTruthIsReviewed() throws IOException {
        String truth = "video,label,start_frame,end_frame,status\nclip,wave,2,21,\nclip,,0,49,reviewed";

        assertThat(evaluate(truth, EVENTS, "--videos", writeEditedVideo().toString()))
                .contains("event-precision,0.500000", "false-alarms-per-minute,30.000000");
    }

    @Test
    void aTubeMustHoldAClickInSpace() throws IOException {
        String tubes =
                "video,frame,label,track,x1,y1,x2,y2,score\nclip,10,wave,0,0,0,40,40,1\nclip,30,wave,1,40,40,60,60,1";

        assertThat(evaluate("video,frame,label,track,x,y\nclip,10,wave,0,50,50\nclip,30,wave,1,50,50", tubes))
                .contains("event-recall,0.500000");
    }

    @Test
    void aMetricOfBoxesIsRefusedForClicks() throws IOException {
        Path clicks = Files.writeString(directory.resolve("clicks.csv"), "video,frame,label,x,y\nclip,10,wave,50,50");
        Path events = Files.writeString(directory.resolve("events.csv"), EVENTS);

        assertThat(CommandResult.run("evaluate", "--truth", clicks, "--detections", events, "--metric", "video-map@0.5")
                        .assertBadInput())
                .contains("only the event metrics");
    }

    @ParameterizedTest
    @CsvSource({"WAVE, 2, spell them alike", "wave., 0, labels that only the events have"})
    void aMisspelledLabelOfAnEventIsReported(String label, int exitCode, String message) throws IOException {
        Path clicks = Files.writeString(directory.resolve("clicks.csv"), "video,frame,label,x,y\nclip,10,wave,50,50");
        Path events = Files.writeString(directory.resolve("events.csv"), EVENTS.replace("wave,1", label + ",1"));

        CommandResult result = CommandResult.run("evaluate", "--truth", clicks, "--detections", events);

        assertThat(result.exitCode()).isEqualTo(exitCode);
        assertThat(result.err()).contains(message);
    }

    @Test
    void fillStaysInTheShotOfEachLabel() throws IOException {
        Path clicks = Files.writeString(directory.resolve("clicks.csv"), "video,frame,label,x,y\nclip,35,wave,80,60");

        CommandResult.run(
                        "fill",
                        "--videos",
                        writeEditedVideo(),
                        "--labels",
                        clicks,
                        "--out",
                        directory.resolve("filled.csv"))
                .assertSuccess();

        assertThat(CsvFiles.readBoxes(directory.resolve("filled.csv")))
                .extracting(instance -> FrameInterval.of(instance.tube()))
                .containsExactly(new FrameInterval(25, 49));
    }

    @Test
    void suggestGivesEachUnlabeledShotAFrame() throws IOException {
        Path clicks = Files.writeString(directory.resolve("clicks.csv"), "video,frame,label,x,y\nclip,26,wave,80,60");

        CommandResult.run(
                        "suggest",
                        "--videos",
                        writeEditedVideo(),
                        "--labels",
                        clicks,
                        "--budget",
                        2,
                        "--out",
                        directory.resolve("next.csv"))
                .assertSuccess();

        assertThat(Files.readAllLines(directory.resolve("next.csv")).stream()
                        .skip(1)
                        .map(row -> Integer.parseInt(row.split(",", -1)[1]) / 25))
                .containsExactly(0, 2);
    }

    private String evaluate(String truth, String detections, String... options) throws IOException {
        List<String> arguments = new ArrayList<>(List.of(
                "evaluate",
                "--csv",
                "--truth",
                Files.writeString(directory.resolve("truth.csv"), truth).toString(),
                "--detections",
                Files.writeString(directory.resolve("found.csv"), detections).toString()));
        arguments.addAll(List.of(options));
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        assertThat(Main.run(arguments.toArray(String[]::new), new PrintWriter(out), new PrintWriter(err)))
                .as(err::toString)
                .isZero();
        return out.toString();
    }

    /** Three shots of one second. The second is the negative of the others. */
    private Path writeEditedVideo() {
        Video sprite = Video.open(
                "sprite",
                SpriteVideo.createOscillating(75).write(directory.resolve("sprite.mp4")),
                ExperimentFixture.CACHE);
        VideoWriter.write(
                directory.resolve("videos/clip.mp4"),
                sprite.size(),
                25,
                sink -> sprite.read(sprite.size(), (frame, frameIndex) -> {
                    for (int i = 0; i < frame.bgr().length && frameIndex / 25 == 1; i++) {
                        frame.bgr()[i] = (byte) ~frame.bgr()[i];
                    }
                    sink.accept(frame);
                }));
        return directory.resolve("videos");
    }
}
