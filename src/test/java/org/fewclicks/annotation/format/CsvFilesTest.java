package org.fewclicks.annotation.format;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.PersonBox;
import org.fewclicks.annotation.PointInstance;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.base.BadInputException;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Tube;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class CsvFilesTest {
    private static final String HEADER = "video,frame,label,track,x1,y1,x2,y2,score\n";
    private static final String ROWS = """
            001,3,run,0,1.5,2,30,40,0.25
            001,0,run,0,1,2,30,40.125,0.75
            b,7,sit,1,0,0,5,5,-1
            """;
    private static final String CLEAN = HEADER + ROWS;

    @TempDir
    Path directory;

    static Stream<Named<String>> savedVariantsReadAlike() {
        return Stream.of(
                named("clean", CLEAN),
                named("semicolons and decimal commas", CLEAN.replace(',', ';').replace('.', ',')),
                named("tabs", CLEAN.replace(',', '\t')),
                named("tabs and decimal commas", CLEAN.replace(',', '\t').replace('.', ',')),
                named("byte-order mark", "\uFEFF" + CLEAN),
                named("CRLF", CLEAN.replace("\n", "\r\n")),
                named("header case", "Video,FRAME,Label,Track,X1,Y1,X2,Y2,Score\n" + ROWS),
                named("reordered", CLEAN.replaceAll("(?m)^(.*),([^,\n]*)$", "$2,$1")),
                named("extra column", CLEAN.replaceAll("(?m)^(?=.)", "note,")),
                named("blank rows", "\n" + CLEAN.replace("\n", "\n\n,,,,,,,,\n")),
                named("title", "Detections of run 3, \"final\n\n" + CLEAN),
                named("spaces", CLEAN.replace(",", " , ")),
                named("spaces around quotes", CLEAN.replace(",sit,", ", \"sit\" ,")),
                named("a quote after many rows", CLEAN.replace("b,7", "\n".repeat(100_000) + " \"b\" ,7")),
                named("joined files", CLEAN.replace("b,7", HEADER + "b,7")),
                named(
                        "quoted",
                        CLEAN.lines()
                                .map(line -> '"' + line.replace(",", "\",\"") + '"')
                                .collect(joining("\n"))));
    }

    @ParameterizedTest
    @MethodSource
    void savedVariantsReadAlike(String text) throws IOException {
        Path file = writeFile(text);
        List<Detection> detections = CsvFiles.readDetections(file);
        Tube run = new Tube.Builder()
                .add(0, new Box(1, 2, 30, 40.125))
                .add(3, new Box(1.5, 2, 30, 40))
                .build();
        assertThat(LabelFiles.read(file, VideoMetadataProvider.UNKNOWN).detections())
                .hasSize(2);
        assertThat(detections)
                .map(Detection::instance)
                .containsExactly(
                        new Instance("001", "run", "0", run),
                        new Instance("b", "sit", "1", Tube.still(7, 7, new Box(0, 0, 5, 5))));
        assertThat(detections).map(Detection::scores).containsExactly(new double[] {0.75, 0.25}, new double[] {-1});
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            b,8,sit,1,NaN,0,5,5,1      | x1 must be a finite number
            b,8,sit,1,0,0,5,5,inf      | score must be a finite number
            b,8,sit,1,0,0,5,5f,1       | y2 must be a finite number
            b,8,sit,1,6,0,5,5,1        | inverted box: x2
            b,8,sit,1,0,6,5,5,1        | inverted box: y2
            b,7,sit,1,0,0,5,5,-1       | duplicate of line 6
            001,3,run,0,0,0,9,9,1      | duplicate of line 4
            b,-1,sit,1,0,0,5,5,1       | frame must be a whole number
            b,1.5,sit,1,0,0,5,5,1      | frame must be a whole number
            b,1.000,sit,1,0,0,5,5,1    | frame must be a whole number
            b,8,Sit,1,0,0,5,5,1        | the label 'Sit' is 'sit' on earlier lines
            b,8,,1,0,0,5,5,1           | no value for label
            b,8,sit,1,0,0,5,5          | no value for score
            b,8,sit,1,0,0,5,5,0,5      | 10 cells where 9
            b,8,sit,1,0,0,"1,250",5,1  | use one decimal mark
            b,8,"sit,1,0,0,5,5,1       | quotation mark
            """)
    void anErrorNamesItsFileLineAndCause(String row, String cause) throws IOException {
        Path file = writeFile("A title\n\n" + CLEAN + "\n" + row + "\n");
        assertThatThrownBy(() -> CsvFiles.readDetections(file))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith(file + ":8: ")
                .hasMessageContaining(cause);
    }

    @Test
    void aCommaThatMayGroupThousandsIsNotGuessed() throws IOException {
        Path file = writeFile("video\tframe\tlabel\tx\ty\na\t0\trun\t1,250\t7\n");
        assertThatThrownBy(() -> CsvFiles.readPoints(file)).hasMessageContaining(":2: the comma in '1,250'");
    }

    @Test
    void aMissingColumnSuggestsTheNearest() throws IOException {
        Path file = writeFile(CLEAN.replace("score", "scores"));
        assertThatThrownBy(() -> CsvFiles.readDetections(file))
                .hasMessageContaining(":1: no column 'score' (the nearest is 'scores')");
    }

    @Test
    void theTrackMayBeLeftOut() throws IOException {
        assertThat(CsvFiles.readPoints(writeFile("video,frame,label,x,y\na,4,run,1,2\n")))
                .containsExactly(new PointInstance("a", "run", "0", List.of(new FramePoint(4, new Point(1, 2)))));
    }

    @Test
    void namesStayTextInASpreadsheetAndComeBackTheSame() throws IOException {
        List<Instance> instances = Stream.of(
                        "=1+1", "+a", "-a", "@a", "\ta", "'=a", "'a", "a,b;c", "\"a\"", "a\nb", " a ", "#a", "é漢")
                .map(name -> new Instance(name, name, name, Tube.still(0, 0, new Box(-1, 0, 1, 1))))
                .toList();
        Path file = directory.resolve("boxes.csv");
        CsvFiles.writeBoxes(file, instances);
        assertThat(CsvFiles.readBoxes(file)).isEqualTo(instances);
        assertThat(Files.readString(file)).contains("'=1+1").doesNotContainPattern("(?m)(^|,)\"?([=+@\t]|-a)");
    }

    @Test
    void everyKindComesBackExactly() {
        Random random = new Random(1);
        List<Detection> detections = new ArrayList<>();
        List<PointInstance> points = new ArrayList<>();
        List<PersonBox> persons = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            double x = random.nextGaussian() * Math.pow(10, random.nextInt(12) - 6);
            Box box = new Box(x, -x, x + random.nextDouble(), 1000 - x);
            int frame = random.nextInt(100_000);
            Tube tube = new Tube.Builder()
                    .add(frame, box)
                    .add(frame + 1 + i % 3, box)
                    .build();
            detections.add(new Detection(
                    new Instance("v" + i % 7, "run", "t" + i, tube),
                    random.doubles(2).toArray()));
            points.add(new PointInstance("v" + i % 7, "run", "t" + i, List.of(new FramePoint(frame, box.center()))));
            persons.add(new PersonBox("v" + i % 7, frame, box, random.nextDouble()));
        }
        Path file = directory.resolve("table.csv");
        CsvFiles.writeDetections(file, detections);
        assertThat(CsvFiles.readDetections(file)).usingRecursiveComparison().isEqualTo(detections);
        CsvFiles.writePoints(file, points);
        assertThat(CsvFiles.readPoints(file)).isEqualTo(points);
        CsvFiles.writePersons(file, persons);
        assertThat(CsvFiles.readPersons(file)).isEqualTo(persons);
    }

    @Test
    void avaRowsBecomeKeyframes() throws IOException {
        Path file = writeFile("v,0902,0.1,0.2,0.3,0.4,12,0\nv,0903\nv,0904,0.1,0.2,0.3,0.4,12,0\n");
        Box box = new Box(0.1, 0.2, 0.3, 0.4);
        assertThat(AvaCsv.matchesContent(file)).isTrue();
        assertThat(LabelFiles.read(file, VideoMetadataProvider.UNKNOWN).getBoxes())
                .containsExactly(new Instance(
                        "v",
                        "12",
                        "0",
                        new Tube.Builder().add(902, box).add(904, box).build()));
        assertThat(AvaCsv.readDetections(file, AvaLabelMap.readSibling(file), VideoMetadataProvider.UNKNOWN)
                        .detections())
                .hasSize(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            v,0902,NaN,0.2,0.3,0.4,12,0.5        | true
            v;0902;0,1;0,2;0,3;0,4;12;0,5        | true
            v,902,1,0,10,10,50,50                | false
            video,frame,label,track,x1,y1,x2,y2  | false
            """)
    void avaIsDistinguishedFromBoxesThatLackTheirHeader(String row, boolean ava) throws IOException {
        assertThat(AvaCsv.matchesContent(writeFile(row))).isEqualTo(ava);
    }

    @Test
    void anAccentReadsAlikeWhetherOrNotItIsStoredApartFromItsLetter() throws IOException {
        List<Instance> boxes = CsvFiles.readBoxes(writeFile("""
                video,frame,label,x1,y1,x2,y2
                cafe\u0301,0,saute\u0301,1,2,3,4
                caf\u00e9,1,saut\u00e9,1,2,3,4
                """));

        assertThat(boxes).singleElement().satisfies(item -> {
            assertThat(List.of(item.video(), item.label())).containsExactly("café", "sauté");
            assertThat(item.tube().length()).isEqualTo(2);
        });
    }

    private Path writeFile(String text) throws IOException {
        return Files.writeString(directory.resolve("table.csv"), text);
    }
}
