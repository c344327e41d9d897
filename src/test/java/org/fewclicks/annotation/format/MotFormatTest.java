package org.fewclicks.annotation.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.fewclicks.annotation.format.InputErrorAssertions.assertRefused;

import java.nio.file.Path;
import java.util.List;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.annotation.VideoProperties;
import org.fewclicks.base.AtomicFiles;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MotFormatTest {
    @TempDir
    Path directory;

    @Test
    void aSequenceTakesItsNameSizeAndClassesFromTheFilesBesideIt() {
        writeFile(
                "s/seqinfo.ini",
                "[Sequence]\r\nname=Pen-3\r\nframeRate=25\r\nseqLength=9\r\nimWidth=64\r\nimHeight=48\r\n");
        writeFile("s/gt/labels.txt", "graze\nwalk\n");
        Path file = writeFile("s/gt/gt.txt", "2,4,3,2,10,20,1,2,1\n1,4,1,2,10,20,1,2,0.5\n1,5,0,0,5,5,0,1,1\n");
        for (Path path : List.of(file, directory.resolve("s"), directory)) {
            AnnotationSet annotations = LabelFiles.read(path, VideoMetadataProvider.UNKNOWN);
            Tube tube = new Tube.Builder()
                    .add(0, new Box(1, 2, 11, 22))
                    .add(1, new Box(3, 2, 13, 22))
                    .build();
            assertThat(annotations.getBoxes()).containsExactly(new Instance("Pen-3", "walk", "4", tube));
            assertThat(annotations.classes()).containsExactly("graze", "walk");
            assertThat(annotations.getProperties("Pen-3"))
                    .isEqualTo(VideoProperties.UNKNOWN
                            .withSize(new Size(64, 48))
                            .withFrameCount(9)
                            .withFrameRate(25));
            assertThat(annotations.warnings()).containsExactly("skipped boxes that the file flags as ignored: 1");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1,-1,1,2,3,4,0.5\n1,-1,5,6,3,4,-0.25\n",
                "1, -1, 1, 2, 3, 4, 0.5, 7.5, 2.25, 0\r\n\r\n1, -1, 5, 6, 3, 4, -0.25, 1, 2, 0\r\n",
                "Tracker output;;;;;;\n;;;;;;\n1;-1;1;2;3;4;0,5\n1;-1;5;6;3;4;-0,25\n"
            })
    void rowsWithScoresAndNoIdAreUnlinkedDetections(String text) {
        assertThat(LabelFiles.read(writeFile("clip.txt", text), VideoMetadataProvider.UNKNOWN)
                        .detections())
                .extracting(
                        detection -> detection.instance().video(),
                        detection -> detection.instance().label(),
                        detection -> detection.instance().tube().box(0),
                        Detection::score)
                .containsExactly(
                        tuple("clip", "pedestrian", new Box(1, 2, 4, 6), 0.5),
                        tuple("clip", "pedestrian", new Box(5, 6, 8, 10), -0.25));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0,1,5,5,30,40,1,1,1   | frame 0
            1,1,5,5,-3,40,1,1,1   | inverted
            1,1,5,5,30,40,1,14,1  | labels.txt
            9,9,5,5,30,40,1,1,1   | duplicate
            """)
    void invalidRowsAreRejected(String row, String cause) {
        assertRefused(writeFile("gt.txt", "9,9,5,5,30,40,1,1,1\n" + row), cause);
    }

    private Path writeFile(String name, String text) {
        AtomicFiles.writeString(directory.resolve(name), text);
        return directory.resolve(name);
    }
}
