package org.fewclicks.dataset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.MaskInstance;
import org.fewclicks.annotation.PersonBox;
import org.fewclicks.base.BadInputException;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.dataset.Dataset.Sample;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;
import org.fewclicks.video.TestPatterns;
import org.fewclicks.video.Video;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.MatlabType;
import us.hebi.matlab.mat.types.Matrix;

/** A small J-HMDB: two classes of four clips, each from a film of its own. Split N tests on film N. */
class JhmdbReaderTest {
    private static final Size SIZE = new Size(32, 24);
    private static final int FRAMES = 3;
    private static final List<String> CLASSES = List.of("kick_ball", "run");
    private static final String FIRST = formatVideoName("kick_ball", 0);
    private static final String PERSONS = "video,frame,x1,y1,x2,y2,score\n";

    private final Path data;
    private final Cache cache;

    JhmdbReaderTest(@TempDir Path directory) {
        data = directory.resolve("my données");
        cache = new Cache(directory.resolve("cache"));
    }

    @BeforeEach
    void render() throws IOException {
        Files.createDirectories(data.resolve("splits"));
        for (String label : CLASSES) {
            for (int film = 0; film < 4; film++) {
                TestPatterns.write(getVideoFile(formatVideoName(label, film)), SIZE, FRAMES);
                writeMasks(formatVideoName(label, film), SIZE, FRAMES, 4);
            }
            for (int split = 1; split <= 3; split++) {
                List<String> lines = new ArrayList<>();
                for (int film = 3; film >= 0; film--) {
                    lines.add(formatClipName(label, film) + ".avi " + (film == split ? 2 : 1) + " ");
                }
                Files.write(getSplitFile(label, split), lines);
            }
        }
    }

    @Test
    void readsBoxesAndMasks() {
        Dataset dataset = open();

        assertThat(dataset.id()).isEqualTo("jhmdb");
        assertThat(dataset.synthetic()).isFalse();
        assertThat(dataset.classes()).isEqualTo(CLASSES);
        assertThat(dataset.persons()).isEmpty();
        Sample first = dataset.train().get(0);
        Tube tube = new Tube.Builder()
                .add(0, new Box(4, 6, 9, 16))
                .add(1, new Box(5, 6, 10, 16))
                .add(2, new Box(6, 6, 11, 16))
                .build();
        assertThat(first.boxes()).containsExactly(new Instance(FIRST, "kick_ball", "0", tube));
        MaskInstance masks = dataset.masks().orElseThrow().apply(first.video()).get(0);
        assertThat(masks.masks()).containsOnlyKeys(0, 1, 2).allSatisfy((frame, mask) -> {
            assertThat(mask.computeBoundingBox()).isEqualTo(tube.boxOn(frame));
            assertThat(mask.area()).isEqualTo(50);
        });
    }

    @Test
    void readsEachSplitUnderItsOwnName() {
        for (int split = 1; split <= 3; split++) {
            Dataset dataset = open(split, EvaluationSplit.TEST);

            assertThat(dataset.id()).isEqualTo(split == 1 ? "jhmdb" : "jhmdb-split" + split);
            assertThat(listNames(dataset.test()))
                    .containsExactly(formatVideoName("kick_ball", split), formatVideoName("run", split));
            assertThat(listNames(dataset.train()))
                    .hasSize(6)
                    .isSorted()
                    .doesNotContainAnyElementsOf(listNames(dataset.test()));
        }
    }

    @Test
    void validatesWithoutTouchingATestVideo() throws IOException {
        List<String> train = listNames(open().train());
        Files.delete(getVideoFile(formatVideoName("run", 1)));

        Dataset dataset = open(1, EvaluationSplit.VALIDATION);

        assertThat(dataset.id()).isEqualTo("jhmdb-validation");
        assertThat(dataset.listTestTruth()).extracting(Instance::label).isEqualTo(CLASSES);
        assertThat(Stream.concat(listNames(dataset.train()).stream(), listNames(dataset.test()).stream()))
                .containsExactlyInAnyOrderElementsOf(train);
    }

    @Test
    void readsFramesWhereThereAreNoVideos() throws IOException {
        List<Instance> truth = open().listTestTruth();
        Files.move(data.resolve("ReCompress_Videos"), data.resolveSibling("away"));
        BufferedImage image = new BufferedImage(SIZE.width(), SIZE.height(), BufferedImage.TYPE_3BYTE_BGR);
        for (String label : CLASSES) {
            for (int film = 0; film < 4; film++) {
                Path frames = Files.createDirectories(data.resolve("Rename_Images/" + formatVideoName(label, film)));
                for (int frame = 1; frame <= FRAMES; frame++) {
                    ImageIO.write(
                            image,
                            "png",
                            frames.resolve("0000" + frame + ".png").toFile());
                }
            }
        }

        assertThat(open().listTestTruth()).isEqualTo(truth);
    }

    @Test
    void anyChangeOfDataChangesTheFingerprint() throws IOException {
        List<CacheKey> seen = new ArrayList<>(List.of(open().fingerprint()));
        Path moved = Files.move(data, data.resolveSibling("moved"));
        assertThat(Datasets.open(Optional.of(moved), DataSettings.DEFAULT, new Cache(data.resolveSibling("cold")))
                        .fingerprint())
                .isEqualTo(seen.get(0));
        Files.move(moved, data);

        TestPatterns.write(getVideoFile(FIRST), SIZE, FRAMES + 1);
        seen.add(open().fingerprint());
        writeMasks(FIRST, SIZE, FRAMES, 10);
        seen.add(open().fingerprint());
        Files.writeString(data.resolve("persons.csv"), PERSONS);
        seen.add(open().fingerprint());
        seen.add(open(2, EvaluationSplit.TEST).fingerprint());
        seen.add(open(1, EvaluationSplit.VALIDATION).fingerprint());

        assertThat(seen).doesNotHaveDuplicates();
        assertThat(open().train().get(0).boxes().get(0).tube().box(0).x1()).isEqualTo(10);
    }

