package org.fewclicks.dataset;

import java.awt.image.BufferedImage;
import java.awt.image.IndexColorModel;
import java.awt.image.Raster;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import javax.imageio.ImageIO;
import org.fewclicks.base.AtomicFiles;
import org.fewclicks.base.BadInputException;
import org.fewclicks.geometry.Mask;
import org.fewclicks.geometry.Size;

/** Reads and writes the PNG files in which other programs exchange masks: a pixel's value is its object's number. */
public final class MaskImages {
    private static final int MAX_SAMPLE = 255;
    private static final int WHITE = 0xffffff;
    private static final int MAX_SIDE = 16_384;
    private static final int PNG_WIDTH_OFFSET = 16;
    private static final long PNG_SIGNATURE = 0x89504e470d0a1a0aL;

    private MaskImages() {}

    /** The size in the header of the PNG {@code file}. */
    static Size readSize(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            ByteBuffer header =
                    ByteBuffer.wrap(Arrays.copyOf(in.readNBytes(PNG_WIDTH_OFFSET + 8), PNG_WIDTH_OFFSET + 8));
            Size size = new Size(header.getInt(PNG_WIDTH_OFFSET), header.getInt(PNG_WIDTH_OFFSET + 4));
            if (header.getLong(0) != PNG_SIGNATURE
                    || Math.min(size.width(), size.height()) < 1
                    || Math.max(size.width(), size.height()) > MAX_SIDE) {
                throw new BadInputException(file, "is not a PNG file of at most " + MAX_SIDE + " pixels a side");
            }
            return size;
        } catch (IOException exception) {
            throw new BadInputException(file, "cannot be read (" + exception + ")", exception);
        }
    }

    /**
     * Each object's pixels, by its number: a palette index or a gray value. White, and the only color of an image without
     * a palette, is object 1. Palette index 255 is otherwise DAVIS's void, and belongs to no object.
     */
    static SortedMap<Integer, Mask> readObjects(Path file, Size size) {
        BufferedImage image = MaskDirectory.decodeImage(file, size);
        int[] values = readPixelValues(file, image);
        boolean hasVoid = image.getColorModel() instanceof IndexColorModel palette
                && (palette.getRGB(MAX_SAMPLE) & WHITE) != WHITE;
        SortedMap<Integer, Mask> masks = new TreeMap<>();
        int end;
        for (int start = 0; start < values.length; start = end) {
            end = start + 1;
            while (end < values.length && values[end] == values[start]) {
                end++;
            }
            if (values[start] != 0 && !(hasVoid && values[start] == MAX_SAMPLE)) {
                masks.computeIfAbsent(values[start], _ -> new Mask(size, new BitSet()))
                        .pixels()
                        .set(start, end);
            }
        }
        if (masks.isEmpty() || masks.lastKey() < MAX_SAMPLE) {
            return masks;
        }
        if (masks.size() > 1) {
            throw new BadInputException(
                    file,
                    "has " + masks.size() + " colors or gray values besides black; save a"
                            + " thresholded mask, or each object's number as a palette index");
        }
        return new TreeMap<>(Map.of(1, masks.firstEntry().getValue()));
    }

    /** Writes {@code mask} as white on black. */
    public static void write(Path file, Mask mask) {
        int width = mask.size().width();
        BufferedImage image = new BufferedImage(width, mask.size().height(), BufferedImage.TYPE_BYTE_GRAY);
        mask.pixels().stream()
                .forEach(pixel -> image.getRaster().setSample(pixel % width, pixel / width, 0, MAX_SAMPLE));
        AtomicFiles.write(file, temporaryFile -> {
            try (OutputStream out = Files.newOutputStream(temporaryFile)) {
                ImageIO.write(image, "png", out);
            }
        });
    }

    /** Palette indices or gray values; any other color gets a value above {@link #MAX_SAMPLE}. */
    private static int[] readPixelValues(Path file, BufferedImage image) {
        Raster raster = image.getRaster();
        int width = image.getWidth();
        int height = image.getHeight();
        if (raster.getNumBands() <= 2) {
            int[] samples = raster.getSamples(0, 0, width, height, 0, new int[width * height]);
            return raster.getNumBands() == 1 ? samples : requireOpaque(file, image, samples);
        }
        int[] colors = image.getRGB(0, 0, width, height, null, 0, width);
        Arrays.setAll(colors, pixel -> {
            int rgb = colors[pixel] & WHITE;
            int blue = rgb & MAX_SAMPLE;
            return rgb == blue * 0x010101 ? blue : rgb | (WHITE + 1);
        });
        return requireOpaque(file, image, colors);
    }

    /** A mask may be hidden in the alpha channel, where a transparent pixel has the object's color. */
    private static int[] requireOpaque(Path file, BufferedImage image, int[] values) {
        Raster alpha = image.getAlphaRaster();
        for (int pixel = 0; alpha != null && pixel < values.length; pixel++) {
            if (values[pixel] != 0 && alpha.getSample(pixel % image.getWidth(), pixel / image.getWidth(), 0) == 0) {
                throw new BadInputException(
                        file, "has transparent pixels that are not black; save it without an alpha channel");
            }
        }
        return values;
    }
}
