package org.fewclicks.experiment;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.fewclicks.experiment.YamlNode.Fields;

/** Reads a definition's {@code study}, {@code settings} and {@code sweep}. */
final class SweepReader {
    private final Fields fields;
    private final SweepKeys keys;

    SweepReader(Fields fields, List<Study<?>> knownStudies) {
        this.fields = fields;
        List<String> names = knownStudies.stream().map(Study::getName).toList();
        Stream<YamlNode> blockStudies = fields.readList("sweep", YamlNode::getEntries).stream()
                .flatMap(block -> Stream.ofNullable(block.get(SweepKeys.STUDY)));
        keys = SweepKeys.of(Stream.concat(Stream.of(fields.get(SweepKeys.STUDY)), blockStudies)
                .<Study<?>>map(name -> knownStudies.get(names.indexOf(name.requireOneOf("study", names))))
                .toList());
    }

    SweepKeys getKeys() {
        return keys;
    }

    Sweep readSweep() {
        List<ParameterValues> shared = new ArrayList<>();
        fields.find("settings").map(YamlNode::getEntries).orElse(Map.of()).forEach((key, values) -> {
            ParameterValues setting = ParameterValues.of(key, values).normalize(keys::normalizeValue);
            if (setting.values().size() > 1 && !key.equals(SettingKeys.SPLIT)) {
                throw setting.createError(key + " has several values, so it belongs under 'sweep'");
            }
            shared.add(setting);
        });
        List<List<ParameterValues>> blocks = fields.readList("sweep", this::readBlock);
        extractSplits(blocks).ifPresent(shared::add);
        return new Sweep(shared, blocks.isEmpty() ? List.of(List.of()) : blocks);
    }

    /** Removes {@code split} from the blocks. Cells are compared on the same videos, so the blocks must agree on it. */
    private static Optional<ParameterValues> extractSplits(List<List<ParameterValues>> blocks) {
        Optional<ParameterValues> splits = blocks.stream()
                .flatMap(List::stream)
                .filter(setting -> setting.key().equals(SettingKeys.SPLIT))
                .findFirst();
        splits.ifPresent(expected -> blocks.forEach(block -> {
            if (!block.removeIf(setting -> setting.key().equals(SettingKeys.SPLIT)
                    && Set.copyOf(setting.values()).equals(Set.copyOf(expected.values())))) {
                throw expected.createError("every block must have " + expected + ", or put it under 'settings'");
            }
        }));
        return splits;
    }

    /** In a sweep over several studies, every block gets a {@code study} key, after its {@code name}. */
    private List<ParameterValues> readBlock(YamlNode node) {
        Map<String, YamlNode> entries = node.getEntries();
        List<ParameterValues> block = new ArrayList<>();
        YamlNode name = entries.remove(Cell.NAME);
        if (name != null) {
            if (!name.asText().matches("\\p{L}[\\p{L}\\p{N}-]*")) {
                throw name.createError("a name is one word of letters, digits and hyphens, not '" + name.asText()
                        + "'; 'labels' can give it a longer display name");
            }
            block.add(ParameterValues.of(Cell.NAME, name));
        }
        YamlNode study = Objects.requireNonNullElse(entries.remove(SweepKeys.STUDY), fields.get(SweepKeys.STUDY));
        if (keys.studies().size() > 1) {
            block.add(ParameterValues.of(SweepKeys.STUDY, study));
        }
        SettingKeys<?> studyKeys = keys.of(Cell.EMPTY.with(SweepKeys.STUDY, study.asText()));
        entries.forEach(
                (key, values) -> block.add(ParameterValues.of(key, values).normalize(studyKeys::normalizeValue)));
        return block;
    }
}