    @Test
    void readsPersonsOnlyWhenAsked() throws IOException {
        Path file = data.resolve("persons.csv");
        Files.writeString(file, PERSONS + FIRST + ",2,1,2,11,22,0.5\n");
        Dataset dataset = open();
        Video first = dataset.train().get(0).video();

        assertThat(dataset.hasSimulatedPersons()).isFalse();
        assertThat(dataset.persons().orElseThrow().apply(first))
                .containsExactly(new PersonBox(FIRST, 2, new Box(1, 2, 11, 22), 0.5));
        assertThat(dataset.persons().orElseThrow().apply(dataset.test().get(0).video()))
                .isEmpty();

        Files.writeString(file, PERSONS + FIRST + ",3,1,2,11,22,0.5\n");
        Dataset late = open();
        assertThatThrownBy(() -> late.persons().orElseThrow().apply(first)).hasMessageContaining("frames 0 to 2");

        Files.writeString(file, PERSONS + "other,0,1,2,11,22,0.5\n");
        Dataset foreign = open();
        assertThatThrownBy(() -> foreign.persons().orElseThrow().apply(first)).hasMessageContaining("shares no video");
    }

    @Test
    void readsAListAsWindowsSavesIt() throws IOException {
        CacheKey clean = open().fingerprint();
        String text = Files.readString(getSplitFile("run", 1));

        Files.writeString(
                getSplitFile("run", 1),
                "\uFEFF" + text.replace(".avi ", ".avi\t").replace("\n", "\r\n\r\n"));

        assertThat(open().fingerprint()).isEqualTo(clean);
    }

    @Test
    void namesAnInvalidList() throws IOException {
        Path list = getSplitFile("kick_ball", 1);
        String line = formatClipName("kick_ball", 0) + ".avi ";

        Files.write(list, List.of(line + 1, line + 3));
        assertRejected(list + ":2", "1 for training or 2 for testing");
        Files.write(list, List.of(line + 1, line + 2));
        assertRejected(getVideoFile(FIRST), "twice");
        Files.delete(list);
        assertRejected(list, "no such file");
        Files.move(data.resolve("splits"), data.resolveSibling("away"));
        assertRejected(data.resolve("splits"), "no such directory");
    }

    @Test
    void namesAnInvalidVideoEvenWithAWarmCache() throws IOException {
        open();

        truncateToHalf(getVideoFile(FIRST));
        assertRejected(getVideoFile(FIRST), "truncated");
        Files.delete(getVideoFile(FIRST));
        assertRejected(getVideoFile(FIRST), "no such video");
    }

    @Test
    void namesInvalidMasks() throws IOException {
        writeMasks(FIRST, SIZE, FRAMES + 1, 4);
        assertRejected(getMaskFile(FIRST), "has 4 masks of 32x24");
        writeMasks(FIRST, new Size(24, 32), FRAMES, 4);
        assertRejected(getMaskFile(FIRST), "has 3 masks of 24x32");
        truncateToHalf(getMaskFile(FIRST));
        assertRejected(getMaskFile(FIRST), "truncated");
        Files.delete(getMaskFile(FIRST));
        assertRejected(getMaskFile(FIRST), "no such file");
    }

    private Dataset open() {
        return open(1, EvaluationSplit.TEST);
    }

    private Dataset open(int split, EvaluationSplit evaluationSplit) {
        return Datasets.open(Optional.of(data), new DataSettings(split, evaluationSplit, DemoSize.FULL), cache);
    }

    private void assertRejected(Object location, String cause) {
        assertThatThrownBy(this::open)
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith(location + ": ")
                .hasMessageContaining(cause);
    }

    /** A rectangle of 5 by 10 pixels that moves one to the right on each frame. */
    private void writeMasks(String name, Size size, int frames, int left) throws IOException {
        Matrix matrix = Mat5.newMatrix(new int[] {size.height(), size.width(), frames}, MatlabType.UInt8);
        for (int frame = 0; frame < frames; frame++) {
            for (int i = 0; i < 50; i++) {
                matrix.setLong(new int[] {6 + i / 5, left + frame + i % 5, frame}, 1);
            }
        }
        Files.createDirectories(data.resolve("puppet_mask/" + name));
        Mat5.writeToFile(
                Mat5.newMatFile().addArray("part_mask", matrix),
                getMaskFile(name).toFile());
    }

    private Path getVideoFile(String name) {
        return data.resolve("ReCompress_Videos/" + name + ".avi");
    }

    private Path getMaskFile(String name) {
        return data.resolve("puppet_mask/" + name + "/puppet_mask.mat");
    }

    private Path getSplitFile(String label, int split) {
        return data.resolve("splits/" + label + "_test_split" + split + ".txt");
    }

    private static String formatVideoName(String label, int film) {
        return label + "/" + formatClipName(label, film);
    }

    private static String formatClipName(String label, int film) {
        return "Film_(#" + film + label.charAt(0) + ")_" + label + "_f_cm_np1_le_med_0";
    }

    private static List<String> listNames(List<Sample> samples) {
        return samples.stream().map(sample -> sample.video().name()).toList();
    }

    private static void truncateToHalf(Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        Files.write(file, Arrays.copyOf(bytes, bytes.length / 2));
    }
}
