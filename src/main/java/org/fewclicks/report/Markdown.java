package org.fewclicks.report;

import static java.util.stream.Collectors.joining;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;

/** Renders blocks as a Markdown file in {@code results/<data>/}. */
final class Markdown {
    private Markdown() {}

    static String render(List<Block> blocks) {
        return blocks.stream().map(Markdown::render).collect(joining("\n\n")) + "\n";
    }

    private static String render(Block block) {
        return switch (block) {
            case Block.Heading heading -> "#".repeat(heading.level()) + " " + escape(heading.text());
            case Block.Paragraph(String text) -> escape(text).replaceFirst("^(\\d+(?=[.)] )|(?=[-+] ))", "$1\\\\");
            case Block.CodeBlock(String text) -> text.indent(4).stripTrailing();
            case Block.TableBlock table -> renderTable(table);
            case Block.Image image -> "![" + escape(image.description()) + "](../../" + toUrlPath(image.file()) + ")";
            case Block.Details details ->
                ("## " + details.summary() + "\n\n" + render(details.blocks())).stripTrailing();
        };
    }

    private static String toUrlPath(Path file) {
        return StreamSupport.stream(file.spliterator(), false)
                .map(part -> URLEncoder.encode(part.toString(), StandardCharsets.UTF_8)
                        .replace("+", "%20"))
                .collect(joining("/"));
    }

    private static String renderTable(Block.TableBlock table) {
        List<List<String>> rows = new ArrayList<>(PlainText.alignColumns(new Block.TableBlock(
                escape(table.header()),
                table.rows().stream().map(Markdown::escape).toList(),
                table.labelColumnCount())));
        List<String> separatorRow = rows.get(1);
        rows.set(
                1,
                IntStream.range(0, separatorRow.size())
                        .mapToObj(column -> column < table.labelColumnCount()
                                ? separatorRow.get(column)
                                : separatorRow.get(column).substring(1) + ":")
                        .toList());
        return rows.stream().map(row -> "| " + String.join(" | ", row) + " |").collect(joining("\n"));
    }

    private static List<String> escape(List<String> texts) {
        return texts.stream().map(Markdown::escape).toList();
    }

    private static String escape(String text) {
        return text.replaceAll("[\\\\`*_\\[\\]<>|#~$]|&(?=\\S)", "\\\\$0");
    }
}
