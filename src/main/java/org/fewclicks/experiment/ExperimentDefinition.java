package org.fewclicks.experiment;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.fewclicks.base.Preconditions;
import org.fewclicks.experiment.YamlNode.Fields;

/** A parsed and validated experiment file. docs/experiments.md describes its keys. */
record ExperimentDefinition(
        SweepKeys keys,
        Sweep sweep,
        int seedCount,
        List<String> metrics,
        List<Claim> claims,
        List<ChartSpec> charts,
        Optional<String> picture,
        ReportSpec reportSpec) {

    static final List<String> KEYS = List.of(
            "title",
            "source",
            "about",
            "study",
            "settings",
            "sweep",
            "seeds",
            "metrics",
            ReferenceValidator.PRIMARY_METRICS,
            "report",
            "labels",
            "table",
            "chart",
            "picture",
            "paper",
            "claims",
            "datasets");

    private static final int DEFAULT_SEED_COUNT = 3;
    private static final int MAX_SEED_COUNT = 1000;

    /**
     * The definition with the overrides for {@code dataset}, or else those for {@code baseDataset}, of which it is a
     * partial copy. The overrides for all other data sets are checked too.
     */
    static ExperimentDefinition read(Path file, String dataset, String baseDataset, List<Study<?>> studies) {
        Fields fields = YamlNode.read(file).getFields(KEYS);
        ExperimentDefinition baseDefinition = read(fields, studies);
        Map<String, ExperimentDefinition> overridesByDataset = new LinkedHashMap<>();
        fields.find("datasets")
                .map(YamlNode::getEntries)
                .orElse(Map.of())
                .forEach((name, keys) -> overridesByDataset.put(
                        name,
                        read(
                                fields.withOverrides(keys.getFields(KEYS.subList(0, KEYS.indexOf("datasets")))),
                                studies)));
        return overridesByDataset.getOrDefault(dataset, overridesByDataset.getOrDefault(baseDataset, baseDefinition));
    }

    static int parseSeedCount(String text) {
        int seedCount = SettingsBinder.parseInteger("seeds", text);
        Preconditions.checkRange("seeds", seedCount, 1, MAX_SEED_COUNT);
        return seedCount;
    }

    private static ExperimentDefinition read(Fields fields, List<Study<?>> studies) {
        SweepReader reader = new SweepReader(fields, studies);
        SweepKeys keys = reader.getKeys();
        Sweep sweep = reader.readSweep();
        ReferenceValidator baseValidator = new ReferenceValidator(
                keys, sweep.expandCells(keys), readMetrics(fields.get("metrics"), keys), List.of());
        ReferenceValidator validator = fields.find(ReferenceValidator.PRIMARY_METRICS)
                .map(baseValidator::withPrimaryMetrics)
                .orElse(baseValidator);
        List<ChartSpec> charts = fields.readList("chart", chart -> ChartSpec.read(chart, validator));
        if (!charts.isEmpty() && fields.find("picture").isPresent()) {
            throw fields.get("picture").createError("a definition has a chart or a picture, not both");
        }
        return new ExperimentDefinition(
                keys,
                sweep,
                fields.find("seeds")
                        .map(count -> count.parse(ExperimentDefinition::parseSeedCount))
                        .orElse(DEFAULT_SEED_COUNT),
                validator.metrics(),
                fields.readList("claims", claim -> ClaimReader.read(claim, validator)),
                charts,
                fields.find("picture")
                        .map(name -> name.requireOneOf(
                                "picture", keys.of(Cell.EMPTY).getStudy().listPictureNames())),
                readReportSpec(fields, validator));
    }

    private static List<String> readMetrics(YamlNode node, SweepKeys keys) {
        Set<String> metrics = new LinkedHashSet<>();
        for (YamlNode item : node.getItems()) {
            item.parse(MetricNames::expand)
                    .forEach(name -> metrics.add(item.parseWithLocation(name, keys::checkMetric)));
            if (metrics.size() > MetricNames.MAX_METRIC_COUNT) {
                throw item.createError(
                        "there are more than " + MetricNames.MAX_METRIC_COUNT + " metrics: " + metrics.size());
            }
        }
        return List.copyOf(metrics);
    }

    private static ReportSpec readReportSpec(Fields fields, ReferenceValidator validator) {
        Map<String, String> labels = new LinkedHashMap<>();
        fields.find("labels")
                .ifPresent(node -> node.getEntries().forEach((name, label) -> labels.put(name, label.asText())));
        Optional<Fields> table = fields.find("table").map(node -> node.getFields("columns", "metrics"));
        return new ReportSpec(
                fields.get("title").asText(),
                fields.get("source").asText(),
                fields.getTextOrEmpty("about"),
                labels,
                table.flatMap(keys -> keys.find("columns"))
                        .map(node -> node.requireOneOf(
                                "columns", validator.listSweptKeysWith(ReportSpec.METRICS, ReportSpec.CELLS)))
                        .orElse(ReportSpec.METRICS),
                table.flatMap(keys -> keys.find("metrics"))
                        .map(validator::readMetrics)
                        .orElse(validator.metrics()),
                fields.readList("paper", node -> ReferenceResults.read(node, validator.keys())),
                fields.find("report").map(ReportSpec.Placement::read));
    }
}
