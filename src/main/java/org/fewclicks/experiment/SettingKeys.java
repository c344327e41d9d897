package org.fewclicks.experiment;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.ExternalName;
import org.fewclicks.base.NameLookup;
import org.fewclicks.base.Preset;
import org.fewclicks.dataset.DataSettings;

/** The setting keys of one study, and the binding of their text values to its settings record. */
final class SettingKeys<S extends Record> {
    /** Not a setting of a cell, though {@code --set} takes it. */
    static final String SEEDS = "seeds";

    /** The one data setting that can have several values. Every cell then runs on each of them. */
    static final String SPLIT = "split";

    private record Shared(@ExternalName("preset") Preset preset, DataSettings data) {}

    private static final Shared SHARED = new Shared(Preset.DEFAULT, DataSettings.DEFAULT);

    private final Study<S> study;
    private final Map<String, Object> defaults;

    SettingKeys(Study<S> study) {
        this.study = study;
        defaults = flattenSettings(Map.of());
    }

    static DataSettings bindDataSettings(Map<String, String> values) {
        return SettingsBinder.withOverrides(SHARED, values).data();
    }

    static boolean selectsVideos(String key) {
        return SettingsBinder.flatten(DataSettings.DEFAULT).containsKey(key);
    }

    static BadInputException createUnknownKeyError(String key, Set<String> knownKeys) {
        return new BadInputException(
                key.equals(SEEDS)
                        ? "seeds is a key of the definition itself, not a setting"
                        : NameLookup.formatUnknownNameMessage(
                                "setting",
                                key,
                                Stream.concat(knownKeys.stream(), Stream.of(SEEDS))
                                        .toList()));
    }

    Study<S> getStudy() {
        return study;
    }

    Set<String> listNames() {
        return defaults.keySet();
    }

    /** The canonical form of {@code text}, as used in tables and file names. */
    String normalizeValue(String key, String text) {
        Object defaultValue = defaults.get(key);
        if (defaultValue == null) {
            throw createUnknownKeyError(key, listNames());
        }
        return SettingsBinder.formatValue(SettingsBinder.parseValue(key, text, defaultValue));
    }

    S bindSettings(Map<String, String> values) {
        return SettingsBinder.withOverrides(
                study.getDefaults(SettingsBinder.withOverrides(SHARED, values).preset()), values);
    }

    /** The value of every key: its default, unless {@code values} overrides it. */
    Map<String, String> resolveAllValues(Map<String, String> values) {
        Map<String, String> formatted = new LinkedHashMap<>();
        flattenSettings(values).forEach((key, value) -> formatted.put(key, SettingsBinder.formatValue(value)));
        return formatted;
    }

    /** The part of {@link #resolveAllValues} that {@code provenance.question} hashes. */
    NavigableMap<String, String> getHashedSettings(Map<String, String> values) {
        NavigableMap<String, String> hashed = new TreeMap<>(resolveAllValues(values));
        SettingsBinder.findKeysOmittedFromHash(SettingsBinder.withOverrides(SHARED, values))
                .forEach(hashed::remove);
        SettingsBinder.findKeysOmittedFromHash(bindSettings(values)).forEach(hashed::remove);
        return hashed;
    }

    private Map<String, Object> flattenSettings(Map<String, String> values) {
        Map<String, Object> settings = SettingsBinder.flatten(SettingsBinder.withOverrides(SHARED, values));
        settings.putAll(SettingsBinder.flatten(bindSettings(values)));
        return settings;
    }
}
