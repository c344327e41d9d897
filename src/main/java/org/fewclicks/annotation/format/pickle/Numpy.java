package org.fewclicks.annotation.format.pickle;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import net.razorvine.pickle.PickleException;

/** The only Python names that a pickle may use: those with which NumPy stores arrays and scalars. */
enum Numpy {
    RECONSTRUCT,
    NDARRAY,
    DTYPE,
    SCALAR,
    FROM_BUFFER,
    BYTES;

    private static final int MAX_SCALAR_BYTES = 4096;

    /** An object whose state the BUILD opcode sets after construction. */
    interface Stateful {
        void setState(Object[] state);
    }

    static Numpy resolveGlobal(String module, String name) {
        return switch (module.replace("numpy._core", "numpy.core") + "." + name) {
            case "numpy.core.multiarray._reconstruct" -> RECONSTRUCT;
            case "numpy.ndarray" -> NDARRAY;
            case "numpy.dtype" -> DTYPE;
            case "numpy.core.multiarray.scalar" -> SCALAR;
            case "numpy.core.numeric._frombuffer" -> FROM_BUFFER;
            case "_codecs.encode", "__builtin__.bytes" -> BYTES;
            default ->
                throw new PickleException(
                        "it references " + module + "." + name + ", and only plain values and NumPy arrays are loaded");
        };
    }

    Object call(Object[] arguments) {
        return switch (this) {
            case RECONSTRUCT -> new Array();
            case DTYPE -> new Type((String) arguments[0]);
            case SCALAR -> ((Type) arguments[0]).decodeScalar(arguments[1]);
            case BYTES -> arguments.length == 0 ? "" : (String) arguments[0];
            case FROM_BUFFER -> {
                Array array = new Array();
                array.setState(new Object[] {1, arguments[2], arguments[1], "F".equals(arguments[3]), arguments[0]});
                yield array;
            }
            case NDARRAY -> throw new PickleException("it calls numpy.ndarray");
        };
    }

    /** Python 2, and Python 3 up to protocol 2, store bytes as text of one character each. */
    private static byte[] toBytes(Object data) {
        return data instanceof String text ? text.getBytes(StandardCharsets.ISO_8859_1) : (byte[]) data;
    }

    private static int getByteLength(Object data) {
        return data instanceof String text ? text.length() : ((byte[]) data).length;
    }

    /** A dtype, such as {@code f4}. */
    static final class Type implements Stateful {
        private final String code;
        private ByteOrder order = ByteOrder.LITTLE_ENDIAN;

        Type(String code) {
            if (!code.matches("[iu][1248]|f[48]|[US]\\d{1,4}")) {
                throw new PickleException("it holds an array of neither numbers nor text");
            }
            this.code = code;
        }

        @Override
        public void setState(Object[] state) {
            order = ">".equals(state[1]) ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        }

        Object decodeScalar(Object data) {
            if (getByteLength(data) > MAX_SCALAR_BYTES) {
                throw new PickleException("a scalar is longer than " + MAX_SCALAR_BYTES + " bytes");
            }
            return switch (code.charAt(0)) {
                case 'U' ->
                    new String(toBytes(data), Charset.forName(order == ByteOrder.BIG_ENDIAN ? "UTF-32BE" : "UTF-32LE"));
                case 'S' -> new String(toBytes(data), StandardCharsets.UTF_8);
                default -> readNumber(ByteBuffer.wrap(toBytes(data)).order(order));
            };
        }

        /** Widens to double, so that sums of unsigned bytes cannot overflow. */
        double readNumber(ByteBuffer buffer) {
            return switch (code) {
                case "f4" -> buffer.getFloat();
                case "f8" -> buffer.getDouble();
                case "i1" -> buffer.get();
                case "u1" -> Byte.toUnsignedInt(buffer.get());
                case "i2" -> buffer.getShort();
                case "u2" -> Short.toUnsignedInt(buffer.getShort());
                case "i4" -> buffer.getInt();
                case "u4" -> (double) Integer.toUnsignedLong(buffer.getInt());
                default -> (double) buffer.getLong();
            };
        }
    }

    /** An ndarray, decoded lazily. */
    static final class Array implements Stateful {
        private Object[] shape = {};
        private Type type = new Type("u1");
        private boolean fortranOrder;
        private Object data = "";

        @Override
        public void setState(Object[] state) {
            shape = (Object[]) state[1];
            type = (Type) state[2];
            fortranOrder = Boolean.TRUE.equals(state[3]);
            data = state[4];
        }

        /** Returns the row count, or -1 unless this is a numeric matrix with {@code columns} columns. */
        int getRowCount(int columns) {
            if (!(data instanceof String || data instanceof byte[]) || !type.code.matches("[iuf].")) {
                return -1;
            }
            if (getByteLength(data) == 0) {
                return 0;
            }
            return shape.length == 2
                            && shape[0] instanceof Number rows
                            && shape[1] instanceof Number width
                            && width.longValue() == columns
                            && (long) rows.intValue() * columns * (type.code.charAt(1) - '0') == getByteLength(data)
                    ? rows.intValue()
                    : -1;
        }

        double[][] toMatrix(int columns) {
            int rows = getRowCount(columns);
            double[][] table = new double[rows][columns];
            ByteBuffer buffer = ByteBuffer.wrap(toBytes(data)).order(type.order);
            for (int i = 0; i < rows * columns; i++) {
                table[fortranOrder ? i % rows : i / columns][fortranOrder ? i / rows : i % columns] =
                        type.readNumber(buffer);
            }
            return table;
        }
    }
}
