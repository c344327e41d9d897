package org.fewclicks.dataset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.fewclicks.dataset.DatasetIndex.Entry;
import org.junit.jupiter.api.Test;

class SubsetSamplerTest {
    @Test
    void takesOneVideoOfEverySourceBeforeASecond() {
        DatasetIndex index = new DatasetIndex(
                createEntries("run:c1", "run:a1", "run:a2", "run:a3", "run:b1", "run:b2", "sit:d1"),
                createEntries("run:x1", "run:x2", "run:y1", "sit:z1"));

        DatasetIndex subset = SubsetSampler.sample(index, 6);

        assertThat(subset.train()).extracting(Entry::name).containsExactly("c1", "a1", "a2", "b1", "d1");
        assertThat(subset.test()).extracting(Entry::name).containsExactly("x1", "y1", "z1");
    }

    @Test
    void keepsAVideoThatAnyOfItsClassesSelectsAndVideosWithoutAClass() {
        List<Entry> entries = createEntries("run:a1", "run,sit:b1", "sit:c1", ":d1", ":e1");

        assertThat(SubsetSampler.sample(new DatasetIndex(entries, List.of()), 2).train())
                .extracting(Entry::name)
                .containsExactly("a1", "b1", "d1");
    }

    @Test
    void aSubsetHasANameOfItsOwnAndNeedsATestVideo() {
        DataSettings settings = new DataSettings(1, EvaluationSplit.VALIDATION, DemoSize.FULL, 6, 0);

        assertThat(Datasets.identify(Optional.empty(), settings).id()).isEqualTo("demo-subset6-validation");
        assertThatThrownBy(() -> new DataSettings(1, EvaluationSplit.TEST, DemoSize.FULL, 1, 0))
                .hasMessageContaining("videos-per-class must be at least 2");
    }

    /** Each description is {@code CLASSES:NAME}, and the first letter of the name is the source. */
    private static List<Entry> createEntries(String... descriptions) {
        return Arrays.stream(descriptions)
                .map(description -> description.split(":", 2))
                .map(parts -> new Entry(
                        parts[1],
                        Path.of(parts[1]),
                        parts[1].substring(0, 1),
                        parts[0].isEmpty() ? List.of() : List.of(parts[0].split(",")),
                        List.of(),
                        video -> DatasetIndex.VideoAnnotations.ofBoxes(video.path(), List.of())))
                .toList();
    }
}
