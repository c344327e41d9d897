package org.fewclicks.cache;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.BiConsumer;

/** Serializes values in little-endian order; {@link BinaryReader} reads them in the same sequence. */
public final class BinaryWriter {
    /** The maximum array length that every JVM supports. */
    private static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 8;

    private ByteBuffer buffer = ByteBuffer.allocate(1 << 12).order(ByteOrder.LITTLE_ENDIAN);

    BinaryWriter() {}

    public BinaryWriter putInt(int value) {
        reserve(Integer.BYTES).putInt(value);
        return this;
    }

    public BinaryWriter putDouble(double value) {
        reserve(Double.BYTES).putDouble(value);
        return this;
    }

    public BinaryWriter putString(String text) {
        return putBytes(text.getBytes(StandardCharsets.UTF_8));
    }

    public BinaryWriter putBytes(byte[] values) {
        putInt(values.length).reserve(values.length).put(values);
        return this;
    }

    public BinaryWriter putInts(int[] values) {
        putInt(values.length)
                .reserve((long) values.length * Integer.BYTES)
                .asIntBuffer()
                .put(values);
        return this;
    }

    public BinaryWriter putFloats(float[] values) {
        putInt(values.length)
                .reserve((long) values.length * Float.BYTES)
                .asFloatBuffer()
                .put(values);
        return this;
    }

    public <T> BinaryWriter put(Codec<T> codec, T value) {
        codec.writer().accept(this, value);
        return this;
    }

    public <T> BinaryWriter putList(List<T> items, BiConsumer<BinaryWriter, T> itemWriter) {
        putInt(items.size());
        items.forEach(item -> itemWriter.accept(this, item));
        return this;
    }

    ByteBuffer toByteBuffer() {
        return buffer.duplicate().flip();
    }

    /** Returns a view of the next {@code byteCount} bytes, and advances the position past them. */
    private ByteBuffer reserve(long byteCount) {
        long end = buffer.position() + byteCount;
        if (end > MAX_ARRAY_LENGTH) {
            throw new IllegalStateException(
                    "a cache entry needs " + end + " bytes, and the limit is " + MAX_ARRAY_LENGTH);
        }
        if (end > buffer.capacity()) {
            int capacity = (int) Math.min(MAX_ARRAY_LENGTH, Math.max(end + (1 << 12), 3L * buffer.capacity() / 2));
            buffer = ByteBuffer.allocate(capacity).order(buffer.order()).put(buffer.flip());
        }
        ByteBuffer view = buffer.slice(buffer.position(), (int) byteCount).order(buffer.order());
        buffer.position((int) end);
        return view;
    }
}
