package org.fewclicks.report.figure;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.fewclicks.experiment.Cell;
import org.fewclicks.experiment.ChartSpec;
import org.fewclicks.experiment.MetricNames;

/** Maps names to the text on a figure: the definition's {@code labels}, else the standard term, else the name itself. */
record DisplayNames(Map<String, String> labels) {
    static final String PRIOR_BASELINE = "Blind baseline";

    private static final Set<String> DISABLED_VALUES = Set.of("none", "false");

    private static final Map<String, String> IOU_METRICS = Map.of(
            "video-map",
            "Video mAP",
            "frame-map",
            "Frame mAP",
            "auc",
            "AUC",
            "frame-hit",
            "Frame hit rate",
            "video-hit",
            "Video hit rate",
            "mask-frame-hit",
            "Frame hit rate on masks",
            "mask-video-hit",
            "Video hit rate on masks");

    private static final Map<String, String> ACRONYMS =
            Map.of("apu", "APU", "mgw", "MGW", "g-star", "G*", "a-star", "A*");

    /** {@code name} is a setting key, a setting value or a metric. */
    String format(String name) {
        String family = MetricNames.getFamily(name);
        if (labels.containsKey(name) || family.equals(name)) {
            String defaultName = IOU_METRICS.getOrDefault(
                    name, ACRONYMS.getOrDefault(name, StringUtils.capitalize(name.replaceAll("(?<=.)-", " "))));
            return labels.getOrDefault(name, defaultName);
        }
        return format(family)
                + (IOU_METRICS.containsKey(family) ? " at IoU " : " at ")
                + name.substring(family.length() + 1);
    }

    /** Omits disabled settings, unless {@code cell} has no others. */
    String format(Cell cell) {
        Cell enabledSettings = cell.filterKeys(
                key -> !DISABLED_VALUES.contains(cell.getValue(key)) || labels.containsKey(cell.getValue(key)));
        return (enabledSettings.equals(Cell.EMPTY) ? cell : enabledSettings)
                .values().keySet().stream()
                        .map(key -> {
                            String value = cell.getValue(key);
                            return cell.needsKey(key) && !labels.containsKey(value)
                                    ? format(key) + ": " + value
                                    : format(value);
                        })
                        .collect(joining(", "));
    }

    String getXTitle(ChartSpec chart) {
        if (!chart.xLabel().isEmpty() || chart.x().isEmpty() || chart.x().equals(ChartSpec.METRIC)) {
            return chart.xLabel();
        }
        boolean iou = chart.x().equals(ChartSpec.THRESHOLD)
                && IOU_METRICS.containsKey(MetricNames.getFamily(chart.y().get(0)));
        return iou ? labels.getOrDefault(chart.x(), "IoU threshold") : format(chart.x());
    }

    /** A chart of differences names what it subtracts, unless it has a title. */
    String getTitle(ChartSpec chart) {
        return chart.gainOver()
                .filter(_ -> chart.title().isEmpty())
                .map(filter -> {
                    Map<String, String> values = new LinkedHashMap<>();
                    filter.values().forEach((key, alternatives) -> values.put(key, String.join(" or ", alternatives)));
                    return "Paired difference from " + format(new Cell(values));
                })
                .orElse(chart.title());
    }

    String formatYTitle(ChartSpec chart, String metric) {
        return getYTitle(chart, (chart.gainOver().isPresent() ? "Δ " : "") + format(metric));
    }

    static String getYTitle(ChartSpec chart, String defaultName) {
        return chart.yLabel().isEmpty() ? defaultName : chart.yLabel();
    }
}
