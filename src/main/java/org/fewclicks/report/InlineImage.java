package org.fewclicks.report;

import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.imageio.IIOException;
import javax.imageio.ImageIO;
import org.fewclicks.base.BadInputException;

/**
 * A figure as a data URL.
 *
 * @param displayWidth in CSS pixels: half the width of the figure's file
 */
record InlineImage(String dataUrl, int displayWidth) {
    /** A PNG with more bytes per pixel than this shows video frames, which a palette would distort. */
    private static final double MAX_CHART_BYTES_PER_PIXEL = 0.2;

    private static final double MAX_FRAMES_SCALE = 0.75;

    /** The size shrinks more slowly than the area, so each attempt aims below the limit. */
    private static final double SCALE_MARGIN = 0.92;

    private static final int PALETTE_SIZE = 256;
    private static final int MIN_SIDE = 64;

    /**
     * Encodes {@code files}, which are relative to {@code directory}, in at most {@code maxCharacterCount} characters
     * together. Small files go first, and leave what they do not use to the larger ones.
     */
    static Map<Path, InlineImage> encodeAll(Path directory, List<Path> files, long maxCharacterCount)
            throws IOException {
        List<Path> bySize = files.stream()
                .sorted(Comparator.comparingLong(
                        file -> directory.resolve(file).toFile().length()))
                .toList();
        Map<Path, InlineImage> images = new HashMap<>();
        long remainingCount = maxCharacterCount;
        for (Path file : bySize) {
            InlineImage image = encode(directory.resolve(file), remainingCount / (bySize.size() - images.size()));
            images.put(file, image);
            remainingCount -= image.dataUrl.length();
        }
        return images;
    }

    /** Tries the file itself, then a chart with 256 colors or frames as JPEG, at decreasing resolutions. */
    private static InlineImage encode(Path file, long maxCharacterCount) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        BufferedImage original = decode(file, bytes);
        boolean isChart = bytes.length < MAX_CHART_BYTES_PER_PIXEL * original.getWidth() * original.getHeight();
        String dataUrl = toDataUrl("png", bytes);
        double scale = isChart ? 1 : MAX_FRAMES_SCALE;
        while (dataUrl.length() > maxCharacterCount
                && scale * Math.min(original.getWidth(), original.getHeight()) >= MIN_SIDE) {
            BufferedImage scaled = resize(original, scale);
            dataUrl = isChart
                    ? toDataUrl("png", write(reduceColors(scaled), "png"))
                    : toDataUrl("jpeg", write(scaled, "jpeg"));
            scale *= SCALE_MARGIN * Math.sqrt((double) maxCharacterCount / dataUrl.length());
        }
        return new InlineImage(dataUrl, original.getWidth() / 2);
    }

    private static BufferedImage decode(Path file, byte[] bytes) throws IOException {
        BadInputException error =
                new BadInputException(file, "is not a PNG image; redraw it with 'fewclicks run --reuse'");
        try {
            BufferedImage image = ImageIO.read(new ByteArrayInputStream(bytes));
            if (image == null) {
                throw error;
            }
            return image;
        } catch (IIOException failure) {
            throw error.withCause(failure);
        }
    }

    /** Halves the image first where bilinear interpolation would skip pixels. */
    private static BufferedImage resize(BufferedImage image, double scale) {
        if (scale < 0.5) {
            return resize(resize(image, 0.5), 2 * scale);
        }
        BufferedImage resized = new BufferedImage(
                (int) (scale * image.getWidth()), (int) (scale * image.getHeight()), BufferedImage.TYPE_INT_RGB);
        Graphics2D graphics = resized.createGraphics();
        graphics.setRenderingHint(RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BILINEAR);
        graphics.drawImage(image, 0, 0, resized.getWidth(), resized.getHeight(), null);
        graphics.dispose();
        return resized;
    }

    /** Keeps 4 bits per channel, and maps each pixel to the nearest of the most frequent such colors. */
    private static BufferedImage reduceColors(BufferedImage image) {
        int width = image.getWidth();
        int[] pixels = image.getRGB(0, 0, width, image.getHeight(), null, 0, width);
        int[] counts = new int[1 << 12];
        for (int i = 0; i < pixels.length; i++) {
            pixels[i] = ((pixels[i] >> 12) & 0xF00) | ((pixels[i] >> 8) & 0xF0) | ((pixels[i] >> 4) & 0xF);
            counts[pixels[i]]++;
        }
        int[] palette = IntStream.range(0, counts.length)
                .boxed()
                .sorted(Comparator.comparingInt(color -> -counts[color]))
                .limit(PALETTE_SIZE)
                .mapToInt(InlineImage::expandColor)
                .toArray();
        IndexColorModel model =
                new IndexColorModel(Byte.SIZE, palette.length, palette, 0, false, -1, DataBuffer.TYPE_BYTE);
        int[] paletteIndices = IntStream.range(0, counts.length)
                .map(color -> ((byte[]) model.getDataElements(expandColor(color), null))[0])
                .toArray();
        Arrays.setAll(pixels, i -> paletteIndices[pixels[i]]);
        BufferedImage indexed = new BufferedImage(width, image.getHeight(), BufferedImage.TYPE_BYTE_INDEXED, model);
        indexed.getRaster().setPixels(0, 0, width, image.getHeight(), pixels);
        return indexed;
    }

    /** From 4 bits per channel to opaque ARGB. */
    private static int expandColor(int color) {
        return 0xFF000000 | (0x11 * (((color & 0xF00) << 8) | ((color & 0xF0) << 4) | (color & 0xF)));
    }

    private static byte[] write(BufferedImage image, String format) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ImageIO.write(image, format, bytes);
        return bytes.toByteArray();
    }

    private static String toDataUrl(String format, byte[] bytes) {
        return "data:image/" + format + ";base64," + Base64.getEncoder().encodeToString(bytes);
    }
}
