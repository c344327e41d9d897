package org.fewclicks.dataset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.fewclicks.dataset.RenderedDatasetFixture.SIZE;

import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.MaskInstance;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Mask;
import org.fewclicks.geometry.Tube;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MaskLayoutsTest {
    private final RenderedDatasetFixture data;

    MaskLayoutsTest(@TempDir Path temporary) {
        data = RenderedDatasetFixture.create(temporary);
    }

    @Test
    void davis2016HasOneObjectInMasksOfAnyKind() throws IOException {
        for (String name : List.of("bear", "swan")) {
            data.writeFrames("JPEGImages/1080p/" + name, "00000", "00001", "00002");
            String masks = "Annotations/1080p/" + name;
            data.writeImage(masks + "/00000.png", drawSquare(createBlankImage(BufferedImage.TYPE_BYTE_GRAY), 4, 255));
            data.writeImage(masks + "/00001.png", drawSquare(createOpaqueGrayImage(), 4, 255));
            data.writeImage(masks + "/00002.png", drawSquare(createBlankImage(BufferedImage.TYPE_3BYTE_BGR), 4, 128));
            data.writeText(
                    "ImageSets/1080p/" + (name.equals("bear") ? "train" : "val") + ".txt",
                    "/JPEGImages/1080p/@/00000.jpg /Annotations/1080p/@/00000.png \r\n/JPEGImages/1080p/@/00001.jpg\r\n\r\n"
                            .replace("@", name));
        }
        Dataset davis = data.open();
        assertThat(davis.id()).isEqualTo("davis2016");
        assertThat(davis.listTestTruth())
                .containsExactly(new Instance("swan", "object", "1", Tube.still(0, 2, getBox(4))));
        assertThat(readMasks(davis).get(0).masks().values())
                .extracting(Mask::area)
                .containsExactly(9, 9, 9);
    }

    @Test
    void davis2017HasAnObjectForEachPaletteIndexButVoid() throws IOException {
        for (String name : List.of("train", "val")) {
            data.writeFrames("JPEGImages/480p/" + name, "00000", "00001");
            data.writeImage(
                    "Annotations/480p/" + name + "/00000.png",
                    drawSquare(drawSquare(createPaletteImage(), 0, 1), 8, 2));
            data.writeImage(
                    "Annotations/480p/" + name + "/00001.png",
                    drawSquare(drawSquare(createPaletteImage(), 0, 1), 8, 255));
            data.writeText("ImageSets/2017/" + name + ".txt", name + "\n");
        }
        Files.createDirectories(data.resolveFile("JPEGImages/1080p"));
        Dataset davis = data.open();
        assertThat(davis.title()).isEqualTo("DAVIS 2017 (480p)");
        assertThat(davis.listTestTruth())
                .extracting(Instance::tube)
                .containsExactly(Tube.still(0, 1, getBox(0)), Tube.still(0, 0, getBox(8)));
        assertThat(readMasks(davis).get(1).masks().values())
                .extracting(Mask::area)
                .containsExactly(9, 0);

        data.writeImage("Annotations/480p/val/00001.png", createBlankImage(BufferedImage.TYPE_3BYTE_BGR));
        assertThatThrownBy(data::open).hasMessageContaining("00001.png: has lost its palette");
        data.writeImage("Annotations/480p/val/00001.png", new BufferedImage(8, 8, BufferedImage.TYPE_BYTE_INDEXED));
        assertThatThrownBy(data::open).hasMessageContaining("is 8x8, but its frame is 32x24");
    }

    @Test
    void youTubeVosScoresItsValidPartOnlyWhenAllItsMasksAreThere() throws IOException {
        writeYouTubePart("train", "a", "b", "c");
        writeYouTubePart("valid", "v");
        Dataset complete = data.open();
        assertThat(complete.id()).isEqualTo("youtube-vos");
        assertThat(complete.listTestTruth())
                .containsExactly(
                        new Instance("v", "person", "1", Tube.still(0, 1, getBox(0))),
                        new Instance("v", "dog", "2", Tube.still(1, 1, getBox(8))));
        assertThat(readMasks(complete).get(1).masks()).containsOnlyKeys(1);

        Files.delete(data.resolveFile("valid/Annotations/v/00005.png"));
        Dataset heldOut = data.open();
        assertThat(heldOut.id()).isEqualTo("youtube-vos-held-out");
        assertThat(heldOut.train()).hasSize(2);
        assertThat(heldOut.test())
                .singleElement()
                .matches(sample -> "abc".contains(sample.video().name()));
    }

    private void writeYouTubePart(String part, String... names) throws IOException {
        for (String name : names) {
            data.writeFrames(part + "/JPEGImages/" + name, "00000", "00005");
            data.writeImage(part + "/Annotations/" + name + "/00000.png", drawSquare(createPaletteImage(), 0, 1));
            data.writeImage(
                    part + "/Annotations/" + name + "/00005.png",
                    drawSquare(drawSquare(createPaletteImage(), 0, 1), 8, 2));
        }
        String objects = """
                {"objects": {"1": {"category": "person", "frames": ["00000", "00005"]},
                             "2": {"category": "dog", "frames": ["00005"]}}}""";
        data.writeText(
                part + "/meta.json",
                Arrays.stream(names)
                        .map(name -> '"' + name + "\": " + objects)
                        .collect(Collectors.joining(",", "{\"videos\": {", "}}")));
    }

    private static List<MaskInstance> readMasks(Dataset dataset) {
        return dataset.masks().orElseThrow().apply(dataset.test().get(0).video());
    }

    private static Box getBox(int x) {
        return new Box(x, 5, x + 3, 8);
    }

    private static BufferedImage drawSquare(BufferedImage image, int x, int value) {
        int[] values = new int[9];
        Arrays.fill(values, value);
        image.getRaster().setSamples(x, 5, 3, 3, 0, values);
        return image;
    }

    private static BufferedImage createPaletteImage() {
        return createBlankImage(BufferedImage.TYPE_BYTE_INDEXED);
    }

    private static BufferedImage createBlankImage(int type) {
        return new BufferedImage(SIZE.width(), SIZE.height(), type);
    }

    private static BufferedImage createOpaqueGrayImage() {
        ColorModel model = new ComponentColorModel(
                ColorSpace.getInstance(ColorSpace.CS_GRAY),
                true,
                false,
                Transparency.TRANSLUCENT,
                DataBuffer.TYPE_BYTE);
        BufferedImage image = new BufferedImage(
                model, model.createCompatibleWritableRaster(SIZE.width(), SIZE.height()), false, null);
        int[] alpha = new int[SIZE.area()];
        Arrays.fill(alpha, 255);
        image.getRaster().setSamples(0, 0, SIZE.width(), SIZE.height(), 1, alpha);
        return image;
    }
}
