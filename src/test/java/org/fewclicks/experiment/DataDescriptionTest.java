package org.fewclicks.experiment;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.fewclicks.base.AtomicFiles;
import org.fewclicks.study.Studies;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What captions say about the data and the pretrained models of a run. */
class DataDescriptionTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource({"FMP4, J-HMDB", "H264, J-HMDB (re-encoded)"})
    void theTitleOfJhmdbSaysWhetherItsClipsAreReencodes(String codec, String expected) {
        AtomicFiles.writeString(directory.resolve("ReCompress_Videos/run/a.avi"), "RIFF strh vidsFMP4");
        AtomicFiles.writeString(directory.resolve("ReCompress_Videos/run/b.avi"), "RIFF strh vids" + codec);

        assertThat(resolve("table1", List.of()).getDatasetIdentity().title()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "table1, seeds=1, true, ''",
        "table2, seeds=1, false, ''",
        "table2, seeds=1, true, the person detector that wrote persons.csv",
        "one-click, seeds=1, true, the person detector that wrote persons.csv",
        "one-click-pretrained, seeds=1, true, detr-resnet-50 dinov2-small",
        "one-click-pretrained, pretrained=none, true, ''",
        "review-loop, seeds=1, false, detr-resnet-50 dinov2-small"
    })
    void aRunListsThePretrainedModelsOfItsCells(String name, String override, boolean hasPersons, String expected)
            throws IOException {
        Files.createDirectory(directory.resolve("puppet_mask"));
        if (hasPersons) {
            Files.createFile(directory.resolve("persons.csv"));
        }

        assertThat(String.join(" ", resolve(name, List.of(override)).listPretrainedModels()))
                .isEqualTo(expected);
    }

    private ResolvedExperiment resolve(String name, List<String> overrides) {
        return new ResolvedExperiment(
                ExperimentFixture.REGISTRY.find(name), overrides, Optional.of(directory), Studies.all());
    }
}
