package org.fewclicks.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.fewclicks.base.NameLookup;
import org.fewclicks.experiment.Verdict;
import org.fewclicks.experiment.Verdict.Outcome;
import org.fewclicks.report.Block.Paragraph;
import org.fewclicks.report.Block.TableBlock;

/** Renders the summary of the {@link ReportPage}: the number of each verdict, and then every claim. */
final class VerdictOverview {
    private static final List<Outcome> COLUMNS = List.of(
            Outcome.HOLDS, Outcome.SMALLER_THAN_PUBLISHED, Outcome.FAILS, Outcome.UNCLEAR, Outcome.NOT_TESTABLE);

    private VerdictOverview() {}

    static String render(Map<String, List<ReportEntry>> sections, Html html) {
        List<Block> summary = new ArrayList<>(List.of(
                new Block.Heading(1, "Summary"),
                new Paragraph(
                        "A claim holds if the 95% interval of its primary contrast, over seeds and test videos, lies where"
                                + " the claim puts it, and no other contrast points the other way. It fails if a contrast's interval lies"
                                + " wholly elsewhere, after a correction for their number. It is smaller than published if the interval"
                                + " excludes the paper's effect, not testable if the data cannot show it, and otherwise unclear."),
                countVerdicts(sections)));
        long uncorrectedCount = sections.values().stream()
                .flatMap(List::stream)
                .filter(entry ->
                        !entry.results().verdicts().isEmpty() && !ClaimsSection.hasCorrectedVerdicts(entry.results()))
                .count();
        if (uncorrectedCount > 0) {
            summary.add(new Paragraph("Results whose verdicts have no primary contrast and no correction: "
                    + uncorrectedCount + ". Each says so below its claims."));
        }
        StringBuilder page = new StringBuilder(html.render(summary));
        sections.forEach((section, entries) ->
                page.append(Html.renderElement("h3", section)).append(renderClaims(entries)));
        return page.toString();
    }

    private static TableBlock countVerdicts(Map<String, List<ReportEntry>> sections) {
        List<List<String>> rows = new ArrayList<>();
        sections.forEach((section, entries) -> listDatasets(entries).forEach(dataset -> {
            List<Outcome> outcomes = entries.stream()
                    .filter(entry -> entry.getDatasetTitle().equals(dataset))
                    .flatMap(entry -> entry.results().verdicts().stream())
                    .map(Verdict::outcome)
                    .toList();
            rows.add(Stream.concat(
                            Stream.of(section, dataset),
                            COLUMNS.stream().map(outcome -> String.valueOf(Collections.frequency(outcomes, outcome))))
                    .toList());
        }));
        return new TableBlock(
                Stream.concat(
                                Stream.of("claims of", "data set"),
                                COLUMNS.stream().map(NameLookup::toExternalName))
                        .toList(),
                rows,
                2);
    }

    /** A row for each claim, and a column for each data set. */
    private static String renderClaims(List<ReportEntry> entries) {
        List<String> datasets = listDatasets(entries);
        StringBuilder table = new StringBuilder("<div class=\"scroll\"><table class=\"overview\">\n<tr><th>claim</th>");
        datasets.forEach(dataset -> table.append(Html.renderElement("th", dataset)));
        table.append("</tr>\n");
        entries.stream()
                .collect(groupingBy(ReportEntry::getExperimentName, LinkedHashMap::new, toList()))
                .forEach((name, runs) -> {
                    String title =
                            name + ": " + runs.getFirst().results().reportSpec().title();
                    table.append(renderRow("<tr class=\"experiment\">", title, datasets, runs, _ -> "results"));
                    runs.stream()
                            .flatMap(entry -> entry.results().verdicts().stream())
                            .map(Verdict::statement)
                            .distinct()
                            .forEach(claim -> table.append(renderRow(
                                    "<tr>",
                                    claim,
                                    datasets,
                                    runs,
                                    entry -> entry.results().verdicts().stream()
                                            .filter(verdict ->
                                                    verdict.statement().equals(claim))
                                            .map(VerdictOverview::renderVerdict)
                                            .collect(joining(" ")))));
                });
        return table + "</table></div>\n";
    }

    private static String renderVerdict(Verdict verdict) {
        return Html.renderBadge(NameLookup.toExternalName(verdict.outcome()))
                + verdict.findDecisiveEvidence()
                        .map(contrast -> Html.renderElement("small", ClaimsSection.formatEstimate(contrast))
                                + Html.renderElement("small", "claimed: " + contrast.claimedInterval()))
                        .orElse("");
    }

    private static String renderRow(
            String startTag,
            String text,
            List<String> datasets,
            List<ReportEntry> runs,
            Function<ReportEntry, String> content) {
        return datasets.stream()
                .map(dataset -> runs.stream()
                        .filter(entry -> entry.getDatasetTitle().equals(dataset))
                        .map(entry -> entry.renderLink(content.apply(entry)))
                        .collect(joining(" ", "<td>", "</td>")))
                .collect(joining("", startTag + Html.renderElement("td", text), "</tr>\n"));
    }

    private static List<String> listDatasets(List<ReportEntry> entries) {
        return entries.stream()
                .sorted(ReportEntry.DATASET_ORDER)
                .map(ReportEntry::getDatasetTitle)
                .distinct()
                .toList();
    }
}
