package org.fewclicks.cache;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** The binary serialization of a type. */
public record Codec<T>(BiConsumer<BinaryWriter, T> writer, Function<BinaryReader, T> reader) {
    public byte[] encode(T value) {
        ByteBuffer buffer = new BinaryWriter().put(this, value).toByteBuffer();
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(bytes);
        return bytes;
    }

    public T decode(byte[] bytes) {
        return new BinaryReader(ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN)).get(this);
    }

    public Codec<List<T>> toListCodec() {
        return new Codec<>((out, items) -> out.putList(items, writer), in -> in.getList(reader));
    }
}
