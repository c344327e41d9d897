package org.fewclicks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each relative link of the manual names a file that exists, and a heading that the file has. */
class DocumentLinksTest {
    private static final Pattern LINK_TARGET = Pattern.compile("]\\(([^)\\s]+)\\)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.+)$");

    @ParameterizedTest
    @MethodSource("listDocuments")
    void everyRelativeLinkResolves(Path document) throws IOException {
        assertThat(listBrokenLinks(document)).isEmpty();
    }

    @Test
    void missingFilesAndHeadingsAreReported(@TempDir Path directory) throws IOException {
        Files.writeString(directory.resolve("a+b.md"), "## The `fill` command: IoU 0.5\n");
        Path document = Files.writeString(directory.resolve("index.md"), """
                # Index
                [1](a%2Bb.md#the-fill-command-iou-05) [2](#index) [3](https://example.org/absent)
                [4](absent.md) [5](a%2Bb.md#index) [6](#absent)
                """);

        assertThat(listBrokenLinks(document)).containsExactly("absent.md", "a%2Bb.md#index", "#absent");
    }

    static List<Path> listDocuments() throws IOException {
        try (Stream<Path> topLevelFiles = Files.list(Path.of("."));
                Stream<Path> manualFiles = Files.list(Path.of("docs"))) {
            return Stream.concat(topLevelFiles, manualFiles)
                    .filter(file -> file.toString().endsWith(".md"))
                    .toList();
        }
    }

    private static List<String> listBrokenLinks(Path document) throws IOException {
        List<String> brokenLinks = new ArrayList<>();
        for (var match :
                LINK_TARGET.matcher(Files.readString(document)).results().toList()) {
            URI link = URI.create(match.group(1));
            if (!link.isAbsolute() && !isResolvable(document, link)) {
                brokenLinks.add(link.toString());
            }
        }
        return brokenLinks;
    }

    private static boolean isResolvable(Path document, URI link) throws IOException {
        Path target = link.getPath().isEmpty() ? document : document.resolveSibling(link.getPath());
        return Files.exists(target)
                && (link.getFragment() == null || listAnchors(target).contains(link.getFragment()));
    }

    /** The anchors that GitHub gives to the headings of {@code document}. */
    private static List<String> listAnchors(Path document) throws IOException {
        return HEADING.matcher(Files.readString(document))
                .results()
                .map(match -> match.group(1)
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\p{L}\\d _-]", "")
                        .replace(' ', '-'))
                .toList();
    }
}
