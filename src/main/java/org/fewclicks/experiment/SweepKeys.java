package org.fewclicks.experiment;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.fewclicks.base.BadInputException;

/**
 * The keys of a whole sweep, whose blocks may belong to different studies. A setting applies to every study that has its key.
 *
 * @param studies the definition's study first; a cell uses it unless its block names another
 */
record SweepKeys(List<SettingKeys<?>> studies) {
    /** The key of a block that names its study. */
    static final String STUDY = "study";

    static SweepKeys of(List<Study<?>> studies) {
        return new SweepKeys(studies.stream()
                .distinct()
                .<SettingKeys<?>>map(SettingKeys::new)
                .toList());
    }

    /** The keys of the study that runs {@code cell}. */
    SettingKeys<?> of(Cell cell) {
        return studies.stream()
                .filter(keys -> keys.getStudy().getName().equals(cell.getValue(STUDY)))
                .findFirst()
                .orElse(studies.get(0));
    }

    Set<String> listNames() {
        Set<String> names = new LinkedHashSet<>();
        studies.forEach(keys -> names.addAll(keys.listNames()));
        return names;
    }

    /** The canonical form of {@code text} in the first study that accepts it. */
    String normalizeValue(String key, String text) {
        BadInputException lastError = SettingKeys.createUnknownKeyError(key, listNames());
        for (SettingKeys<?> keys : studies) {
            try {
                if (keys.listNames().contains(key)) {
                    return keys.normalizeValue(key, text);
                }
            } catch (BadInputException error) {
                lastError = error;
            }
        }
        throw lastError;
    }

    /** Every study must measure it, so that no curve silently lacks its points. */
    String checkMetric(String metric) {
        for (SettingKeys<?> keys : studies) {
            try {
                keys.getStudy().checkMetric(metric);
            } catch (BadInputException error) {
                throw studies.size() == 1
                        ? error
                        : new BadInputException("study " + keys.getStudy().getName() + ": " + error.getMessage());
            }
        }
        return metric;
    }
}
