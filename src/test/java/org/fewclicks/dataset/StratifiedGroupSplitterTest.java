package org.fewclicks.dataset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StratifiedGroupSplitterTest {
    private record Clip(String source, String label) {}

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
    void takesAThirdOfEachClassInWhateverOrderTheyCome(int seed) {
        Random random = new Random(seed);
        List<String> labels = List.of("a", "b", "c");
        List<Clip> clips = new ArrayList<>();
        for (String label : labels) {
            for (int source = random.nextInt(8, 40); source > 0; source--) {
                clips.addAll(Collections.nCopies(random.nextInt(1, 4), new Clip(label + source, label)));
            }
        }

        Set<String> validationSources = selectValidationSources(clips);

        for (String label : labels) {
            List<Clip> classClips =
                    clips.stream().filter(clip -> clip.label().equals(label)).toList();
            double validationCount = classClips.stream()
                    .filter(clip -> validationSources.contains(clip.source()))
                    .count();
            assertThat(validationCount).isCloseTo(classClips.size() / 3.0, within(1.5));
        }
        Collections.shuffle(clips, random);
        assertThat(selectValidationSources(clips)).isEqualTo(validationSources);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a", "b", "c", "d", "e", "f", "g", "h", "i"})
    void skipsALargeSourceWhereSmallOnesReachTheFraction(String large) {
        List<Clip> clips = new ArrayList<>(Collections.nCopies(6, new Clip(large + "-large", "run")));
        "abcdefghi".chars().forEach(name -> clips.add(new Clip(Character.toString(name), "run")));

        assertThat(selectValidationSources(clips)).hasSize(5).doesNotContain(large + "-large");
    }

    @Test
    void leavesEveryClassSomethingToTrainOn() {
        List<Clip> clips = List.of(new Clip("x", "rare"), new Clip("x", "a"), new Clip("y", "a"));

        assertThat(selectValidationSources(clips)).containsExactly("y");
    }

    private static Set<String> selectValidationSources(List<Clip> clips) {
        return StratifiedGroupSplitter.selectValidationSources(
                clips, Clip::source, clip -> List.of(clip.label()), StratifiedGroupSplitter.VALIDATION_FRACTION);
    }
}
