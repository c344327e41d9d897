package org.fewclicks.base;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;

/**
 * Encodes the inputs of stored hashes and random streams as text that depends on no Java identifier. Stored results
 * hold these hashes, so the encoding of a value must never change.
 */
public final class CanonicalText {
    /** A type with an encoding of its own. */
    public interface Encodable {
        String toCanonicalText();
    }

    private CanonicalText() {}

    /** Records, their components and enum constants need an {@link ExternalName}. Collections keep their order. */
    public static String encode(Object value) {
        return switch (value) {
            case String _, Number _, Boolean _ -> value.toString();
            case Encodable encodable -> encodable.toCanonicalText();
            case Enum<?> constant -> NameLookup.toExternalName(constant);
            case Optional<?> optional ->
                optional.map(content -> "Optional[" + encode(content) + "]").orElse("Optional.empty");
            case Collection<?> elements ->
                elements.stream().map(CanonicalText::encode).collect(joining(", ", "[", "]"));
            case Map<?, ?> map ->
                map.entrySet().stream()
                        .map(entry -> encode(entry.getKey()) + "=" + encode(entry.getValue()))
                        .collect(joining(", ", "{", "}"));
            case Record record -> encodeRecord(record);
            default -> throw new IllegalArgumentException(value.getClass() + " has no canonical encoding");
        };
    }

    private static String encodeRecord(Record record) {
        return Arrays.stream(record.getClass().getRecordComponents())
                .map(component -> NameLookup.getExternalName(component).value() + "="
                        + encode(Records.readComponent(record, component)))
                .collect(joining(
                        ", ", NameLookup.getExternalName(record.getClass()).value() + "[", "]"));
    }
}
