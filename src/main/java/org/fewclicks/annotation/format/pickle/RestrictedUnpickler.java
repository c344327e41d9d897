package org.fewclicks.annotation.format.pickle;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import net.razorvine.pickle.Opcodes;
import net.razorvine.pickle.PickleException;
import net.razorvine.pickle.PickleUtils;
import net.razorvine.pickle.Unpickler;

/**
 * Loads plain values and NumPy arrays, and nothing else. The library only decodes values: every opcode that names,
 * calls or sets up an object is handled here or refused, so its constructors and their global registry are never
 * reached.
 */
final class RestrictedUnpickler extends Unpickler {
    private static final int MAX_OPCODES = 20_000_000;
    private static final int MAX_NUMBER_DIGITS = 64;

    private final byte[] bytes;
    private final ByteArrayInputStream source;
    private int opcodeCount;

    private RestrictedUnpickler(byte[] bytes) {
        this.bytes = bytes;
        this.source = new ByteArrayInputStream(bytes);
    }

    static Object unpickle(byte[] bytes) {
        RestrictedUnpickler unpickler = new RestrictedUnpickler(bytes);
        try {
            return unpickler.load(unpickler.source);
        } catch (PickleException exception) {
            throw exception;
        } catch (IOException | RuntimeException exception) {
            throw new PickleException("it is corrupt or truncated", exception);
        }
    }

    @Override
    protected Object dispatch(short opcode) throws IOException {
        if (++opcodeCount > MAX_OPCODES) {
            throw new PickleException("it has more than the limit of " + MAX_OPCODES + " opcodes");
        }
        switch (opcode) {
            case Opcodes.GLOBAL ->
                stack.add(Numpy.resolveGlobal(PickleUtils.readline(input), PickleUtils.readline(input)));
            case Opcodes.STACK_GLOBAL -> {
                String name = (String) stack.pop();
                stack.add(Numpy.resolveGlobal((String) stack.pop(), name));
            }
            case Opcodes.REDUCE -> {
                Object[] arguments = (Object[]) stack.pop();
                stack.add(((Numpy) stack.pop()).call(arguments));
            }
            case Opcodes.BUILD -> {
                Object[] state = (Object[]) stack.pop();
                ((Numpy.Stateful) stack.peek()).setState(state);
            }
            case Opcodes.EMPTY_DICT -> stack.add(new LinkedHashMap<>());
            case Opcodes.DICT -> {
                List<Object> items = stack.pop_all_since_marker();
                stack.add(new LinkedHashMap<>());
                putAll(items);
            }
            case Opcodes.SETITEMS -> putAll(stack.pop_all_since_marker());
            case Opcodes.SETITEM -> {
                Object value = stack.pop();
                put(stack.pop(), value);
            }
            default -> {
                requirePrimitiveOpcode(opcode);
                return super.dispatch(opcode);
            }
        }
        return NO_RETURN_VALUE;
    }

    /** The library allocates any length that a file declares, so lengths are checked first. */
    private void requirePrimitiveOpcode(short opcode) {
        int position = bytes.length - source.available();
        ByteBuffer buffer = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        switch (opcode) {
            case Opcodes.BINSTRING, Opcodes.BINBYTES, Opcodes.BINUNICODE -> requireRemaining(buffer.getInt(position));
            case Opcodes.BINBYTES8, Opcodes.BINUNICODE8, Opcodes.BYTEARRAY8 ->
                requireRemaining(buffer.getLong(position));
            case Opcodes.LONG -> {
                for (int i = position; bytes[i] != '\n'; i++) {
                    if (i - position > MAX_NUMBER_DIGITS) {
                        throw new PickleException("a number has more than " + MAX_NUMBER_DIGITS + " digits");
                    }
                }
            }
            case Opcodes.PROTO, Opcodes.FRAME, Opcodes.STOP, Opcodes.MARK, Opcodes.READONLY_BUFFER -> {}
            case Opcodes.NONE, Opcodes.NEWTRUE, Opcodes.NEWFALSE, Opcodes.FLOAT, Opcodes.BINFLOAT -> {}
            case Opcodes.INT, Opcodes.BININT, Opcodes.BININT1, Opcodes.BININT2, Opcodes.LONG1 -> {}
            case Opcodes.STRING, Opcodes.SHORT_BINSTRING, Opcodes.SHORT_BINBYTES -> {}
            case Opcodes.UNICODE, Opcodes.SHORT_BINUNICODE -> {}
            case Opcodes.EMPTY_LIST, Opcodes.LIST, Opcodes.APPEND, Opcodes.APPENDS -> {}
            case Opcodes.EMPTY_TUPLE, Opcodes.TUPLE, Opcodes.TUPLE1, Opcodes.TUPLE2, Opcodes.TUPLE3 -> {}
            case Opcodes.PUT, Opcodes.BINPUT, Opcodes.LONG_BINPUT, Opcodes.MEMOIZE -> {}
            case Opcodes.GET, Opcodes.BINGET, Opcodes.LONG_BINGET -> {}
            default ->
                throw new PickleException(
                        "opcode 0x" + Integer.toHexString(opcode) + " makes neither a plain value nor an array");
        }
    }

    private void requireRemaining(long length) {
        if (length < 0 || length > source.available()) {
            throw new PickleException(
                    "it is truncated: a value has " + length + " bytes, but " + source.available() + " remain");
        }
    }

    private void putAll(List<Object> items) {
        for (int i = 0; i < items.size(); i += 2) {
            put(items.get(i), items.get(i + 1));
        }
    }

    /** Keys are restricted because hashing a list that contains itself does not terminate. */
    @SuppressWarnings("unchecked")
    private void put(Object key, Object value) {
        if (!(key instanceof String || key instanceof Number)) {
            throw new PickleException("a dict's key is neither text nor a number");
        }
        ((Map<Object, Object>) stack.peek()).put(key, value);
    }
}
