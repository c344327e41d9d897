package org.fewclicks.experiment;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The titles, labels and table layout of a definition, which can change without a new measurement.
 *
 * @param columns what forms the table's columns: {@link #METRICS}, {@link #CELLS} or a swept key
 * @param tableMetrics the metrics that the table shows
 */
public record ReportSpec(
        @JsonProperty("title") String title,
        @JsonProperty("source") String source,
        @JsonProperty("about") String about,
        @JsonProperty("labels") Map<String, String> labels,
        @JsonProperty("columns") String columns,
        @JsonProperty("tableMetrics") List<String> tableMetrics,
        @JsonProperty("paper") List<ReferenceResults> publishedResults,
        @JsonProperty("report") @OptionalProperty Optional<Placement> placement) {
    public static final String METRICS = "metrics";
    public static final String CELLS = "cells";

    /**
     * Where the experiment stands in {@code report.html}.
     *
     * @param position experiments are in ascending order of it, and a section stands where its first experiment would
     */
    public record Placement(
            @JsonProperty("section") String section,
            @JsonProperty("position") double position) {
        static Placement read(YamlNode node) {
            YamlNode.Fields fields = node.getFields("section", "position");
            return new Placement(
                    fields.get("section").asText(), fields.get("position").asNumber());
        }
    }
}
