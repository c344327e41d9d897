package org.fewclicks.annotation.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.fewclicks.annotation.format.InputErrorAssertions.assertRefused;

import java.nio.file.Path;
import java.util.List;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.AnnotationSetValidator;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.base.AtomicFiles;
import org.fewclicks.geometry.FrameInterval;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BorisFormatTest {
    private static final String TABULAR =
            "Observation id,Source,Time offset (s),Media duration (s),FPS,Subject,Behavior,Behavior type,Time\n";

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(strings = {TABULAR + """
        o,player #1:C:\\videos\\pen.mp4,100,60.000,10.000,ewe,graze,START,101.000
        o,player #1:C:\\videos\\pen.mp4,100,60.000,10.000,,call,POINT,101.520
        o,player #1:C:\\videos\\pen.mp4,100,60.000,10.000,ewe,graze,STOP,102.500
        """, """
        Observation id,o,,,,
        Time offset (s),-1,,,,

        Time,Media file path,FPS,Subject,Behavior,Status
        0.000,/data/pen.mp4,10,ewe,graze,START
        0.520,/data/pen.mp4,10,,call,POINT
        1.500,/data/pen.mp4,10,ewe,graze,STOP
        """, """
        Observation id\tSource\tFPS (frame/s)\tSubject\tBehavior\tBehavior type\tStart (s)\tStop (s)
        o\tplayer #1:pen.mp4|player #2:side.mp4\t10.000|25.000\tewe\tgraze\tSTATE\t00:00:01.000\t2.500
        o\tplayer #1:pen.mp4|player #2:side.mp4\t10.000|25.000\tNo focal subject\tcall\tPOINT\t1.520\t1.520
        """})
    void everyLayoutGivesTheSameRanges(String text) {
        assertThat(readFrames(text))
                .containsExactlyInAnyOrder(
                        createRange("pen", "graze", "ewe", 10, 24), createRange("pen", "call", "0", 15, 15));
    }

    @Test
    void anEventIsSplitAtTheEndOfAMediaFile() {
        String prefix = "o,player #1:a.mp4;b.mp4,0,10.000;20.000,10.000;20.000,ewe,graze,";
        assertThat(readFrames(TABULAR + prefix + "START,9\n" + prefix + "STOP,11\n"))
                .containsExactly(createRange("a", "graze", "ewe", 90, 99), createRange("b", "graze", "ewe", 0, 19));
    }

    @Test
    void twoObservationsOfOneVideoAreNotMerged() {
        assertThat(readFrames(TABULAR + "ann,a.mp4,0,9,10,ewe,call,POINT,1\nbob,a.mp4,0,9,10,ewe,call,POINT,1\n"))
                .extracting(AnnotatedTrack::id)
                .containsExactly("ann/ewe", "bob/ewe");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            o,a.mp4,0,9,10,ewe,graze,START,1        | without a STOP
            o,a.mp4,0,9,10,ewe,graze,STOP,1         | without an earlier START
            o,a.mp4,0,9,10,ewe,graze,,1             | must be START, STOP or POINT
            o,a.mp4,5,9,10,ewe,call,POINT,1         | after subtracting the time offset
            o,a.mp4;b.mp4,0,,10,ewe,call,POINT,1    | lacks their durations
            """)
    void inconsistentEventsAreRejected(String row, String cause) {
        assertRefused(writeFile("events.csv", TABULAR + row), cause);
    }

    private List<AnnotatedTrack> readFrames(String text) {
        Path file = writeFile("events.csv", text);
        return AnnotationSetValidator.requireFrames(file, LabelFiles.read(file, VideoMetadataProvider.UNKNOWN))
                .tracks();
    }

    private static AnnotatedTrack createRange(String video, String label, String id, int first, int last) {
        return AnnotatedTrack.of(video, label, id).withExtent(List.of(new FrameInterval(first, last)));
    }

    private Path writeFile(String name, String text) {
        AtomicFiles.writeString(directory.resolve(name), text);
        return directory.resolve(name);
    }
}
