package org.fewclicks.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConvertCommandTest {
    private static final String BOXES = """
            video,frame,label,track,x1,y1,x2,y2
            a,0,run,left,1,2,30.5,40
            a,2,run,left,2,2,31,40
            b,5,jump,0,0,0,9,9
            """;

    @TempDir
    Path directory;

    private final StringWriter err = new StringWriter();

    @Test
    void boxesComeBackThroughBothTools() throws IOException {
        write("in.csv", BOXES);
        assertThat(convert("in.csv", "cvat.xml")).isZero();
        assertThat(convert("cvat", "studio.json", "--size", "64x48")).isZero();
        assertThat(convert("studio.json", "out.txt", "--to", "csv", "--size", "64x48"))
                .isZero();
        assertThat(directory.resolve("out.txt")).hasContent(BOXES);
    }

    @Test
    void ignoredColumnsAndRequiredLabelsAreReported() throws IOException {
        write("in.csv", "video,frame,label,x1,y1,x2,y2,score,comment\na,0,run,1,2,3,4,0.5,blurred\n");
        assertThat(convert("in.csv", "out.xml")).isZero();
        assertThat(err.toString()).contains("ignored the column 'comment'", "needs these labels");
    }

    @Test
    void oneKindCanBeChosen() throws IOException {
        write("in.xml", """
                <annotations><meta><source>a.mp4</source></meta>
                <track id="0" label="run"><box frame="0" xtl="1" ytl="2" xbr="3" ybr="4"/></track>
                <track id="1" label="run"><points frame="3" points="5,6"/></track></annotations>""");
        assertThat(convert("in.xml", "boxes.csv")).isZero();
        assertThat(directory.resolve("boxes.csv"))
                .hasContent("video,frame,label,track,x1,y1,x2,y2,x,y\na,3,run,1,,,,,5,6\na,0,run,0,1,2,3,4,,\n");
        assertThat(convert("in.xml", "points.csv", "--only", "points")).isZero();
        assertThat(directory.resolve("points.csv")).hasContent("video,frame,label,track,x,y\na,3,run,1,5,6\n");
    }

    @Test
    void theInputIsNeverOverwritten() throws IOException {
        Path in = write("in.csv", BOXES);
        Files.createSymbolicLink(directory.resolve("link.xml"), in);
        assertThat(convert("in.csv", "./in.csv")).isEqualTo(2);
        assertThat(convert("in.csv", "link.xml", "--to", "csv")).isEqualTo(2);
        assertThat(err.toString()).contains("is also the input");
        assertThat(in).hasContent(BOXES);
    }

    @Test
    void aFailureLeavesTheOldOutputAndNoOtherFile() throws IOException {
        Path in = write("in.csv", BOXES);
        Path out = write("out.json", "old");
        assertThat(convert("in.csv", "out.json")).isEqualTo(2);
        assertThat(err.toString()).contains("--size");
        assertThat(out).hasContent("old");
        try (Stream<Path> files = Files.list(directory)) {
            assertThat(files).containsExactlyInAnyOrder(in, out);
        }
    }

    @Test
    void impossibleConversionsAreExplained() throws IOException {
        write("in.csv", BOXES);
        write("ava.csv", "a,902,0.1,0.2,0.3,0.4,12,1\n");
        write("points.csv", "video,frame,label,x,y\na,0,run,1,2\n");
        assertThat(convert("in.csv", "out.mat")).isEqualTo(2);
        assertThat(convert("in.csv", "out.xml", "--to", "cvt")).isEqualTo(2);
        assertThat(convert("ava.csv", "out.xml")).isEqualTo(2);
        assertThat(convert("points.csv", "out.json")).isEqualTo(2);
        assertThat(err.toString())
                .contains("ucf101-24 is only read", "did you mean 'cvat'", "timed in seconds", "cannot hold points");
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(directory.resolve(name), text);
    }

    private int convert(String in, String out, String... options) {
        Stream<String> files = Stream.of(
                "convert",
                directory.resolve(in).toString(),
                directory.resolve(out).toString());
        return Main.run(
                Stream.concat(files, Stream.of(options)).toArray(String[]::new),
                new PrintWriter(new StringWriter()),
                new PrintWriter(err));
    }
}
