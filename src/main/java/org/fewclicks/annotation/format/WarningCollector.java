package org.fewclicks.annotation.format;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Counts what a reader or writer skips or changes, so that each kind of warning is reported once. */
public final class WarningCollector {
    private final Map<String, Long> counts = new LinkedHashMap<>();

    public void add(String message) {
        add(message, 1);
    }

    public void add(String message, long count) {
        if (count > 0) {
            counts.merge(message, count, Long::sum);
        }
    }

    /** Adds a warning that is printed without a count. */
    public void addUncounted(String message) {
        counts.put(message, 0L);
    }

    public List<String> toMessages() {
        return counts.entrySet().stream()
                .map(entry -> entry.getKey() + (entry.getValue() > 0 ? ": " + entry.getValue() : ""))
                .toList();
    }
}
