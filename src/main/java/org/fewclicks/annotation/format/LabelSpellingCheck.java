package org.fewclicks.annotation.format;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.NameLookup;

/** Rejects a table whose labels differ only in letter case, which would split one class in two. */
final class LabelSpellingCheck {
    private final Path file;
    private final Set<String> labels = new HashSet<>();
    private final Map<String, String> labelsByFoldedCase = new HashMap<>();

    LabelSpellingCheck(Path file) {
        this.file = file;
    }

    void checkLabel(String label, long line) {
        String other = labels.add(label) ? labelsByFoldedCase.put(NameLookup.foldCase(label), label) : null;
        if (other != null) {
            throw new BadInputException(
                    file, line, "the label '" + label + "' is '" + other + "' on earlier lines; spell them alike");
        }
    }
}
