package org.fewclicks.cache;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.BitSet;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Mask;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;
import org.fewclicks.kernel.BFloat16Vector;

/** Codecs that several stages share. */
public final class Codecs {
    public static final Codec<Size> SIZE = new Codec<>(
            (out, size) -> out.putInt(size.width()).putInt(size.height()), in -> new Size(in.getInt(), in.getInt()));

    public static final Codec<Mask> MASK = new Codec<>(
            (out, mask) -> out.put(SIZE, mask.size()).putBytes(mask.pixels().toByteArray()),
            in -> new Mask(in.get(SIZE), BitSet.valueOf(in.getBytes())));

    public static final Codec<Tube> TUBE = new Codec<>(Codecs::writeTube, Codecs::readTube);

    public static final Codec<float[][]> ROWS = new Codec<>(
            (out, rows) -> out.putList(List.of(rows), BinaryWriter::putFloats),
            in -> in.getList(BinaryReader::getFloats).toArray(float[][]::new));

    public static final Codec<BFloat16Vector> BFLOAT16_VECTOR =
            new Codec<>((out, vector) -> out.putInts(vector.getPackedValues()), in -> new BFloat16Vector(in.getInts()));

    public static final Codec<Box> BOX = new Codec<>(
            (out, box) -> out.putDouble(box.x1())
                    .putDouble(box.y1())
                    .putDouble(box.x2())
                    .putDouble(box.y2()),
            in -> new Box(in.getDouble(), in.getDouble(), in.getDouble(), in.getDouble()));

    /** For quantized values, which have few repeated strings, so Deflate's slower string matching is turned off. */
    public static final Codec<byte[]> HUFFMAN_BYTES =
            new Codec<>((out, bytes) -> out.putBytes(compress(bytes)), in -> decompress(in.getBytes()));

    private Codecs() {}

    private static void writeTube(BinaryWriter out, Tube tube) {
        out.putInt(tube.length());
        for (int i = 0; i < tube.length(); i++) {
            out.putInt(tube.frame(i)).put(BOX, tube.box(i));
        }
    }

    private static Tube readTube(BinaryReader in) {
        Tube.Builder tube = new Tube.Builder();
        for (int remaining = in.getInt(); remaining > 0; remaining--) {
            tube.add(in.getInt(), in.get(BOX));
        }
        return tube.build();
    }

    private static byte[] compress(byte[] bytes) {
        ByteArrayOutputStream compressed = new ByteArrayOutputStream(bytes.length);
        try (Deflater deflater = new Deflater(Deflater.BEST_SPEED)) {
            deflater.setStrategy(Deflater.HUFFMAN_ONLY);
            try (OutputStream out = new DeflaterOutputStream(compressed, deflater, bytes.length)) {
                out.write(bytes);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return compressed.toByteArray();
    }

    private static byte[] decompress(byte[] bytes) {
        try (Inflater inflater = new Inflater();
                InputStream in = new InflaterInputStream(new ByteArrayInputStream(bytes), inflater, bytes.length)) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
