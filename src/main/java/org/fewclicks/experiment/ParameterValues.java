package org.fewclicks.experiment;

import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import org.fewclicks.base.BadInputException;

/**
 * The values assigned to one setting.
 *
 * @param location the file and line, or the command-line option, for error messages
 */
record ParameterValues(String key, List<String> values, String location) {
    static ParameterValues of(String key, YamlNode values) {
        return new ParameterValues(
                key, values.getItems().stream().map(YamlNode::asText).toList(), values.getLocation());
    }

    /** From {@code stride=1,5}, or {@code stride=[1, 5]} as in a definition. */
    static ParameterValues parseOption(String option) {
        String location = "--set " + option;
        String[] parts = option.split("=", 2);
        if (parts.length < 2 || parts[1].isBlank()) {
            throw new BadInputException(location + ": expected KEY=VALUE, as in seeds=1");
        }
        String[] values = parts[1].strip().replaceAll("^\\[(.*)]$", "$1").split(",", -1);
        return new ParameterValues(
                parts[0].strip(), Arrays.stream(values).map(String::strip).toList(), location);
    }

    ParameterValues normalize(BinaryOperator<String> normalizer) {
        List<String> normalized = callWithLocation(() -> values.stream()
                .map(value -> normalizer.apply(key, value))
                .distinct()
                .toList());
        return new ParameterValues(key, normalized, location);
    }

    <T> T callWithLocation(Supplier<T> action) {
        try {
            return action.get();
        } catch (BadInputException error) {
            throw createError(String.valueOf(error.getMessage())).withCause(error);
        }
    }

    BadInputException createError(String message) {
        return new BadInputException(location + ": " + message);
    }

    @Override
    public String toString() {
        return key + "=" + String.join(",", values);
    }
}
