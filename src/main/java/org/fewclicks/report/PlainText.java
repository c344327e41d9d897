package org.fewclicks.report;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.text.WordUtils;

/** Renders blocks for the terminal, without images and details. */
public final class PlainText {
    private static final int WIDTH = 100;

    private PlainText() {}

    public static String render(List<Block> blocks) {
        List<String> parts = new ArrayList<>();
        for (Block block : blocks) {
            switch (block) {
                case Block.Heading heading ->
                    parts.add(heading.text()
                            + (heading.level() == 1
                                    ? "\n" + "=".repeat(heading.text().length())
                                    : ":"));
                case Block.Paragraph(String text) -> parts.add(WordUtils.wrap(text, WIDTH, "\n", false));
                case Block.CodeBlock(String text) -> parts.add(text);
                case Block.TableBlock table ->
                    parts.add(alignColumns(table).stream()
                            .map(row -> String.join("  ", row).stripTrailing())
                            .collect(joining("\n")));
                case Block.Image _, Block.Details _ -> {}
            }
        }
        return String.join("\n\n", parts) + "\n";
    }

    /** The header, a rule and the rows, with each column padded to one width. */
    static List<List<String>> alignColumns(Block.TableBlock table) {
        List<List<String>> rows = new ArrayList<>(
                Stream.concat(Stream.of(table.header()), table.rows().stream()).toList());
        List<Integer> widths = IntStream.range(0, table.header().size())
                .mapToObj(column ->
                        rows.stream().mapToInt(row -> row.get(column).length()).reduce(3, Math::max))
                .toList();
        rows.add(1, widths.stream().map("-"::repeat).toList());
        return rows.stream()
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(column -> {
                            String padding = " "
                                    .repeat(widths.get(column) - row.get(column).length());
                            return column < table.labelColumnCount()
                                    ? row.get(column) + padding
                                    : padding + row.get(column);
                        })
                        .toList())
                .toList();
    }
}
