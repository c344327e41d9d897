package org.fewclicks.experiment;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.fewclicks.base.CanonicalText;

/** One combination of a sweep's values, in normalized text form. It has only the keys of its sweep block. */
public record Cell(@JsonProperty("values") Map<String, String> values) implements CanonicalText.Encodable {
    public static final Cell EMPTY = new Cell(Map.of());

    /** The key by which a block names its cells. It changes nothing that is measured. */
    public static final String NAME = "name";

    /** Every key of these cells, in the order of first use. */
    public static List<String> listKeys(Collection<Cell> cells) {
        return cells.stream()
                .flatMap(cell -> cell.values.keySet().stream())
                .distinct()
                .toList();
    }

    public boolean hasKey(String key) {
        return values.containsKey(key);
    }

    /** Empty where the cell lacks the key. */
    public String getValue(String key) {
        return values.getOrDefault(key, "");
    }

    public boolean isNumber(String key) {
        return SettingsBinder.isNumber(getValue(key));
    }

    /** Whether the value is ambiguous without {@code key}, as {@code 5}, {@code true} and {@code none} are. */
    public boolean needsKey(String key) {
        return isNumber(key) || List.of("true", "false", "none").contains(getValue(key));
    }

    public Cell with(String key, String value) {
        Map<String, String> extended = new LinkedHashMap<>(values);
        extended.put(key, value);
        return new Cell(extended);
    }

    public Cell filterKeys(Predicate<String> isRetained) {
        Map<String, String> filtered = new LinkedHashMap<>(values);
        filtered.keySet().removeIf(isRetained.negate());
        return new Cell(filtered);
    }

    public Cell without(String key) {
        return filterKeys(other -> !other.equals(key));
    }

    boolean contains(Cell subset) {
        return values.entrySet().containsAll(subset.values.entrySet());
    }

    /** Whether all keys that both cells have are equal in value. */
    boolean agreesWith(Cell other) {
        return contains(other.filterKeys(this::hasKey));
    }

    @Override
    public String toString() {
        return toCanonicalText();
    }

    @Override
    public String toCanonicalText() {
        return values.entrySet().stream().map(Object::toString).collect(joining(" "));
    }
}
