package org.fewclicks.experiment;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.NameLookup;

/** The numbers that a paper gives for one data set. */
public record ReferenceResults(
        @JsonProperty("dataset") String dataset,
        @JsonProperty("note") String note,
        @JsonProperty("rows") List<Row> rows) {
    /** The key of a row that reports another work's method. */
    public static final String WORK = "work";

    static final List<String> KEYS = List.of("dataset", "note", "rows");

    /** Numbers by metric, as strings that keep the published digits. */
    public record Row(
            @JsonProperty("cell") Cell cell,
            @JsonProperty("numbers") Map<String, String> numbers) {}

    /**
     * The number for just this cell of the sweep. A row may add settings that the cell shares with all others. In a run
     * on several splits, a row without {@code split} belongs to their mean.
     */
    public Optional<String> findNumber(Cell resultCell, Map<String, String> sharedSettings, String metric) {
        Cell cell = resultCell.getValue(SettingKeys.SPLIT).equals(Results.MEAN_SPLIT)
                ? resultCell.without(SettingKeys.SPLIT)
                : resultCell;
        Cell sharedCell = new Cell(sharedSettings);
        return rows.stream()
                .filter(row -> row.cell().contains(cell)
                        && sharedCell.contains(row.cell().filterKeys(key -> !cell.hasKey(key))))
                .flatMap(row -> Optional.ofNullable(row.numbers().get(metric)).stream())
                .findFirst();
    }

    static ReferenceResults read(YamlNode node, SweepKeys keys) {
        YamlNode.Fields fields = node.getFields(KEYS);
        List<Row> rows = new ArrayList<>();
        for (YamlNode row : fields.get("rows").getItems()) {
            Map<String, YamlNode> entries = row.getEntries();
            int length = entries.values().stream()
                    .mapToInt(values -> values.getItems().size())
                    .max()
                    .orElse(0);
            Map<String, List<YamlNode>> columns = new LinkedHashMap<>();
            entries.forEach((key, values) -> columns.put(key, values.getItems()));
            if (length > 1
                    && entries.entrySet().stream()
                            .noneMatch(e -> e.getValue().isList() && !isMetric(e.getKey(), keys))) {
                throw row.createError("a list of numbers needs a setting with a list of as many values");
            }
            for (int i = 0; i < length; i++) {
                rows.add(readRow(columns, i, length, keys));
            }
        }
        return new ReferenceResults(fields.get("dataset").asText(), fields.getTextOrEmpty("note"), rows);
    }

    private static Row readRow(Map<String, List<YamlNode>> columns, int index, int length, SweepKeys keys) {
        Map<String, String> settings = new LinkedHashMap<>();
        Map<String, String> numbers = new LinkedHashMap<>();
        columns.forEach((key, values) -> {
            boolean metric = isMetric(key, keys);
            if (values.size() != length && (metric || values.size() > 1)) {
                throw values.get(0)
                        .createError(key + " has " + values.size() + " values, where its row needs " + length);
            }
            YamlNode value = values.get(Math.min(index, values.size() - 1));
            if (metric) {
                if (!value.isNull()) {
                    numbers.put(
                            key,
                            value.parse(text -> SettingsBinder.parseNumber(key, text))
                                    .toPlainString());
                }
            } else if (columns.containsKey(WORK) && !key.contains("@")) {
                settings.put(key, value.asText());
            } else if (key.contains("@")) {
                value.parseWithLocation(key, keys::checkMetric);
            } else if (keys.listNames().contains(key)) {
                settings.put(key, value.parse(text -> keys.normalizeValue(key, text)));
            } else {
                throw value.createError(
                        NameLookup.formatUnknownNameMessage("setting or metric", key, keys.listNames()));
            }
        });
        return new Row(new Cell(settings), numbers);
    }

    private static boolean isMetric(String key, SweepKeys keys) {
        try {
            keys.checkMetric(key);
            return !keys.listNames().contains(key);
        } catch (BadInputException other) {
            return false;
        }
    }
}
