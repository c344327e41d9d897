package org.fewclicks.experiment;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.ExternalName;
import org.fewclicks.base.NameLookup;
import org.fewclicks.base.Records;

/** Maps nested records to flat keys: the key of a leaf component, at any depth, is its {@link ExternalName}. */
final class SettingsBinder {
    private SettingsBinder() {}

    private record Leaf(ExternalName name, Object value) {}

    static Map<String, Object> flatten(Record record) {
        Map<String, Object> settings = new LinkedHashMap<>();
        for (Leaf setting : listLeaves(record)) {
            if (settings.put(setting.name().value(), setting.value()) != null) {
                throw new IllegalStateException(record.getClass() + " has two settings named "
                        + setting.name().value());
            }
        }
        return settings;
    }

    /** The keys whose value is their {@link ExternalName#omitFromHashAt}. */
    static List<String> findKeysOmittedFromHash(Record record) {
        return listLeaves(record).stream()
                .filter(setting ->
                        formatValue(setting.value()).equals(setting.name().omitFromHashAt()))
                .map(setting -> setting.name().value())
                .toList();
    }

    /** A copy with some leaves replaced. The records' constructors check the result. */
    @SuppressWarnings("unchecked") // A record class is final.
    static <R extends Record> R withOverrides(R record, Map<String, String> overrides) {
        RecordComponent[] components = record.getClass().getRecordComponents();
        Object[] values = new Object[components.length];
        for (int i = 0; i < values.length; i++) {
            Object currentValue = Records.readComponent(record, components[i]);
            if (currentValue instanceof Record inner) {
                values[i] = withOverrides(inner, overrides);
            } else {
                String key = NameLookup.getExternalName(components[i]).value();
                String text = overrides.get(key);
                values[i] = text == null ? currentValue : parseValue(key, text, currentValue);
            }
        }
        try {
            Constructor<?> canonical = record.getClass()
                    .getDeclaredConstructor(Arrays.stream(components)
                            .map(RecordComponent::getType)
                            .toArray(Class<?>[]::new));
            canonical.setAccessible(true);
            return (R) canonical.newInstance(values);
        } catch (ReflectiveOperationException failure) {
            throw failure instanceof InvocationTargetException
                            && failure.getCause() instanceof RuntimeException validationError
                    ? validationError
                    : new IllegalStateException(failure);
        }
    }

    /** Parses {@code text} as the type of {@code defaultValue}. */
    static Object parseValue(String key, String text, Object defaultValue) {
        return switch (defaultValue) {
            case Enum<?> constant -> NameLookup.parse(constant.getDeclaringClass(), key, text);
            case Boolean _ -> parseBoolean(key, text);
            case String _ -> text;
            case Double _ -> parseNumber(key, text).doubleValue();
            case Float _ -> parseNumber(key, text).floatValue();
            case Integer _ -> parseInteger(key, text);
            default ->
                throw new IllegalStateException(
                        "setting " + key + " is not an enum, boolean, int, float, double or string");
        };
    }

    /** The canonical text of a value, so that {@code 5}, {@code 5.0} and {@code 5e0} are the same cell. */
    static String formatValue(Object value) {
        if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            return new BigDecimal(number.toString()).stripTrailingZeros().toPlainString();
        }
        return value instanceof Enum<?> constant ? NameLookup.toExternalName(constant) : value.toString();
    }

    static boolean isNumber(String text) {
        return text.matches("[-+]?(\\d{1,20}(\\.\\d{0,30})?|\\.\\d{1,30})([eE][-+]?[01]?\\d)?");
    }

    static BigDecimal parseNumber(String key, String text) {
        if (!isNumber(text)) {
            throw new BadInputException(key + " must be a number such as 0.5, not '" + text + "'");
        }
        return new BigDecimal(text);
    }

    static int parseInteger(String key, String text) {
        try {
            return new BigDecimal(isNumber(text) ? text : "").intValueExact();
        } catch (ArithmeticException | NumberFormatException error) {
            throw new BadInputException(key + " must be a whole number of at most nine digits, not '" + text + "'")
                    .withCause(error);
        }
    }

    static boolean parseBoolean(String key, String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw new BadInputException(key + " must be true or false, not '" + text + "'");
        };
    }

    private static List<Leaf> listLeaves(Record record) {
        List<Leaf> settings = new ArrayList<>();
        for (RecordComponent component : record.getClass().getRecordComponents()) {
            Object value = Records.readComponent(record, component);
            if (value instanceof Record inner) {
                settings.addAll(listLeaves(inner));
            } else {
                settings.add(new Leaf(NameLookup.getExternalName(component), value));
            }
        }
        return settings;
    }
}
