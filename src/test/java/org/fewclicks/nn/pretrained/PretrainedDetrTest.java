package org.fewclicks.nn.pretrained;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.fewclicks.cli.Main;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Size;
import org.fewclicks.video.Frame;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The real weights, against the output of transformers on a rendered frame. With {@code -Dfewclicks.golden=rewrite},
 * the expected values are first recomputed by {@link TransformersRun}.
 */
@Tag("pretrained")
class PretrainedDetrTest {
    private static final Path GOLDEN_FILE = Path.of("src/test/resources/pretrained/detr-resnet-50.csv");
    private static final String GOLDEN_HEADER = "x1,y1,x2,y2,person,category,probability";
    private static final int PERSON_COLUMN = 4;

    /** The area of a square of {@link #INPUT_SIDE}, so frames are not resampled. The height is no multiple of 32. */
    private static final Size SIZE = new Size(256, 196);

    private static final int INPUT_SIDE = 224;

    @TempDir
    private static Path directory;

    private static Path modelDirectory;
    private static List<double[]> expectedRows;

    @BeforeAll
    static void downloadModels() throws IOException {
        modelDirectory = directory.resolve("models");
        assertThat(runCommand("models", "download", "--out", modelDirectory))
                .contains("facebook/detr-resnet-50", "verified");
        if ("rewrite".equals(System.getProperty("fewclicks.golden"))) {
            TransformersRun run = TransformersRun.detectObjects(
                    ModelStore.openDirectory(modelDirectory), List.of(FigureRenderer.renderFrame(SIZE)));
            Stream<String> rows = run.toPredictions().stream().map(prediction -> formatRow(toRow(prediction)));
            Files.write(
                    GOLDEN_FILE, Stream.concat(Stream.of(GOLDEN_HEADER), rows).toList());
        }
        expectedRows = readRows(GOLDEN_FILE, 0);
    }

    @Test
    void everyQueryAgreesWithTransformers() {
        try (DetrDetector detector = new DetrDetector(ModelStore.openDirectory(modelDirectory), INPUT_SIDE)) {
            List<DetrDetector.Prediction> predictions = detector.detectObjects(FigureRenderer.renderFrame(SIZE));

            assertThat(predictions).hasSize(100).hasSameSizeAs(expectedRows);
            for (int query = 0; query < predictions.size(); query++) {
                double[] row = toRow(predictions.get(query));
                for (int column = 0; column < row.length; column++) {
                    assertThat(row[column])
                            .as("query %d, column %d", query, column)
                            .isCloseTo(expectedRows.get(query)[column], within(column < PERSON_COLUMN ? 0.05 : 1e-3));
                }
            }
        }
    }

    @Test
    void anyAspectRatioIsKeptAndRuns() {
        try (DetrDetector detector = new DetrDetector(ModelStore.openDirectory(modelDirectory), 96)) {
            assertThat(detector.computeInputSize(new Size(1080, 1920))).isEqualTo(new Size(72, 128));
            assertThat(detector.computeInputSize(new Size(4096, 64))).isEqualTo(new Size(768, 12));
            for (Size size : List.of(new Size(72, 128), new Size(768, 12), new Size(33, 65), new Size(1, 1))) {
                assertThat(detector.detectObjects(new Frame(size, new byte[3 * size.area()])))
                        .allSatisfy(prediction ->
                                assertThat(prediction.box().area()).isPositive());
            }
        }
    }

    @Test
    void personsWritesTheBestBoxOfTransformersOnEveryFrameWithoutOptions() throws IOException {
        int frameCount = 7;
        Path clipDirectory = Files.createDirectories(directory.resolve("videos/clip"));
        for (int frameIndex = 0; frameIndex < frameCount; frameIndex++) {
            writePpm(FigureRenderer.renderFrame(SIZE), clipDirectory.resolve(frameIndex + ".ppm"));
        }
        Path outputFile = directory.resolve("persons.csv");

        runCommand("persons", "--videos", directory.resolve("videos"), "--side", INPUT_SIDE, "--out", outputFile);

        double[] expected = expectedRows.stream()
                .max(Comparator.comparingDouble(row -> row[PERSON_COLUMN]))
                .orElseThrow();
        List<double[]> rows = readRows(outputFile, 1);
        for (int frameIndex : IntStream.range(0, frameCount).toArray()) {
            assertThat(rows.stream()
                            .filter(row -> row[0] == frameIndex)
                            .findFirst()
                            .orElseThrow())
                    .containsExactly(
                            new double[] {frameIndex, expected[0], expected[1], expected[2], expected[3], expected[4]},
                            within(0.1));
        }
    }

    private static void writePpm(Frame frame, Path file) throws IOException {
        byte[] rgb = new byte[frame.bgr().length];
        for (int i = 0; i < rgb.length; i++) {
            rgb[i] = frame.bgr()[i + 2 - 2 * (i % 3)];
        }
        try (OutputStream out = Files.newOutputStream(file)) {
            out.write(("P6 " + SIZE.width() + " " + SIZE.height() + " 255\n").getBytes(US_ASCII));
            out.write(rgb);
        }
    }

    /** The columns of {@link #GOLDEN_HEADER}. The category is the most probable one other than "no object". */
    private static double[] toRow(DetrDetector.Prediction prediction) {
        float[] probabilities = prediction.probabilities();
        int category = IntStream.range(0, probabilities.length - 1)
                .boxed()
                .max(Comparator.comparingDouble(id -> probabilities[id]))
                .orElseThrow();
        Box box = prediction.box();
        return new double[] {
            box.x1(),
            box.y1(),
            box.x2(),
            box.y2(),
            probabilities[DetrDetector.PERSON_CATEGORY_ID],
            category,
            probabilities[category]
        };
    }

    private static String formatRow(double[] row) {
        return DoubleStream.of(row)
                .mapToObj(value -> String.format(Locale.ROOT, "%.5f", value))
                .collect(Collectors.joining(","));
    }

    private static List<double[]> readRows(Path file, int firstColumn) throws IOException {
        return Files.readAllLines(file).stream()
                .skip(1)
                .map(line -> Stream.of(line.split(","))
                        .skip(firstColumn)
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .toList();
    }

    /** Asserts success, and returns the output. */
    private static String runCommand(Object... arguments) {
        StringWriter output = new StringWriter();
        PrintWriter writer = new PrintWriter(output);
        int exitCode = Main.run(Stream.of(arguments).map(Object::toString).toArray(String[]::new), writer, writer);
        assertThat(exitCode).as(output.toString()).isZero();
        return output.toString();
    }
}
