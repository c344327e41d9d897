package org.fewclicks.dataset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.fewclicks.annotation.Instance;
import org.fewclicks.base.BadInputException;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.Dataset.Sample;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatasetsTest {
    @Test
    void namesTheCauseOfADirectoryThatIsNoDataSet(@TempDir Path directory) throws IOException {
        assertRejected(directory.resolve("missing"), "no such directory");
        assertRejected(Files.createFile(directory.resolve("data.zip")), "is a file, not a directory");
        assertRejected(directory, "unknown layout", "J-HMDB: ReCompress_Videos/");
    }

    @Test
    void refusesASplitThatDoesNotExist() {
        assertThatThrownBy(() ->
                        Datasets.identify(Optional.empty(), new DataSettings(2, EvaluationSplit.TEST, DemoSize.FULL)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("has no split 2");
    }

    @Test
    @Tag("slow")
    void withoutADirectoryOpensTheDemoSetAndSaysThatItIsSynthetic(@TempDir Path cache) {
        DataSettings small = new DataSettings(1, EvaluationSplit.TEST, DemoSize.SMALL);

        Dataset demo = Datasets.open(Optional.empty(), small, new Cache(cache));

        assertThat(Datasets.identify(Optional.empty()).id()).isEqualTo("demo");
        assertThat(demo.id()).isEqualTo("demo-small");
        assertThat(demo.title()).contains("synthetic");
        assertThat(demo.synthetic()).isTrue();
        assertThat(demo.hasSimulatedPersons()).isTrue();
        assertThat(demo.listTestTruth().stream().map(Instance::label).distinct())
                .isEqualTo(demo.classes());
        assertThat(demo.train()).anyMatch(sample -> sample.boxes().size() == 2);
        for (Sample sample : demo.train()) {
            assertThat(sample.video().frameCount()).isGreaterThanOrEqualTo(120);
            assertThat(sample.boxes())
                    .isNotEmpty()
                    .allMatch(instance ->
                            instance.tube().length() < sample.video().frameCount());
            assertThat(demo.persons().orElseThrow().apply(sample.video())).isNotEmpty();
        }
        Sample first = demo.test().get(0);
        assertThat(demo.masks().orElseThrow().apply(first.video())).hasSameSizeAs(first.boxes());
    }

    private static void assertRejected(Path directory, String... causes) {
        assertThatThrownBy(() -> Datasets.open(Optional.of(directory), DataSettings.DEFAULT, new Cache(directory)))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith(directory + ": ")
                .hasMessageContainingAll(causes);
    }
}
