package org.fewclicks.cache;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Deserializes the bytes of a {@link BinaryWriter}. */
public final class BinaryReader {
    private final ByteBuffer buffer;

    BinaryReader(ByteBuffer buffer) {
        this.buffer = buffer;
    }

    public int getInt() {
        return buffer.getInt();
    }

    public double getDouble() {
        return buffer.getDouble();
    }

    public String getString() {
        return new String(getBytes(), StandardCharsets.UTF_8);
    }

    public byte[] getBytes() {
        byte[] values = new byte[readItemCount(Byte.BYTES)];
        buffer.get(values);
        return values;
    }

    public int[] getInts() {
        int[] values = new int[readItemCount(Integer.BYTES)];
        buffer.asIntBuffer().get(values);
        buffer.position(buffer.position() + values.length * Integer.BYTES);
        return values;
    }

    public float[] getFloats() {
        float[] values = new float[readItemCount(Float.BYTES)];
        buffer.asFloatBuffer().get(values);
        buffer.position(buffer.position() + values.length * Float.BYTES);
        return values;
    }

    public <T> T get(Codec<T> codec) {
        return codec.reader().apply(this);
    }

    public <T> List<T> getList(Function<BinaryReader, T> itemReader) {
        int size = readItemCount(1);
        List<T> items = new ArrayList<>(size);
        for (int i = 0; i < size; i++) {
            items.add(itemReader.apply(this));
        }
        return List.copyOf(items);
    }

    /** Reads a length prefix, and rejects one that exceeds the remaining bytes before any allocation. */
    private int readItemCount(int bytesPerItem) {
        int count = getInt();
        if (count < 0 || count > buffer.remaining() / bytesPerItem) {
            throw new BufferUnderflowException();
        }
        return count;
    }
}
