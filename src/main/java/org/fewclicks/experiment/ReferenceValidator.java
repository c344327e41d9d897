package org.fewclicks.experiment;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.fewclicks.base.NameLookup;

/**
 * The cells and metrics of a definition, which its tables, charts and claims must refer to.
 *
 * @param primaryMetrics the metrics of the claims and charts that name none; may be empty
 */
record ReferenceValidator(SweepKeys keys, List<Cell> cells, List<String> metrics, List<String> primaryMetrics) {
    static final String PRIMARY_METRICS = "primary-metrics";

    ReferenceValidator withPrimaryMetrics(YamlNode names) {
        return new ReferenceValidator(keys, cells, metrics, readMetrics(names));
    }

    /** The metrics under {@code key}, which may be left out if the definition has {@code primary-metrics}. */
    List<String> readMetricsOrPrimary(YamlNode.Fields fields, String key) {
        return fields.find(key).isEmpty() && !primaryMetrics.isEmpty() ? primaryMetrics : readMetrics(fields.get(key));
    }

    /** The swept keys, followed by {@code extraKeys}. */
    List<String> listSweptKeysWith(String... extraKeys) {
        return Stream.concat(Cell.listKeys(cells).stream(), Stream.of(extraKeys))
                .toList();
    }

    /** The metrics that a node names. A family, such as {@code auc}, stands for all of its measured thresholds. */
    List<String> readMetrics(YamlNode names) {
        List<String> resolved = new ArrayList<>();
        for (YamlNode item : names.getItems()) {
            if (item.asText().equals(PRIMARY_METRICS) && !primaryMetrics.isEmpty()) {
                resolved.addAll(primaryMetrics);
                continue;
            }
            for (String name : item.parse(MetricNames::expand)) {
                List<String> matches = metrics.contains(name)
                        ? List.of(name)
                        : metrics.stream()
                                .filter(metric -> MetricNames.getFamily(metric).equals(name))
                                .toList();
                if (matches.isEmpty()) {
                    throw item.createError(NameLookup.formatUnknownNameMessage("metric", name, metrics)
                            + " Only those under 'metrics' are measured");
                }
                resolved.addAll(matches);
            }
        }
        return resolved.stream().distinct().toList();
    }

    /** Reads a filter, which must match at least one cell and use only values that occur in the sweep. */
    ConfigurationFilter readFilter(YamlNode node, String... otherKeys) {
        Map<String, List<String>> values = new LinkedHashMap<>();
        node.getFields(listSweptKeysWith(otherKeys)).entries().forEach((key, requested) -> {
            boolean metric = key.equals(Claim.METRIC);
            values.put(
                    key,
                    metric
                            ? readMetrics(requested)
                            : requested.getItems().stream()
                                    .map(item -> readValue(key, item))
                                    .toList());
        });
        Map<String, List<String>> settings = new LinkedHashMap<>(values);
        settings.remove(Claim.METRIC);
        if (cells.stream().noneMatch(new ConfigurationFilter(settings)::matches)) {
            throw node.createError("no cell of the sweep has " + settings);
        }
        return new ConfigurationFilter(values);
    }

    private String readValue(String key, YamlNode item) {
        String value =
                keys.listNames().contains(key) ? item.parse(text -> keys.normalizeValue(key, text)) : item.asText();
        if (cells.stream().noneMatch(cell -> cell.getValue(key).equals(value))) {
            throw item.createError("no cell of the sweep has " + key + " " + value);
        }
        return value;
    }
}
