package org.fewclicks.report;

import java.nio.file.Path;
import java.util.List;

/** A part of a document, as plain text. {@link PlainText}, {@link Markdown} and {@link Html} render it. */
public sealed interface Block {
    /** Levels count from 1. */
    record Heading(int level, String text) implements Block {}

    record Paragraph(String text) implements Block {}

    record CodeBlock(String text) implements Block {}

    /** A table whose first {@code labelColumnCount} columns hold text, and the rest numbers. */
    record TableBlock(List<String> header, List<List<String>> rows, int labelColumnCount) implements Block {}

    /** {@code file} is relative to the output directory. */
    record Image(Path file, String description) implements Block {}

    /** A section that is collapsed in HTML and omitted in the terminal. */
    record Details(String summary, List<Block> blocks) implements Block {}
}
