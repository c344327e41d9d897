package org.fewclicks.report;

import static java.util.stream.Collectors.joining;
import static org.apache.commons.text.StringEscapeUtils.escapeHtml4;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Renders blocks as an HTML fragment.
 *
 * @param images by the file of each {@link Block.Image}
 */
record Html(Map<Path, InlineImage> images) {
    /** Shifts headings by one level, since the page has its own {@code h1}. */
    String render(List<Block> blocks) {
        return blocks.stream().map(this::render).collect(joining("\n"));
    }

    private String render(Block block) {
        return switch (block) {
            case Block.Heading heading -> renderElement("h" + (heading.level() + 1), heading.text());
            case Block.Paragraph(String text) -> renderElement("p", text);
            case Block.CodeBlock(String text) -> renderElement("pre", text);
            case Block.TableBlock table ->
                "<div class=\"scroll\"><table>\n" + renderRow("th", table.header(), table)
                        + table.rows().stream()
                                .map(row -> renderRow("td", row, table))
                                .collect(joining()) + "</table></div>";
            case Block.Image image -> {
                InlineImage inline = Objects.requireNonNull(images.get(image.file()));
                yield "<img alt=\"" + escapeHtml4(image.description()) + "\" width=\"" + inline.displayWidth()
                        + "\" src=\"" + inline.dataUrl() + "\">";
            }
            case Block.Details details ->
                "<details>" + renderElement("summary", details.summary()) + render(details.blocks()) + "</details>";
        };
    }

    static String renderElement(String tag, String text) {
        return "<" + tag + ">" + escapeHtml4(text) + "</" + tag + ">";
    }

    static String renderBadge(String outcome) {
        return "<span class=\"verdict " + escapeHtml4(outcome.replace(' ', '-')) + "\">" + escapeHtml4(outcome)
                + "</span>";
    }

    private static String renderRow(String tag, List<String> cells, Block.TableBlock table) {
        return IntStream.range(0, cells.size())
                .mapToObj(column -> {
                    boolean verdict =
                            tag.equals("td") && table.header().get(column).equals(ClaimsSection.VERDICT);
                    return "<" + tag + (column < table.labelColumnCount() ? ">" : " class=\"number\">")
                            + (verdict ? renderBadge(cells.get(column)) : escapeHtml4(cells.get(column))) + "</" + tag
                            + ">";
                })
                .collect(joining("", "<tr>", "</tr>\n"));
    }
}
