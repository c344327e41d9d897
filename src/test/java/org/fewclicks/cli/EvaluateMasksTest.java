package org.fewclicks.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.function.IntBinaryOperator;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.fewclicks.dataset.MaskImages;
import org.fewclicks.geometry.Mask;
import org.fewclicks.geometry.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The videos a and b have four frames of 40×20 pixels. In a, the object is the left half. */
class EvaluateMasksTest {

    private final Path directory;

    EvaluateMasksTest(@TempDir Path directory) throws IOException {
        this.directory = directory;
        writeVideo("truth/a", "gray", fillLeftHalf(255));
    }

    @ParameterizedTest
    @CsvSource({"gray, 1", "gray, 255", "palette, 1", "rgb, 0xffffff", "rgb, 0x800000", "rgb, 0x010101", "binary, 1"})
    void aBinaryMaskScoresAlikeInEveryEncoding(String encoding, String value) throws IOException {
        writeVideo("same/a", encoding, fillLeftHalf(Integer.decode(value)));
        writeVideo("half/a", encoding, (x, _) -> x < 10 ? Integer.decode(value) : 0);

        assertThat(evaluate("same", "--csv").out())
                .isEqualTo("metric,value\nj,1.000000\nf,1.000000\noverall,1.000000\n");
        // The only boundaries are 10 pixels apart, and the tolerance is 1 pixel.
        assertThat(evaluate("half").parseValues()).containsExactly("0.5000", "0.0000", "0.2500");
    }

    @Test
    void objectsAreScoredApartWithoutTheFirstAndLastFrame() throws IOException {
        writeVideo("truth/a", "palette", (x, _) -> x < 20 ? 1 : x < 30 ? 2 : 255);
        writeVideo("masks/a", "palette", (x, _) -> x < 30 ? 1 : 0);
        Files.delete(directory.resolve("masks/a/00000.png"));
        Files.delete(directory.resolve("masks/a/00003.png"));
        Files.move(directory.resolve("masks/a/00001.png"), directory.resolve("masks/a/1.png"));

        EvaluationResult result = evaluate("masks", "--metric", "j,frame-hit@1");

        assertThat(result.parseValues()).containsExactly("0.3333", "0.5000");
        assertThat(result.err()).contains("fewer masks than the truth");
    }

    @Test
    void aVideoWithoutMasksNeedsAChoice() throws IOException {
        writeVideo("truth/b", "gray", fillLeftHalf(1));
        writeVideo("masks/a", "gray", fillLeftHalf(1));
        Path list = Files.writeString(directory.resolve("test.txt"), "a\n");

        assertThat(evaluate("masks").assertRejected()).contains("no masks for 1 of the truth's 2 videos, such as 'b'");
        assertThat(evaluate("masks", "--metric", "j", "--split", "all").parseValues())
                .containsExactly("0.5000");
        assertThat(evaluate("masks", "--metric", "j", "--split", "detected").parseValues())
                .containsExactly("1.0000");
        assertThat(evaluate("masks", "--metric", "j", "--test-list", list).parseValues())
                .containsExactly("1.0000");
        assertThat(evaluate(
                                "truth",
                                "--metric",
                                "j",
                                "--split",
                                "all",
                                "--csv",
                                "--baseline",
                                directory.resolve("masks"))
                        .out())
                .contains("\nj,1.000000,1.000000,1.000000,0.500000,0.000000,1.000000,0.500000,0.000000,1.000000,");
    }

    @Test
    void masksThatWouldBeMisreadAreRejected() throws IOException {
        writeVideo("soft/a", "gray", (x, _) -> 6 * x);
        writeVideo("colors/a", "rgb", (x, _) -> x < 20 ? 0x800000 : 0x008000);
        writeVideo("alpha/a", "argb", (x, _) -> x < 20 ? 0xffffffff : 0x00ffffff);
        writeVideo("shifted/a", "gray", fillLeftHalf(1));
        Files.move(directory.resolve("shifted/a/00000.png"), directory.resolve("shifted/a/00004.png"));
        MaskImages.write(directory.resolve("small/a/00001.png"), new Mask(new Size(4, 2), new BitSet()));

        assertThat(evaluate("soft").assertRejected())
                .contains("has the pixel value 6, but the objects of its video are 1");
        assertThat(evaluate("colors").assertRejected()).contains("has 2 colors");
        assertThat(evaluate("alpha").assertRejected()).contains("without an alpha channel");
        assertThat(evaluate("shifted").assertRejected()).contains("00004.png: no frame has this name");
        assertThat(evaluate("small").assertRejected()).contains("is 4x2, but its frame is 40x20");
        assertThat(evaluate("truth/a").assertRejected()).contains("has no subdirectory with PNG files");
        assertThat(evaluate("truth", "--metric", "video-map@0.5").assertRejected())
                .contains("needs scored boxes");
        assertThat(evaluate("truth", "--protocol", "act").assertRejected()).contains("--protocol does not apply");
        assertThat(evaluate("truth", "--detections", "found.csv").assertRejected())
                .contains("either --detections FILE or --masks DIR");
    }

    private static IntBinaryOperator fillLeftHalf(int value) {
        return (x, _) -> x < 20 ? value : 0;
    }

    /** @param pixelValue of x and y: a sample, or a color for rgb and argb */
    private void writeVideo(String name, String encoding, IntBinaryOperator pixelValue) throws IOException {
        BufferedImage image = switch (encoding) {
            case "gray" -> new BufferedImage(40, 20, BufferedImage.TYPE_BYTE_GRAY);
            case "binary" -> new BufferedImage(40, 20, BufferedImage.TYPE_BYTE_BINARY);
            case "palette" -> new BufferedImage(40, 20, BufferedImage.TYPE_BYTE_INDEXED);
            case "argb" -> new BufferedImage(40, 20, BufferedImage.TYPE_INT_ARGB);
            default -> new BufferedImage(40, 20, BufferedImage.TYPE_INT_RGB);
        };
        for (int y = 0; y < 20; y++) {
            for (int x = 0; x < 40; x++) {
                if (encoding.endsWith("rgb")) {
                    image.setRGB(x, y, pixelValue.applyAsInt(x, y));
                } else {
                    image.getRaster().setSample(x, y, 0, pixelValue.applyAsInt(x, y));
                }
            }
        }
        Path videoDirectory = Files.createDirectories(directory.resolve(name));
        for (int frame = 0; frame < 4; frame++) {
            ImageIO.write(
                    image,
                    "png",
                    videoDirectory.resolve("0000" + frame + ".png").toFile());
        }
    }

    private EvaluationResult evaluate(String masks, Object... options) {
        return EvaluationResult.runCommand(Stream.concat(
                Stream.of("evaluate", "--truth", directory.resolve("truth"), "--masks", directory.resolve(masks)),
                Stream.of(options)));
    }
}
