package org.fewclicks.nn;

import java.util.List;
import org.fewclicks.cache.BinaryReader;
import org.fewclicks.cache.BinaryWriter;
import org.fewclicks.cache.Codec;
import org.fewclicks.cache.Codecs;
import org.fewclicks.geometry.Size;

/**
 * The network's input for one video. It contains no labels.
 *
 * @param frames row-major, with one signed byte per channel of a pixel; the first channels are those of
 *     {@link InputPreprocessor}
 * @param tokens the {@link InputFrame#tokens} of every {@code tokenStep}-th frame; empty without a backbone
 */
public record InputTensor(Size size, List<byte[]> frames, List<byte[]> tokens, int tokenStep) {
    /** The byte value that represents 1. */
    static final float QUANTIZATION_SCALE = 48;

    private static final Codec<List<byte[]>> FRAMES_CODEC =
            new Codec<byte[]>(BinaryWriter::putBytes, BinaryReader::getBytes).toListCodec();

    static final Codec<InputTensor> CODEC = new Codec<>(
            (out, input) -> out.put(Codecs.SIZE, input.size)
                    .put(FRAMES_CODEC, input.frames)
                    .put(FRAMES_CODEC, input.tokens)
                    .putInt(input.tokenStep),
            in -> new InputTensor(in.get(Codecs.SIZE), in.get(FRAMES_CODEC), in.get(FRAMES_CODEC), in.getInt()));

    /** Creates an input without tokens. */
    public InputTensor(Size size, List<byte[]> frames) {
        this(size, frames, List.of(), 1);
    }

    /** Returns the pixels of frame {@code index}, with the tokens of the nearest frame that has any. */
    InputFrame getFrame(int index) {
        return new InputFrame(
                frames.get(index),
                tokens.isEmpty()
                        ? new byte[0]
                        : tokens.get(Math.min(tokens.size() - 1, (index + tokenStep / 2) / tokenStep)));
    }

    static byte quantize(float value) {
        return clampToByte(Math.round(value * QUANTIZATION_SCALE));
    }

    static byte clampToByte(int value) {
        return (byte) Math.clamp(value, -Byte.MAX_VALUE, Byte.MAX_VALUE);
    }
}
