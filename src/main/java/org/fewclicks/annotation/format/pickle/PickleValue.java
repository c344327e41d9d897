package org.fewclicks.annotation.format.pickle;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.razorvine.pickle.PickleException;
import org.fewclicks.base.BadInputException;
import org.jspecify.annotations.Nullable;

/**
 * A value in a pickle. Accessing it as another type throws {@link BadInputException}.
 *
 * @param location its path from the root object, in Python syntax
 */
public record PickleValue(
        Path file, String location, @Nullable Object value) {
    private static final int MAX_STRING_LENGTH = 4096;
    private static final long MAX_FILE_BYTES = 512 << 20;

    public static PickleValue read(Path file) {
        try {
            if (Files.size(file) > MAX_FILE_BYTES) {
                throw new BadInputException(file, "is larger than the limit of " + (MAX_FILE_BYTES >> 20) + " MB");
            }
            return new PickleValue(file, "pickle", RestrictedUnpickler.unpickle(Files.readAllBytes(file)));
        } catch (PickleException exception) {
            throw new BadInputException(file, "cannot load this pickle: " + exception.getMessage());
        } catch (IOException exception) {
            throw new BadInputException(file, "cannot be read (" + exception + ")");
        }
    }

    public boolean hasKey(String key) {
        return value instanceof Map<?, ?> dict && dict.containsKey(key);
    }

    public PickleValue get(String key) {
        if (value instanceof Map<?, ?> dict && dict.containsKey(key)) {
            return new PickleValue(file, location + "['" + key + "']", dict.get(key));
        }
        throw createTypeError("a dict with '" + key + "'");
    }

    /** Returns a dict's values by key; a numeric key is formatted as an integer. */
    public Map<String, PickleValue> asDict() {
        if (!(value instanceof Map<?, ?> dict)) {
            throw createTypeError("a dict");
        }
        Map<String, PickleValue> entries = new LinkedHashMap<>();
        dict.forEach((key, item) -> {
            String name = key instanceof Number number
                    ? Long.toString(number.longValue())
                    : new PickleValue(file, "a key of " + location, key).asString();
            entries.put(name, new PickleValue(file, location + "['" + name + "']", item));
        });
        return entries;
    }

    /** The items of a list or a tuple. */
    public List<PickleValue> asList() {
        Object sequence = value instanceof Object[] tuple ? Arrays.asList(tuple) : value;
        if (!(sequence instanceof List<?> list)) {
            throw createTypeError("a list");
        }
        return IntStream.range(0, list.size())
                .mapToObj(i -> new PickleValue(file, location + "[" + i + "]", list.get(i)))
                .toList();
    }

    /** Returns the items of a list or a tuple of length {@code size}, which {@code description} names in the error. */
    public List<PickleValue> asTuple(int size, String description) {
        List<PickleValue> items = asList();
        if (items.size() != size) {
            throw createTypeError(description);
        }
        return items;
    }

    public boolean isArray() {
        return value instanceof Numpy.Array;
    }

    public boolean isMatrix(int columns) {
        return value instanceof Numpy.Array array && array.getRowCount(columns) >= 0;
    }

    /** Like {@link #asString}, but accepts the empty string. */
    public String asText() {
        return "".equals(value) ? "" : asString();
    }

    public String asString() {
        if (value instanceof String text && !text.isEmpty() && text.length() <= MAX_STRING_LENGTH) {
            return text;
        }
        throw createTypeError("a name");
    }

    public double asNumber() {
        if (value instanceof Number number) {
            return number.doubleValue();
        }
        throw createTypeError("a number");
    }

    /** The rows of an N by {@code columns} array. */
    public double[][] asMatrix(int columns) {
        if (value instanceof Numpy.Array array && array.getRowCount(columns) >= 0) {
            return array.toMatrix(columns);
        }
        throw createTypeError("an array of numbers with " + columns + " columns");
    }

    private BadInputException createTypeError(String expected) {
        return new BadInputException(file, location + " is not " + expected);
    }
}
