package org.fewclicks.base;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ShellWordsTest {
    @Test
    void quotesGroupWordsAndNothingIsExpanded() {
        assertThat(ShellWords.split(" python3  'a b'.py \"it's\" c\\ d '' $HOME;*"))
                .containsExactly("python3", "a b.py", "it's", "c d", "", "$HOME;*");
    }

    @Test
    void splittingUndoesQuoting() {
        SplittableRandom random = new SplittableRandom(1);
        String alphabet = "a '\"\\$\n{=é";
        for (int trial = 0; trial < 500; trial++) {
            List<String> words = IntStream.range(0, random.nextInt(4))
                    .mapToObj(_ -> random.ints(random.nextInt(6), 0, alphabet.length())
                            .mapToObj(index -> alphabet.substring(index, index + 1))
                            .collect(joining()))
                    .toList();

            assertThat(ShellWords.split(words.stream().map(ShellWords::quote).collect(joining(" "))))
                    .isEqualTo(words);
        }
    }
}
