package org.fewclicks.detection;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.kernel.BFloat16Vector;
import org.junit.jupiter.api.Test;

class UnlabeledInstanceFilterTest {
    private final SplittableRandom random = new SplittableRandom(1);

    @Test
    void presumedBackgroundThatLooksLikeTheActionIsRemovedAndConfirmedBackgroundIsKept() {
        List<ActionClassifier.TrainingExample> unlabeled = createExamples(60, true, Optional.empty(), true);
        List<ActionClassifier.TrainingExample> confirmed = createExamples(5, true, Optional.empty(), false);
        List<ActionClassifier.TrainingExample> background = createExamples(200, false, Optional.empty(), true);
        List<ActionClassifier.TrainingExample> labeled = createExamples(100, true, Optional.of("wave"), false);

        List<ActionClassifier.TrainingExample> kept = UnlabeledInstanceFilter.removeUnlabeledInstances(
                Stream.of(unlabeled, confirmed, background, labeled)
                        .flatMap(List::stream)
                        .toList(),
                1);

        assertThat(kept).containsAll(labeled).containsAll(confirmed);
        assertThat(unlabeled).filteredOn(kept::contains).hasSizeLessThan(20);
        assertThat(background).filteredOn(kept::contains).hasSizeGreaterThan(180);
    }

    @Test
    void completeLabelsLoseNothing() {
        List<ActionClassifier.TrainingExample> examples = Stream.concat(
                        createExamples(200, false, Optional.empty(), true).stream(),
                        createExamples(100, true, Optional.of("wave"), false).stream())
                .toList();

        assertThat(UnlabeledInstanceFilter.removeUnlabeledInstances(examples, 1))
                .isEqualTo(examples);
    }

    private List<ActionClassifier.TrainingExample> createExamples(
            int count, boolean showsAction, Optional<String> label, boolean isPresumed) {
        return IntStream.range(0, count)
                .mapToObj(index -> {
                    float[] vector = new float[8];
                    for (int i = 0; i < vector.length; i++) {
                        vector[i] = (float) random.nextGaussian(i == 0 && showsAction ? 1 : 0, 0.1);
                    }
                    return new ActionClassifier.TrainingExample(
                            BFloat16Vector.of(vector), 1, label, isPresumed, false, CacheKey.of(index));
                })
                .toList();
    }
}
