package org.fewclicks.annotation.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.fewclicks.annotation.AnnotationSet;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Random annotations lose nothing that both formats of a pair can hold. */
@Tag("slow")
class FormatPairsTest {
    private static final int SEED_COUNT = 12;
    private static final int FRAME_COUNT = 30;
    private static final List<String> VIDEOS = List.of("a", "day 1/né & =b");

    @TempDir
    Path directory;

    static Stream<Arguments> listPairs() {
        List<String> names = AnnotationFormats.getWriters().stream()
                .map(AnnotationFormat::getName)
                .toList();
        return names.stream().flatMap(first -> names.stream().map(second -> Arguments.of(first, second)));
    }

    @ParameterizedTest
    @MethodSource("listPairs")
    void convertingKeepsWhatBothFormatsHold(String firstName, String secondName) {
        AnnotationWriter first = (AnnotationWriter) AnnotationFormats.parse(firstName);
        AnnotationWriter second = (AnnotationWriter) AnnotationFormats.parse(secondName);
        Set<Capability> capabilities = EnumSet.copyOf(first.getCapabilities());
        capabilities.retainAll(second.getCapabilities());
        for (int seed = 0; seed < SEED_COUNT; seed++) {
            // AVA holds one frame per second.
            StubVideos videos = first.equals(AnnotationFormats.AVA) || second.equals(AnnotationFormats.AVA)
                    ? new StubVideos(VIDEOS, FRAME_COUNT, frame -> frame)
                    : new StubVideos(
                            VIDEOS,
                            FRAME_COUNT,
                            seed % 2 == 0 ? frame -> frame * 1.001 / 30 : frame -> (frame + frame / 3) / 50.0);
            AnnotationSet expected = new RandomAnnotations(seed, capabilities, VIDEOS, FRAME_COUNT).generate();

            AnnotationSet intermediate = writeAndRead(first, expected, videos, "first" + seed);
            AnnotationSet actual = writeAndRead(second, intermediate, videos, "second" + seed);

            assertThat(RandomAnnotations.listFacts(actual, capabilities))
                    .as("seed %d", seed)
                    .isNotEmpty()
                    .containsExactlyElementsOf(RandomAnnotations.listFacts(expected, capabilities));
        }
    }

    @Test
    void aFormatRefusesAnEssentialPartThatItCannotHold() {
        StubVideos videos = new StubVideos(VIDEOS, FRAME_COUNT, frame -> frame);
        Set<String> refusingFormats = new HashSet<>();
        for (int seed = 0; seed < SEED_COUNT; seed++) {
            AnnotationSet annotations =
                    new RandomAnnotations(seed, EnumSet.allOf(Capability.class), VIDEOS, FRAME_COUNT).generate();
            for (AnnotationWriter writer : AnnotationFormats.getWriters()) {
                if (Stream.of(Capability.values())
                        .anyMatch(capability -> capability.isEssential()
                                && !writer.getCapabilities().contains(capability)
                                && capability.countUses(annotations) > 0)) {
                    assertThatThrownBy(() -> writeAndRead(writer, annotations, videos, "refused"))
                            .hasMessageContaining("cannot hold");
                    refusingFormats.add(writer.getName());
                }
            }
        }
        assertThat(refusingFormats).contains("label-studio", "act", "yolo").doesNotContain("csv");
        assertThat(directory).isEmptyDirectory();
    }

    private AnnotationSet writeAndRead(
            AnnotationWriter format, AnnotationSet annotations, StubVideos videos, String baseName) {
        Path file = directory.resolve(baseName
                + format.getExtensions().stream()
                        .findFirst()
                        .map(extension -> "." + extension)
                        .orElse(""));
        AnnotationExporter.write(file, format, annotations, videos);
        Path written = Files.exists(file) ? file : directory.resolve(baseName);
        assertThat(AnnotationFormats.detect(written)).isSameAs(format);
        return LabelFiles.read(written, videos);
    }
}
