package org.fewclicks.nn.pretrained;

import java.util.Arrays;
import org.fewclicks.cache.Codec;
import org.fewclicks.cache.Codecs;
import org.fewclicks.geometry.Size;

/**
 * A backbone's output for one frame, quantized to signed bytes.
 *
 * @param size the number of patches along x and y
 * @param patchTokens {@link #CHANNEL_COUNT} values for each patch, in row-major order
 * @param classToken {@link #CHANNEL_COUNT} values that describe the whole frame
 */
@SuppressWarnings("ArrayRecordComponent")
public record TokenGrid(Size size, byte[] patchTokens, byte[] classToken) {
    public static final int CHANNEL_COUNT = 384;

    /** Bytes per unit of the backbone's output, whose standard deviation is about 2.4. */
    public static final float QUANTIZATION_SCALE = 4;

    public static final Codec<TokenGrid> CODEC = new Codec<>(
            (out, grid) -> out.put(Codecs.SIZE, grid.size)
                    .put(Codecs.HUFFMAN_BYTES, grid.patchTokens)
                    .putBytes(grid.classToken),
            in -> new TokenGrid(in.get(Codecs.SIZE), in.get(Codecs.HUFFMAN_BYTES), in.getBytes()));

    /** @param values the class token, then the patch tokens */
    static TokenGrid quantize(Size size, float[] values) {
        byte[] bytes = new byte[values.length];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) Math.clamp(Math.round(values[i] * QUANTIZATION_SCALE), -Byte.MAX_VALUE, Byte.MAX_VALUE);
        }
        return new TokenGrid(
                size, Arrays.copyOfRange(bytes, CHANNEL_COUNT, bytes.length), Arrays.copyOf(bytes, CHANNEL_COUNT));
    }
}
