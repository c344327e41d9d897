package org.fewclicks.experiment;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.fewclicks.base.NameLookup;
import org.fewclicks.experiment.Verdict.PublishedEffect;
import org.fewclicks.experiment.YamlNode.Fields;

/** Reads one entry under {@code claims}. */
final class ClaimReader {
    private static final List<String> COMMON_KEYS =
            List.of("says", Claim.METRIC, "of", "primary", "published", "requires");
    private static final List<String> TEST_KEYS =
            List.of("within", "above", "below", "not-below", "not-above", "rising", "falling", "ordered", "ranks-like");

    private final Fields fields;
    private final ReferenceValidator validator;

    private ClaimReader(Fields fields, ReferenceValidator validator) {
        this.fields = fields;
        this.validator = validator;
    }

    static Claim read(YamlNode node, ReferenceValidator validator) {
        Fields fields = node.getFields(Stream.of(COMMON_KEYS, TEST_KEYS, List.of("from", "by", "times"))
                .flatMap(List::stream)
                .toList());
        List<String> tests =
                TEST_KEYS.stream().filter(fields.entries()::containsKey).toList();
        if (tests.size() != 1) {
            throw node.createError("a claim needs exactly one of " + String.join(", ", TEST_KEYS));
        }
        ClaimReader reader = new ClaimReader(fields, validator);
        ConfigurationFilter subject = reader.readSubjectFilter();
        Claim claim = new Claim(
                fields.get("says").asText(),
                subject,
                reader.readTest(tests.get(0)),
                reader.readPrimary(subject),
                reader.readPublishedEffects(tests.get(0)),
                fields.find("requires")
                        .map(name -> name.parse(text -> NameLookup.parse(DataRequirement.class, "requirement", text))));
        List<ClaimComparison> comparisons =
                claim.listComparisons(Claim.listTerms(validator.cells(), validator.metrics()));
        if (comparisons.isEmpty()) {
            throw node.createError("this claim finds nothing to compare in the sweep");
        }
        int primaryCount = claim.selectPrimary(comparisons).size();
        if (primaryCount != 1
                && (fields.find("primary").isPresent()
                        || fields.find("published").isPresent())) {
            throw fields.find("primary")
                    .orElse(node)
                    .createError("'primary' must select 1 of the claim's " + comparisons.size()
                            + " contrasts, but selects " + primaryCount);
        }
        return claim;
    }

    /** The metric of the primary contrast is the first of {@code subject}, unless {@code primary} names one. */
    private Optional<ConfigurationFilter> readPrimary(ConfigurationFilter subject) {
        List<String> metrics = Objects.requireNonNull(subject.values().get(Claim.METRIC));
        boolean usesPrimaryMetrics = fields.find(Claim.METRIC).isEmpty() && metrics.equals(validator.primaryMetrics());
        return fields.find("primary")
                .map(this::readFilter)
                .or(() -> Optional.of(ConfigurationFilter.ALL).filter(_ -> usesPrimaryMetrics))
                .map(selector -> {
                    Map<String, List<String>> values = new LinkedHashMap<>(selector.values());
                    values.putIfAbsent(Claim.METRIC, List.of(metrics.getFirst()));
                    return new ConfigurationFilter(values);
                });
    }

    private List<PublishedEffect> readPublishedEffects(String test) {
        rejectUnless(List.of("above", "below", "rising", "falling", "ordered").contains(test), "published", test);
        return fields.find("published").map(YamlNode::getEntries).orElse(Map.of()).entrySet().stream()
                .map(entry ->
                        new PublishedEffect(entry.getKey(), entry.getValue().asNumber()))
                .toList();
    }

    private ConfigurationFilter readSubjectFilter() {
        Map<String, List<String>> values = new LinkedHashMap<>(fields.find("of")
                .map(this::readFilter)
                .orElse(ConfigurationFilter.ALL)
                .values());
        if (!values.containsKey(Claim.METRIC)) {
            // The filters under 'ordered' may each name a metric instead.
            boolean filtersHaveMetrics = fields.find(Claim.METRIC).isEmpty()
                    && fields.find("ordered").isPresent()
                    && fields.readList("ordered", this::readFilter).stream()
                            .allMatch(next -> next.values().containsKey(Claim.METRIC));
            values.put(
                    Claim.METRIC,
                    filtersHaveMetrics ? validator.metrics() : validator.readMetricsOrPrimary(fields, Claim.METRIC));
        }
        return new ConfigurationFilter(values);
    }

    private Claim.Test readTest(String name) {
        YamlNode testNode = fields.get(name);
        boolean within = name.equals("within");
        rejectUnless(within, "from", name);
        rejectUnless(!within, "by", name);
        rejectUnless(TEST_KEYS.indexOf(name) < TEST_KEYS.indexOf("rising"), "times", name);
        double margin = fields.find("by").map(ClaimReader::readMargin).orElse(0.0);
        return switch (name) {
            case "within" -> readComparison(fields.get("from"), readTolerance(testNode));
            case "above" -> readComparison(testNode, AcceptanceInterval.above(margin));
            case "below" -> readComparison(testNode, AcceptanceInterval.below(-margin));
            case "not-below" -> readComparison(testNode, AcceptanceInterval.atLeast(-margin));
            case "not-above" -> readComparison(testNode, AcceptanceInterval.atMost(margin));
            case "ordered" -> new Claim.Ordered(testNode.mapItems(this::readFilter), margin);
            case "ranks-like" -> new Claim.RanksLike(testNode.requireOneOf("metric", validator.metrics()), margin);
            default ->
                new Claim.Trend(
                        testNode.requireOneOf("swept key", validator.listSweptKeysWith(ChartSpec.THRESHOLD)),
                        name.equals("rising"),
                        margin);
        };
    }

    private static double readMargin(YamlNode margin) {
        return margin.asText().equals("tolerance") ? Claim.TOLERANCE : margin.asNumber();
    }

    private static AcceptanceInterval readTolerance(YamlNode within) {
        double margin = readMargin(within);
        if (margin < 0) {
            throw within.createError("within must be at least 0, not " + within.asText());
        }
        return new AcceptanceInterval(-margin, margin, false);
    }

    private Claim.Test readComparison(YamlNode other, AcceptanceInterval interval) {
        double multiplier = fields.find("times").map(YamlNode::asNumber).orElse(1.0);
        return other.isMapping()
                ? new Claim.AgainstCells(readFilter(other), multiplier, interval)
                : new Claim.AgainstNumber(multiplier * other.asNumber(), interval);
    }

    private ConfigurationFilter readFilter(YamlNode node) {
        return validator.readFilter(node, Claim.METRIC);
    }

    private void rejectUnless(boolean allowed, String key, String test) {
        if (!allowed && fields.find(key).isPresent()) {
            throw fields.get(key).createError("'" + key + "' does not go with '" + test + "'");
        }
    }
}
