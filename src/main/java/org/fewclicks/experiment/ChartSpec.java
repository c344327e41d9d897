package org.fewclicks.experiment;

import java.util.List;
import java.util.Optional;
import org.fewclicks.base.ExternalName;
import org.fewclicks.base.NameLookup;

/**
 * One entry under a definition's {@code chart}, as docs/experiments.md describes it. A title or label that is not given is empty.
 *
 * @param y full metric names; a family such as {@code auc} is already expanded
 */
public record ChartSpec(
        Kind kind,
        String x,
        List<String> y,
        ConfigurationFilter where,
        Optional<List<String>> series,
        Optional<ConfigurationFilter> reference,
        Optional<ConfigurationFilter> gainOver,
        boolean logX,
        String title,
        String xLabel,
        String yLabel) {

    public static final String THRESHOLD = "threshold";
    public static final String METRIC = Claim.METRIC;

    public enum Kind {
        @ExternalName("lines")
        LINES("x", "series", "reference", "gain-over", "log-x"),
        @ExternalName("bars")
        BARS("x", "gain-over"),
        @ExternalName("stack")
        STACK,
        @ExternalName("comparison")
        COMPARISON;

        private final String keys;

        Kind(String... specificKeys) {
            keys = "kind y where title x-label y-label " + String.join(" ", specificKeys);
        }
    }

    /** Whether the chart shows {@code cell}. A chart of differences leaves out the cells that it subtracts. */
    public boolean includes(Cell cell) {
        return (where.matches(cell) || isReference(cell))
                && gainOver.filter(filter -> filter.matches(cell)).isEmpty();
    }

    public boolean isReference(Cell cell) {
        return reference.filter(filter -> filter.matches(cell)).isPresent();
    }

    /** The mean of {@code row}, or its paired difference from the cell that {@link #gainOver} selects. */
    public Optional<Estimate> estimateValue(Results results, Results.Row row, String metric) {
        return gainOver.isEmpty()
                ? row.estimateMean(metric)
                : findSubtrahend(row.cell(), results.listCells())
                        .flatMap(results::findRow)
                        .flatMap(subtrahend -> row.estimateDifference(subtrahend, metric));
    }

    /** Never a cell at another {@link #x}, unless {@link #gainOver} names one. */
    Optional<Cell> findSubtrahend(Cell cell, List<Cell> cells) {
        return gainOver.filter(_ -> includes(cell))
                .flatMap(filter -> filter.findCounterparts(cell, cells).stream()
                        .filter(other -> filter.values().containsKey(x) || other.agreesWith(cell.filterKeys(x::equals)))
                        .findFirst());
    }

    static ChartSpec read(YamlNode node, ReferenceValidator validator) {
        Kind kind = Optional.ofNullable(node.getEntries().get("kind"))
                .map(name -> name.parse(text -> NameLookup.parse(Kind.class, "kind", text)))
                .orElse(Kind.LINES);
        YamlNode.Fields fields = node.getFields(kind.keys.split(" "));
        String x = switch (kind) {
            case LINES -> readXKey(fields.get("x"), validator);
            case BARS ->
                fields.find("x")
                        .map(key -> key.requireOneOf("x", validator.listSweptKeysWith(METRIC)))
                        .orElse("");
            case STACK -> THRESHOLD;
            case COMPARISON -> "";
        };
        List<String> y = validator.readMetricsOrPrimary(fields, "y");
        if (x.equals(THRESHOLD)) {
            y = y.stream()
                    .filter(metric -> !Double.isNaN(MetricNames.getThreshold(metric)))
                    .toList();
            if (y.isEmpty()) {
                throw fields.find("y")
                        .orElse(node)
                        .createError("a chart over the threshold needs metrics that have one, as auc@0.2 does");
            }
        }
        return new ChartSpec(
                kind,
                x,
                y,
                fields.find("where").map(validator::readFilter).orElse(ConfigurationFilter.ALL),
                fields.find("series")
                        .map(keys -> keys.mapItems(key -> key.requireOneOf("swept key", validator.listSweptKeysWith())))
                        .or(() -> Optional.of(List.of(Cell.NAME))
                                .filter(name -> validator.metrics().contains(x)
                                        && validator.listSweptKeysWith().containsAll(name))),
                fields.find("reference").map(validator::readFilter),
                fields.find("gain-over").map(validator::readFilter),
                fields.find("log-x").map(YamlNode::asBoolean).orElse(false),
                fields.getTextOrEmpty("title"),
                fields.getTextOrEmpty("x-label"),
                fields.getTextOrEmpty("y-label"));
    }

    private static String readXKey(YamlNode node, ReferenceValidator validator) {
        String x = validator.metrics().contains(node.asText())
                ? node.asText()
                : node.requireOneOf("x", validator.listSweptKeysWith(THRESHOLD));
        if (validator.cells().stream().anyMatch(cell -> cell.hasKey(x) && !cell.isNumber(x))) {
            throw node.createError(
                    "a line chart needs a numeric x, but " + x + " has non-numeric values; use 'kind: bars'");
        }
        return x;
    }
}
