package org.fewclicks.nn.pretrained;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * The float32 tensors of a safetensors file: a 64-bit header length, a JSON header, and little-endian data. The
 * structure is not validated, since {@link ModelStore} has verified the file's hash.
 */
final class Safetensors {
    private final JsonNode header;
    private final ByteBuffer data;

    private Safetensors(byte[] bytes) {
        ByteBuffer buffer = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        int headerLength = Math.toIntExact(buffer.getLong());
        header = JsonMapper.shared().readTree(bytes, Long.BYTES, headerLength);
        data = buffer.position(Long.BYTES + headerLength).slice();
    }

    static Safetensors read(Path file) {
        try {
            return new Safetensors(Files.readAllBytes(file));
        } catch (IOException exception) {
            throw new UncheckedIOException("cannot read " + file, exception);
        }
    }

    Tensor getTensor(String name) {
        JsonNode entry = header.path(name);
        if (!entry.path("dtype").asString("").equals("F32")) {
            throw new IllegalArgumentException("there is no float32 tensor named " + name);
        }
        int start = entry.path("data_offsets").path(0).asInt();
        int byteCount = entry.path("data_offsets").path(1).asInt() - start;
        float[] values = new float[byteCount / Float.BYTES];
        data.slice(start, byteCount)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asFloatBuffer()
                .get(values);
        return new Tensor(
                values,
                entry.path("shape").valueStream().mapToInt(JsonNode::asInt).toArray());
    }
}
