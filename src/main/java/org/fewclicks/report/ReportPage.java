package org.fewclicks.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static org.apache.commons.text.StringEscapeUtils.escapeHtml4;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.fewclicks.base.AtomicFiles;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.FileKind;
import org.fewclicks.base.OutputGuard;

/** One self-contained page of all results in a directory: a summary, then every table and figure, section by section. */
public final class ReportPage {
    /** Leaves 1.5 MB of text in a page of 8 MB. */
    private static final long MAX_IMAGE_CHARACTER_COUNT = 6_500_000;

    private ReportPage() {}

    /** Writes {@code report.html} into {@code outputDirectory}, and returns its path. */
    public static Path write(Path outputDirectory) {
        try (InputStream style = Objects.requireNonNull(ReportPage.class.getResourceAsStream("report.css"))) {
            List<ReportEntry> entries = readEntries(outputDirectory);
            Map<String, List<ReportEntry>> sections = entries.stream()
                    .collect(groupingBy(entry -> entry.getPlacement().section(), LinkedHashMap::new, toList()));
            Html html = new Html(InlineImage.encodeAll(
                    outputDirectory,
                    entries.stream()
                            .flatMap(entry -> entry.findFigure().stream())
                            .toList(),
                    MAX_IMAGE_CHARACTER_COUNT));
            Path page = outputDirectory.resolve("report.html");
            new OutputGuard(List.of()).checkFile(page, FileKind.REPORT);
            AtomicFiles.writeString(
                    page,
                    "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                            + "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                            + "<title>fewclicks results</title>\n<style>\n"
                            + new String(style.readAllBytes(), StandardCharsets.UTF_8)
                            + "</style>\n<h1>fewclicks results</h1>\n"
                            + VerdictOverview.render(sections, html)
                            + sections.entrySet().stream()
                                    .map(section -> Html.renderElement("h1", section.getKey())
                                            + section.getValue().stream()
                                                    .map(entry -> renderEntry(entry, html))
                                                    .collect(joining()))
                                    .collect(joining())
                            + "</html>\n");
            return page;
        } catch (IOException failure) {
            throw new UncheckedIOException("cannot read the results in " + outputDirectory.toAbsolutePath(), failure);
        }
    }

    private static List<ReportEntry> readEntries(Path outputDirectory) throws IOException {
        Path resultsDirectory = outputDirectory.resolve("results");
        List<ReportEntry> entries;
        try (Stream<Path> files =
                Files.isDirectory(resultsDirectory) ? Files.walk(resultsDirectory, 2) : Stream.empty()) {
            entries = files.map(resultsDirectory::relativize)
                    .filter(file -> file.getNameCount() == 2
                            && file.getFileName().toString().matches("[^.].*\\.json"))
                    .map(file -> new ResultFiles(
                            outputDirectory,
                            file.getName(0).toString(),
                            file.getFileName().toString().replaceFirst("\\.json$", "")))
                    .flatMap(resultFiles ->
                            resultFiles
                                    .readStoredResults()
                                    .map(results -> new ReportEntry(resultFiles, results))
                                    .stream())
                    .sorted(ReportEntry.PAGE_ORDER)
                    .toList();
        }
        if (entries.isEmpty()) {
            throw new BadInputException(resultsDirectory, "there are no results here; make some with 'fewclicks run'");
        }
        return entries;
    }

    private static String renderEntry(ReportEntry entry, Html html) {
        return "<section id=\"" + entry.getAnchor() + "\">\n<p class=\"name\">"
                + escapeHtml4(entry.files().name() + " · " + entry.getDatasetTitle()) + "</p>\n"
                + html.render(ReportBuilder.build(entry.results(), entry.findFigure()))
                + "\n</section>\n";
    }
}
