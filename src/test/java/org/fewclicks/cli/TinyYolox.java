package org.fewclicks.cli;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An ONNX model for frames of side 64, whose output is a table of the test's choice plus its input's mean red. */
public final class TinyYolox {
    public static final int SIDE = 64;
    public static final int ANCHORS = 64 + 16 + 4;
    public static final int ROW = 7;

    private TinyYolox() {}

    /** The output is {@code table + perRed × the mean of the input's third channel}. */
    public static byte[] buildModel(float[] table, float[] perRed) {
        float[] weights = new float[3 * table.length];
        for (int i = 0; i < table.length; i++) {
            weights[3 * i + 2] = perRed[i];
        }
        ByteBuffer shape = ByteBuffer.allocate(24).order(ByteOrder.LITTLE_ENDIAN);
        shape.putLong(1).putLong(table.length / ROW).putLong(ROW);
        byte[] graph = concatenate(
                encodeNode("GlobalAveragePool", "mean", "images"),
                encodeNode("Conv", "flat", "mean", "weights", "table"),
                encodeNode("Reshape", "output", "flat", "shape"),
                encodeTensor("weights", 1, toBytes(weights), table.length, 3, 1, 1),
                encodeTensor("table", 1, toBytes(table), table.length),
                encodeTensor("shape", 7, shape.array(), 3),
                encodeValueInfo(11, "images", 1, 3, SIDE, SIDE),
                encodeValueInfo(12, "output", 1, table.length / ROW, ROW));
        return concatenate(encodeInteger(1, 7), encodeField(7, graph), encodeField(8, encodeInteger(2, 11)));
    }

    private static byte[] encodeNode(String type, String output, String... inputs) {
        byte[][] encodedInputs =
                Stream.of(inputs).map(name -> encodeString(1, name)).toArray(byte[][]::new);
        byte[] kernel = encodeField(
                5, encodeString(1, "kernel_shape"), encodeInteger(8, 1), encodeInteger(8, 1), encodeInteger(20, 7));
        return encodeField(
                1,
                concatenate(encodedInputs),
                encodeString(2, output),
                encodeString(4, type),
                type.equals("Conv") ? kernel : new byte[0]);
    }

    private static byte[] encodeTensor(String name, int type, byte[] data, int... dimensions) {
        byte[][] dims = IntStream.of(dimensions)
                .mapToObj(dimension -> encodeInteger(1, dimension))
                .toArray(byte[][]::new);
        return encodeField(5, concatenate(dims), encodeInteger(2, type), encodeString(8, name), encodeField(9, data));
    }

    private static byte[] encodeValueInfo(int tag, String name, int... dimensions) {
        byte[][] dims = IntStream.of(dimensions)
                .mapToObj(dimension -> encodeField(1, encodeInteger(1, dimension)))
                .toArray(byte[][]::new);
        return encodeField(
                tag, encodeString(1, name), encodeField(2, encodeField(1, encodeInteger(1, 1), encodeField(2, dims))));
    }

    private static byte[] toBytes(float[] values) {
        ByteBuffer buffer = ByteBuffer.allocate(4 * values.length).order(ByteOrder.LITTLE_ENDIAN);
        buffer.asFloatBuffer().put(values);
        return buffer.array();
    }

    // The wire format of Protocol Buffers.

    private static byte[] encodeString(int tag, String text) {
        return encodeField(tag, text.getBytes(StandardCharsets.UTF_8));
    }

    private static byte[] encodeField(int tag, byte[]... parts) {
        return concatenate(encodeVarint(tag << 3 | 2), encodeVarint(concatenate(parts).length), concatenate(parts));
    }

    private static byte[] encodeInteger(int tag, int value) {
        return concatenate(encodeVarint(tag << 3), encodeVarint(value));
    }

    private static byte[] encodeVarint(int value) {
        return value < 128
                ? new byte[] {(byte) value}
                : concatenate(new byte[] {(byte) (value | 128)}, encodeVarint(value >> 7));
    }

    private static byte[] concatenate(byte[]... parts) {
        ByteArrayOutputStream buffer = new ByteArrayOutputStream();
        Stream.of(parts).forEach(buffer::writeBytes);
        return buffer.toByteArray();
    }
}
