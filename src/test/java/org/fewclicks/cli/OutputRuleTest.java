package org.fewclicks.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.fewclicks.Launcher;
import org.fewclicks.base.AtomicFiles;
import org.fewclicks.base.FileKind;
import org.fewclicks.base.OutputGuard;
import org.fewclicks.cache.Cache;
import org.fewclicks.detection.DetectionVideoRenderer;
import org.fewclicks.geometry.Size;
import org.fewclicks.video.TestPatterns;
import org.fewclicks.video.Video;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No command replaces an input, footage, or a file of another kind. In a command, {@code @x} is a temporary file. */
@EnabledOnOs(OS.LINUX)
class OutputRuleTest {
    private static final Size SIZE = new Size(64, 48);
    private static final String BOXES = "video,frame,label,track,x1,y1,x2,y2\nclip,1,wave,0,8,8,40,40\n";
    private static final String DETECTIONS = "video,frame,label,track,x1,y1,x2,y2,score\nclip,1,wave,0,8,8,40,40,0.5\n";

    private final Path directory;

    OutputRuleTest(@TempDir Path directory) throws IOException {
        this.directory = directory;
        TestPatterns.write(directory.resolve("videos/clip.mp4"), SIZE, 6);
        Files.writeString(directory.resolve("boxes.csv"), BOXES);
        Files.writeString(directory.resolve("found.csv"), DETECTIONS);
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(directory.resolve("actions.model")))) {
            zip.putNextEntry(new ZipEntry("model.json"));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            detect --videos @videos --model @actions.model --out @out.csv    | detections
            train --videos @videos --labels @boxes.csv --model @out.csv      | model
            suggest --videos @videos --budget 1 --out @out.csv               | none
            fill --videos @videos --labels @boxes.csv --out @out.csv         | none
            persons --videos @videos --detector @actions.model --out @out.csv | persons
            convert @found.csv @out.csv                                      | detections
            convert @boxes.csv @out.csv                                      | labels
            """)
    void aFileOfAnotherKindIsKept(String command, String writtenKind) throws IOException {
        Map<String, byte[]> contentsByKind = Map.of(
                "labels", readBytes("boxes.csv"),
                "detections", readBytes("found.csv"),
                "model", readBytes("actions.model"),
                "video", readBytes("videos/clip.mp4"),
                "persons", toBytes("video,frame,x1,y1,x2,y2,score\n"),
                "spreadsheet", toBytes("Video;Frame;Label;X;Y\nclip;1;wave;3;4\n"),
                "text", toBytes("Meeting notes\n"));
        for (Map.Entry<String, byte[]> existing : contentsByKind.entrySet()) {
            if (!existing.getKey().equals(writtenKind)) {
                Path file = Files.write(directory.resolve("out.csv"), existing.getValue());

                assertThat(run(command).assertBadInput()).as(existing.getKey()).contains("out.csv: holds");
                assertThat(file).hasBinaryContent(existing.getValue());
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "suggest --videos @videos --budget 1 --out @out.csv --images @images",
                "suggest --videos @videos --labels @boxes.csv --budget 1 --out @out.xml",
                "suggest --videos @videos --labels @boxes.csv --budget 1 --out @out.json",
                "fill --videos @videos --labels @boxes.csv --out @out.csv",
                "convert @boxes.csv @out.csv",
                "convert @boxes.csv @out.xml --videos @videos",
                "convert @boxes.csv @out.json --videos @videos",
                "convert @found.csv @out.csv",
                "convert @found.csv @out.xml --videos @videos",
                "convert @found.csv @out.json --videos @videos"
            })
    void aCommandReplacesItsOwnOutput(String command) {
        run(command).assertSuccess();
        run(command).assertSuccess();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            video,frame,label,track,x,y                 | x, y
            video,label,track,start_frame,end_frame     | start_frame, end_frame
            video,frame,label,track,x1,y1,x2,y2,comment | comment
            """)
    void boxesDoNotReplaceLabelsWithOtherColumns(String header, String lostColumns) throws IOException {
        Path file = Files.writeString(directory.resolve("out.csv"), header + "\n");

        assertThat(run("convert @boxes.csv @out.csv").assertBadInput()).contains("the columns " + lostColumns + ",");
        assertThat(file).hasContent(header + "\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"out.xml", "out.json"})
    void labelsInAToolsFormatAreNotReplacedByDetectionsOrSuggestions(String name) throws IOException {
        run("convert @boxes.csv @" + name + " --videos @videos").assertSuccess();
        byte[] labels = readBytes(name);

        for (String command : List.of(
                "convert @found.csv --videos @videos",
                "detect --videos @videos --model @actions.model --out",
                "suggest --videos @videos --budget 1 --out")) {
            assertThat(run(command + " @" + name).assertBadInput()).contains("holds labels");
        }
        assertThat(directory.resolve(name)).hasBinaryContent(labels);
    }

    @ParameterizedTest
    @CsvSource({
        "csv, out.csv",
        "cvat, out.xml",
        "label-studio, out.json",
        "coco, out.json",
        "ava, out.csv",
        "act, out.pkl"
    })
    void everyFormatDistinguishesItsLabelsFromDetections(String format, String name) throws IOException {
        String rows = "clip,0,wave,0,8,8,40,40%1$s\nclip,1,wave,0,8,8,41,40%1$s\n";
        Files.writeString(directory.resolve("boxes.csv"), "video,frame,label,track,x1,y1,x2,y2\n" + rows.formatted(""));
        Files.writeString(
                directory.resolve("found.csv"), "video,frame,label,track,x1,y1,x2,y2,score\n" + rows.formatted(",0.5"));
        String options = " @" + name + " --videos @videos --to " + format;
        run("convert @boxes.csv" + options).assertSuccess();
        run("convert @boxes.csv" + options).assertSuccess();
        byte[] labels = readBytes(name);

        run("convert @found.csv" + options).assertBadInput();
        assertThat(directory.resolve(name)).hasBinaryContent(labels);
        assertThat(directory).isDirectoryNotContaining("glob:**/.draft-*");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            out.xml  | <?xml version="1.0"?><annotations><meta><dumped>2026</dumped></meta><track label="suggested-frame"/></annotations>
            out.json | [{"id":7,"annotations":[{"result":[{"value":{"labels":["suggested-frame"]}}]}],"data":{}}]
            """)
    void aToolsExportIsNeverReplaced(String name, String content) throws IOException {
        Path file = Files.writeString(directory.resolve(name), content);

        assertThat(run("suggest --videos @videos --budget 1 --out @" + name).assertBadInput())
                .contains("another program");
        assertThat(run("convert @boxes.csv --videos @videos @" + name).assertBadInput())
                .contains("another program");
        assertThat(file).hasContent(content);
    }

    @Test
    void aFilledFileIsKeptOnceABoxIsMarkedAsDrawn() throws IOException {
        String command = "fill --videos @videos --labels @boxes.csv --out @out.csv";
        run(command).assertSuccess();
        Path file = directory.resolve("out.csv");
        String corrected = Files.readString(file).replaceFirst("filled", "drawn");
        Files.writeString(file, corrected);

        assertThat(run(command).assertBadInput()).contains("holds labels");
        assertThat(file).hasContent(corrected);
    }

    @Test
    void oneRejectedFileKeepsAllOthersOfTheCommand() throws IOException {
        Path other = directory.resolve("found.csv");
        Path labels = directory.resolve("boxes.csv");

        assertThatThrownBy(() -> new OutputGuard(List.of()).writeAll(() -> {
                    AtomicFiles.writeString(other, DETECTIONS.replace("0.5", "0.7"));
                    AtomicFiles.writeString(labels, DETECTIONS);
                    return labels;
                }))
                .hasMessageContaining("boxes.csv: holds labels, and is not replaced with detections");
        assertThat(other).hasContent(DETECTIONS);
        assertThat(labels).hasContent(BOXES);
    }

    @Test
    void theRuleCoversEachFileOfAnOutputWithOneFilePerVideo() throws IOException {
        TestPatterns.write(directory.resolve("videos/other.mp4"), SIZE, 5);
        String command = "suggest --videos @videos --labels @boxes.csv --out @next.xml --budget ";
        run(command + 1).assertSuccess();
        run(command + 10).assertSuccess();
        byte[] suggestions = readBytes("next/clip.xml");
        String export = "<annotations><meta><dumped>2026</dumped></meta></annotations>";
        Path exportFile = Files.writeString(directory.resolve("next/other.xml"), export);

        assertThat(run(command + 2).assertBadInput()).contains("other.xml: holds");
        assertThat(exportFile).hasContent(export);
        assertThat(directory.resolve("next/clip.xml")).hasBinaryContent(suggestions);
    }

    @Test
    void anInputIsKeptUnderAnyName() throws IOException {
        Files.createSymbolicLink(directory.resolve("link.csv"), Path.of("boxes.csv"));

        assertThat(run("convert @boxes.csv @link.csv").assertBadInput()).contains("is also the input");
        assertThat(run("convert @link.csv @videos/../boxes.csv").assertBadInput())
                .contains("is also the input");
    }

    @Test
    void drawingKeepsFootageOfTheSameName() throws IOException {
        Path archived = TestPatterns.write(directory.resolve("archive/clip.mp4"), SIZE, 3);
        byte[] footage = Files.readAllBytes(archived);
        Files.createSymbolicLink(
                Files.createDirectory(directory.resolve("links")).resolve("clip.mp4"), archived);
        String command = "detect --model @actions.model --out @new.csv";

        assertThat(run(command + " --videos @videos --draw @archive").assertBadInput())
                .contains("clip.mp4: holds footage");
        assertThat(run(command + " --videos @videos --draw @links").assertBadInput())
                .contains("clip.mp4: holds footage");
        assertThat(run(command + " --videos @links --draw @archive").assertBadInput())
                .contains("is also the input");
        assertThat(archived).hasBinaryContent(footage);
    }

    @Test
    void aDrawnVideoIsRecognizedAndStillDecodes() {
        Cache cache = new Cache(directory.resolve("cache"));
        Video video = Video.open("clip", directory.resolve("videos/clip.mp4"), cache);

        Path file = DetectionVideoRenderer.write(directory.resolve("drawn"), video, List.of(), List.of("wave"));

        new OutputGuard(List.of()).checkFile(file, FileKind.RENDERING);
        assertThat(Video.open("clip", file, cache).frameCount()).isEqualTo(6);
    }

    @Test
    void savedFramesAreNotMixedIntoAnImageSequence() throws IOException {
        Path image = directory.resolve("frames/clip/000099.jpg");
        AtomicFiles.writeString(image, "a frame of the footage");

        assertThat(run("suggest --videos @videos --budget 6 --out @next.csv --images @frames")
                        .assertBadInput())
                .contains("000099.jpg: holds footage");
        assertThat(image.getParent()).isDirectoryNotContaining(file -> !file.equals(image));
    }

    @Test
    void aSymbolicLinkIsWrittenThroughAndPermissionsAreKept() throws IOException {
        Path target = directory.resolve("elsewhere/target.csv");
        Path link = Files.createSymbolicLink(directory.resolve("link.csv"), Path.of("elsewhere/target.csv"));
        run("convert @boxes.csv @link.csv").assertSuccess();
        Files.setPosixFilePermissions(target, PosixFilePermissions.fromString("rw-------"));

        run("convert @boxes.csv @link.csv").assertSuccess();

        assertThat(link).isSymbolicLink();
        assertThat(target).content().contains("clip,1,wave");
        assertThat(Files.getPosixFilePermissions(target)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void aPipeAndALinkCycleAreRejected() throws IOException, InterruptedException {
        Path pipe = directory.resolve("pipe.csv");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        Files.createSymbolicLink(directory.resolve("link.csv"), pipe);
        Files.createSymbolicLink(directory.resolve("cycle.csv"), Path.of("cycle.csv"));

        assertThat(run("convert @boxes.csv @pipe.csv").assertBadInput()).contains("is a pipe or a device");
        assertThat(run("convert @boxes.csv @link.csv").assertBadInput()).contains("is a pipe or a device");
        assertThat(run("convert @boxes.csv @cycle.csv").assertBadInput()).contains("cycle of symbolic links");
        assertThat(Files.isRegularFile(pipe, LinkOption.NOFOLLOW_LINKS)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"evaluate --truth @boxes.csv --detections @found.csv --csv", "list", "--help"})
    void aFailedWriteToStandardOutputExitsWithOne(String command) throws IOException {
        Writer closed = Writer.nullWriter();
        closed.close();
        StringWriter err = new StringWriter();

        assertThat(Main.run(toArguments(command), new PrintWriter(closed), new PrintWriter(err)))
                .isEqualTo(1);
        assertThat(err.toString()).contains("cannot write to standard output");
    }

    @Test
    void twoExperimentsWithOneNameAreRejected() throws IOException {
        for (String name : List.of("a/trial.yaml", "b/Trial.yaml")) {
            AtomicFiles.writeString(directory.resolve(name), Files.readString(Path.of("experiments/table1.yaml")));
        }

        assertThat(run("run @a/trial.yaml @b/Trial.yaml --dry-run").assertBadInput())
                .contains("would both write");
    }

    @Test
    void resultsDoNotReplaceLabels() throws IOException {
        Path labels = directory.resolve("results/demo/table1.csv");
        AtomicFiles.writeString(labels, BOXES);

        assertThat(run("run table1 --out @.").assertBadInput()).contains("table1.csv: holds labels");
        assertThat(labels).hasContent(BOXES);
    }

    /** Blocks in the middle of writing the file that its argument names. */
    public static final class BlockedWriterMain {
        private BlockedWriterMain() {}

        public static void main(String[] arguments) {
            AtomicFiles.write(Path.of(arguments[0]), temporaryFile -> {
                Files.writeString(temporaryFile, "partial");
                System.out.println("writing");
                System.in.readAllBytes();
            });
        }
    }

    /** SIGTERM stands in for SIGINT, which background processes ignore. The JVM handles both alike. */
    @Test
    void anInterruptLeavesNoTemporaryFile() throws IOException, InterruptedException {
        Path file = directory.resolve("out/labels.csv");
        AtomicFiles.writeString(file, BOXES);
        Process process = Launcher.install(directory, BlockedWriterMain.class)
                .createProcessBuilder(file)
                .start();
        assertThat(process.inputReader(UTF_8).lines().anyMatch("writing"::equals))
                .isTrue();

        process.toHandle().destroy();
        process.waitFor();

        assertThat(file).hasContent(BOXES);
        assertThat(file.getParent()).isDirectoryNotContaining(other -> !other.equals(file));
    }

    private CommandResult run(String command) {
        return CommandResult.run((Object[]) toArguments(command));
    }

    private String[] toArguments(String command) {
        return Stream.of(command.split(" +"))
                .map(word -> word.startsWith("@")
                        ? directory.resolve(word.substring(1)).toString()
                        : word)
                .toArray(String[]::new);
    }

    private byte[] readBytes(String name) throws IOException {
        return Files.readAllBytes(directory.resolve(name));
    }

    private static byte[] toBytes(String text) {
        return text.getBytes(UTF_8);
    }
}
