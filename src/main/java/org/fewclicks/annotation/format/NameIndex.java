package org.fewclicks.annotation.format;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the index of a name in a list, in constant time. */
final class NameIndex {
    private final Map<String, Integer> indexByName = new HashMap<>();

    NameIndex(List<String> names) {
        for (int i = 0; i < names.size(); i++) {
            indexByName.putIfAbsent(names.get(i), i);
        }
    }

    /** As {@link List#indexOf}. */
    int indexOf(String name) {
        return indexByName.getOrDefault(name, -1);
    }
}
