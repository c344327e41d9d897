package org.fewclicks.annotation.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.AnnotationSetValidator;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.ReviewedRange;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.base.BadInputException;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Tube;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The optional columns and rows of the product's CSV files. */
class CsvModelTest {
    private static final StubVideos VIDEOS = StubVideos.of(25, 100, "a", "b");

    @TempDir
    Path directory;

    @Test
    void oneFileHoldsEveryKindOfRowAndIsWrittenBackUnchanged() throws IOException {
        String text = """
                video,frame,label,track,x1,y1,x2,y2,x,y,score,source,start_frame,end_frame,status,actor,actor_label
                a,4,walk,0,1,2,3,4,,,1,drawn,2,9,,p,person
                a,5,walk,0,2,2,4,4,,,0.5,filled,2,9,,p,person
                a,8,walk,0,,,,,5,6,,,2,9,,p,person
                a,,wave,0,,,,,,,,,10,19,,p,person
                a,30,walk,7,1,2,3,4,,,0.9,predicted,,,,,
                a,40,walk,8,1,2,3,4,,,0.8,filled,,,rejected,,
                a,,,,,,,,,,,,50,59,empty,,
                b,,walk,,,,,,,,,,,,reviewed,,
                ,,jump,,,,,,,,,,,,,,
                """;

        AnnotationSet annotations = LabelFiles.read(write(text), VIDEOS);

        assertThat(annotations.tracks())
                .extracting(AnnotatedTrack::label, AnnotatedTrack::extent, AnnotatedTrack::getLabeledFrames)
                .containsExactly(
                        tuple("walk", List.of(new FrameInterval(2, 9)), Set.of(4, 8)),
                        tuple("wave", List.of(new FrameInterval(10, 19)), Set.of()));
        assertThat(annotations.detections()).extracting(Detection::score).containsExactly(0.9);
        assertThat(annotations.rejections()).extracting(AnnotatedTrack::id).containsExactly("8");
        assertThat(annotations.reviewedRanges())
                .containsExactly(
                        new ReviewedRange(
                                "a",
                                Optional.of(new FrameInterval(50, 59)),
                                Optional.empty(),
                                ReviewedRange.Status.EMPTY),
                        new ReviewedRange("b", Optional.empty(), Optional.of("walk"), ReviewedRange.Status.REVIEWED));
        assertThat(annotations.getUnusedClasses()).containsExactly("jump");
        assertThat(convert(text, VIDEOS)).isEqualTo(text);
    }

    @Test
    void secondsBecomeFramesOnceTheVideoIsKnown() throws IOException {
        String seconds = "video,label,track,start_seconds,end_seconds\na,walk,0,0.4,1\na,walk,0,1,2.52\n";

        assertThat(convert(seconds, VideoMetadataProvider.UNKNOWN)).isEqualTo(seconds);
        assertThat(convert(seconds, VIDEOS))
                .isEqualTo("video,label,track,start_frame,end_frame\na,walk,0,10,24\na,walk,0,25,62\n");
    }

    @Test
    void aPointsRowMayGiveItsRangeInSecondsUnderAHeaderInWords() throws IOException {
        assertThat(convert("Video,Frame,Label,X,Y,Start Seconds,End Seconds\na,12,run,1,2,0.4,1\n", VIDEOS))
                .isEqualTo("video,frame,label,track,x,y,start_frame,end_frame\na,12,run,0,1,2,10,24\n");
    }

    @Test
    void unitsSurviveUntilTheyCanBeConverted() throws IOException {
        String converted = convert("a,2,0.1,0.2,0.5,0.6,7,1\n", VideoMetadataProvider.UNKNOWN);

        assertThat(LabelFiles.read(write(converted), VIDEOS).tracks().getFirst().getDrawnBoxes())
                .contains(Tube.still(50, 50, new Box(20, 20, 100, 60)));
    }

    @Test
    void aUsersOwnSourceOrStatusColumnDoesNotChangeItsBoxes() throws IOException {
        assertThat(convert("video,frame,label,x1,y1,x2,y2,source,status\na,0,run,1,2,3,4,camera 1,done\n", VIDEOS))
                .isEqualTo("video,frame,label,track,x1,y1,x2,y2\na,0,run,0,1,2,3,4\n");
    }

    @Test
    void filesJoinIntoOneInstanceAndMustSpellLabelsAlike() throws IOException {
        Path file = write("video,frame,label,x,y\na,5,saute\u0301,1,2\n");
        AnnotationSet clicks = LabelFiles.read(file, VIDEOS);
        AnnotationSet ranges = LabelFiles.read(write("video,label,start_frame,end_frame\na,saut\u00e9,3,9\n"), VIDEOS);
        AnnotationSet capitalized =
                LabelFiles.read(write("video,label,start_frame,end_frame\nb,Saut\u00e9,3,9\n"), VIDEOS);

        assertThat(AnnotationSetValidator.merge(clicks, file, ranges).tracks())
                .containsExactly(clicks.tracks().getFirst().withExtent(List.of(new FrameInterval(3, 9))));
        assertThatThrownBy(() -> AnnotationSetValidator.merge(clicks, file, capitalized))
                .hasMessageContaining("also spelled");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            video,label,start_frame,end_frame/a,run,9,3                         | :2: end_frame (3) is less than
            video,label,start_frame,end_frame/a,run,90,120                      | has frames 0 to 99
            video,label,start_frame,end_frame/a,run,0,9/a,run,5,20              | :3: the time range overlaps
            video,label,start_seconds,end_seconds/a,run,0,1500                  | has frames 0 to 99
            video,label,start_frame/a,run,9                                     | no column 'end_frame'
            video,label,start_frame,end_frame,score/a,run,1,3,0.5               | :2: a time range with a score
            video,status/a,finished                                             | :2: status is 'finished'
            video,frame,label,x,y,start_frame,end_frame/a,20,run,1,1,0,9        | outside its time ranges
            video,frame,label,x,y,status/a,20,run,1,1,/a,,,,,empty              | marked as empty
            video,frame,label,x,y,w,h/a,0,run,1,1,5,5                           | :1: x and y with a width
            video,frame,label,x,y/c,2000000000,run,1,1                          | exceeds the limit of 1000000000
            video,frame,label,x,y,video_frames/a,0,run,1,1,50                   | a video of 50 frames, but 'a' has 100
            video,frame,label,x,y,video_frame_rate/a,0,run,1,1,50               | counts frames at 50.000 per second
            video,frame,label,x,y,video_width,video_height/a,0,run,1,1,100,200  | another aspect ratio
            """)
    void contradictionsAreRefusedWithTheirCause(String rows, String cause) throws IOException {
        Path file = write(rows.replace('/', '\n'));

        assertThatThrownBy(() -> LabelFiles.read(file, VIDEOS))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith(file.toString())
                .hasMessageContaining(cause);
    }

    private String convert(String text, VideoMetadataProvider provider) throws IOException {
        Path output = directory.resolve("output.csv");
        AnnotationExporter.convert(write(text), Optional.empty(), output, Optional.empty(), Optional.empty(), provider);
        return Files.readString(output);
    }

    private Path write(String text) throws IOException {
        return Files.writeString(directory.resolve("labels.csv"), text);
    }
}
