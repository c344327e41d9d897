package org.fewclicks.experiment;

import java.util.List;
import java.util.Map;
import org.fewclicks.base.ExternalName;

/** Matches the cells that have one of the listed values for each of its keys. */
@ExternalName("Selector")
public record ConfigurationFilter(@ExternalName("values") Map<String, List<String>> values) {
    static final ConfigurationFilter ALL = new ConfigurationFilter(Map.of());

    public boolean matches(Cell cell) {
        return values.entrySet().stream().allMatch(key -> key.getValue().contains(cell.getValue(key.getKey())));
    }

    /** The matches that share the cell's other settings, or all matches if none does. Never the cell itself. */
    public List<Cell> findCounterparts(Cell cell, List<Cell> candidates) {
        List<Cell> matches = candidates.stream()
                .filter(other -> matches(other) && !other.equals(cell))
                .toList();
        Cell otherSettings = cell.filterKeys(key -> !values.containsKey(key));
        List<Cell> agreeing = matches.stream().filter(otherSettings::agreesWith).toList();
        return agreeing.isEmpty() ? matches : agreeing;
    }
}
