package org.fewclicks.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import org.fewclicks.experiment.Cell;
import org.fewclicks.experiment.ReferenceResults;
import org.fewclicks.experiment.ReportSpec;
import org.fewclicks.experiment.ResolvedExperiment;
import org.fewclicks.experiment.Results;
import org.fewclicks.experiment.Results.RunProvenance;
import org.fewclicks.report.Block.CodeBlock;
import org.fewclicks.report.Block.Details;
import org.fewclicks.report.Block.Heading;
import org.fewclicks.report.Block.Image;
import org.fewclicks.report.Block.Paragraph;
import org.fewclicks.report.Block.TableBlock;

/** Assembles the report of one experiment from blocks. */
public final class ReportBuilder {

    private ReportBuilder() {}

    static List<Block> build(Results results, Optional<Path> figure) {
        ReportSpec spec = results.reportSpec();
        List<Block> blocks = buildHeader(spec);
        blocks.addAll(buildMeasuredSection(results));
        figure.ifPresent(file -> blocks.add(new Image(file, spec.title())));
        if (!results.sampleSelectionRule().isEmpty()) {
            blocks.add(new Paragraph("Examples in the picture: " + results.sampleSelectionRule()));
        }
        for (ReferenceResults paper : spec.publishedResults()) {
            blocks.add(new Heading(2, "Published, on " + paper.dataset()));
            blocks.add(Tables.tabulatePublished(paper, spec.columns()));
            if (!paper.note().isEmpty()) {
                blocks.add(new Paragraph(paper.note()));
            }
        }
        blocks.addAll(ClaimsSection.build(results));
        blocks.add(buildProvenanceSection(results.provenance()));
        return blocks;
    }

    /** The report of a dry run: the cells, the settings and the {@code files} that a run would write. */
    public static List<Block> build(ResolvedExperiment experiment, List<Path> files) {
        List<Block> blocks = buildHeader(experiment.getReportSpec());
        List<String> keys = Cell.listKeys(experiment.getCells());
        blocks.add(new Heading(
                2,
                formatCount(experiment.getCells().size(), "cell") + " × "
                        + formatCount(experiment.getSeedCount(), "seed") + " on "
                        + experiment.getDatasetIdentity().title()));
        if (!keys.isEmpty()) {
            blocks.add(new TableBlock(
                    keys,
                    experiment.getCells().stream()
                            .map(cell -> keys.stream().map(cell::getValue).toList())
                            .toList(),
                    keys.size()));
        }
        blocks.add(new Paragraph("Metrics: " + String.join(", ", experiment.getMetrics())));
        blocks.add(new TableBlock(
                List.of("setting", "value"),
                experiment.getSharedSettings().entrySet().stream()
                        .map(setting -> List.of(setting.getKey(), setting.getValue()))
                        .toList(),
                2));
        blocks.add(new Heading(2, "Would write"));
        blocks.add(new CodeBlock(files.stream().map(Path::toString).collect(joining("\n"))));
        return blocks;
    }

    private static List<Block> buildHeader(ReportSpec spec) {
        List<Block> blocks = new ArrayList<>(List.of(new Heading(1, spec.title()), new Paragraph(spec.source())));
        if (!spec.about().isEmpty()) {
            blocks.add(new Paragraph(spec.about()));
        }
        return blocks;
    }

    private static List<Block> buildMeasuredSection(Results results) {
        RunProvenance provenance = results.provenance();
        Results mean = results.selectMean();
        List<String> splits = results.listSplits();
        List<Block> blocks = new ArrayList<>(
                List.of(new Heading(2, "Measured, on " + provenance.dataset().title()), Tables.tabulateMeasured(mean)));
        blocks.add(new Paragraph(provenance.describeIntervals()
                + (splits.isEmpty() ? "" : " Each seed's value is the mean over the " + splits.size() + " splits.")
                + (results.priorBaselines().isEmpty() ? "" : " The blind baseline never looks at the video.")
                + provenance.describePretrainedModels()
                + (provenance.dataset().synthetic()
                        ? " Synthetic data: the videos are rendered, and any person boxes are simulated."
                        : "")));
        mean.rows().stream()
                .filter(row -> row.values().isEmpty())
                .collect(groupingBy(
                        Results.Row::skipReason,
                        LinkedHashMap::new,
                        mapping(row -> row.cell().toString(), joining("; "))))
                .forEach((reason, cells) ->
                        blocks.add(new Paragraph("Skipped" + (cells.isEmpty() ? "" : " " + cells) + ": " + reason)));
        for (String split : splits) {
            blocks.add(new Details("Split " + split, List.of(Tables.tabulateMeasured(results.selectSplit(split)))));
        }
        return blocks;
    }

    private static Block buildProvenanceSection(RunProvenance provenance) {
        return new Details(
                "What made this",
                List.of(
                        new CodeBlock(provenance.command()),
                        new Paragraph("fewclicks " + provenance.version() + ", study " + provenance.study() + ", code "
                                + provenance.codeHash() + ". "
                                + provenance.dataset().title() + ": " + provenance.trainVideoCount() + " training and "
                                + provenance.testVideoCount()
                                + " test videos, fingerprint " + provenance.fingerprint() + "."),
                        new Paragraph("Settings: " + new Cell(provenance.settings()))));
    }

    private static String formatCount(int count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
