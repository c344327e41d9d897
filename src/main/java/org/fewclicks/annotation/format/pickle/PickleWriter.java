package org.fewclicks.annotation.format.pickle;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import net.razorvine.pickle.Opcodes;

/**
 * Writes pickles of protocol 3, which every Python 3 loads with NumPy 1 or 2. A {@code Map} becomes a dict, a {@code
 * List} a list, an {@code Object[]} a tuple, and a {@code double[][]} a two-dimensional float64 array.
 */
public final class PickleWriter {
    private static final int PROTOCOL = 3;

    private final DataOutputStream output;

    private PickleWriter(DataOutputStream output) {
        this.output = output;
    }

    public static void write(Path file, Object value) throws IOException {
        try (DataOutputStream output = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
            output.write(Opcodes.PROTO);
            output.write(PROTOCOL);
            new PickleWriter(output).writeValue(value);
            output.write(Opcodes.STOP);
        }
    }

    private void writeValue(Object value) throws IOException {
        switch (value) {
            case Integer number -> writeWithInt(Opcodes.BININT, number);
            case Boolean flag -> output.write(flag ? Opcodes.NEWTRUE : Opcodes.NEWFALSE);
            case String text -> {
                byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
                writeWithInt(Opcodes.BINUNICODE, bytes.length);
                output.write(bytes);
            }
            case double[][] matrix -> writeMatrix(matrix);
            case Object[] tuple -> writeSequence(Arrays.asList(tuple), Opcodes.TUPLE);
            case List<?> list -> writeSequence(list, Opcodes.LIST);
            case Map<?, ?> dict -> {
                output.write(Opcodes.MARK);
                for (Map.Entry<?, ?> entry : dict.entrySet()) {
                    writeValue(entry.getKey());
                    writeValue(entry.getValue());
                }
                output.write(Opcodes.DICT);
            }
            default -> throw new IllegalArgumentException("cannot pickle a " + value.getClass());
        }
    }

    private void writeSequence(List<?> items, short closingOpcode) throws IOException {
        output.write(Opcodes.MARK);
        for (Object item : items) {
            writeValue(item);
        }
        output.write(closingOpcode);
    }

    /** Writes what {@code ndarray.__reduce__} returns. {@code matrix} has at least one row. */
    private void writeMatrix(double[][] matrix) throws IOException {
        writeGlobal("numpy.core.multiarray", "_reconstruct");
        writeGlobal("numpy", "ndarray");
        writeValue(new Object[] {0});
        writeValue("b");
        writeOpcodes(Opcodes.TUPLE3, Opcodes.REDUCE, Opcodes.MARK);
        writeValue(1);
        writeValue(new Object[] {matrix.length, matrix[0].length});
        writeFloat64Type();
        writeValue(false);
        writeWithInt(Opcodes.BINBYTES, Double.BYTES * matrix.length * matrix[0].length);
        for (double[] row : matrix) {
            for (double number : row) {
                output.writeLong(Long.reverseBytes(Double.doubleToLongBits(number)));
            }
        }
        writeOpcodes(Opcodes.TUPLE, Opcodes.BUILD);
    }

    /** Writes what {@code numpy.dtype("<f8").__reduce__} returns. */
    private void writeFloat64Type() throws IOException {
        writeGlobal("numpy", "dtype");
        writeValue(new Object[] {"f8", false, true});
        writeOpcodes(Opcodes.REDUCE, Opcodes.MARK);
        writeValue(3);
        writeValue("<");
        writeOpcodes(Opcodes.NONE, Opcodes.NONE, Opcodes.NONE);
        writeValue(-1);
        writeValue(-1);
        writeValue(0);
        writeOpcodes(Opcodes.TUPLE, Opcodes.BUILD);
    }

    private void writeGlobal(String module, String name) throws IOException {
        output.write(Opcodes.GLOBAL);
        output.writeBytes(module + "\n" + name + "\n");
    }

    private void writeWithInt(short opcode, int argument) throws IOException {
        output.write(opcode);
        output.writeInt(Integer.reverseBytes(argument));
    }

    private void writeOpcodes(short... opcodes) throws IOException {
        for (short opcode : opcodes) {
            output.write(opcode);
        }
    }
}
