package org.fewclicks.proposals;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Tube;

class ProposalNmsTest {
    @Property(tries = 30)
    void lazySelectionEqualsTheGreedyReference(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<Tube> tubes = Stream.generate(() -> createTube(random)).limit(40).toList();
        List<Tube> remaining = new ArrayList<>(tubes);
        List<Tube> expected = new ArrayList<>();
        while (expected.size() < 15) {
            Tube best = Collections.max(
                    remaining,
                    Comparator.comparingDouble(tube -> tube.volume()
                            * (1
                                    - expected.stream()
                                            .mapToDouble(tube::iou)
                                            .max()
                                            .orElse(0))));
            remaining.remove(best);
            expected.add(best);
        }

        assertThat(ProposalNms.select(tubes, 1, 15)).isEqualTo(expected);
    }

    @Property(tries = 200)
    void theEarlyExitKeepsEveryIouThatReachesTheBound(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Tube a = createTube(random);
        Tube b = createTube(random);
        double iou = a.iou(b);

        assertThat(ProposalNms.computeIouAtLeast(a, b, iou)).isEqualTo(iou);
        assertThat(ProposalNms.computeIouAtLeast(a, b, iou + 0.1)).isIn(0.0, iou);
    }

    private static Tube createTube(SplittableRandom random) {
        int first = random.nextInt(10);
        double x = random.nextDouble(20);
        return Tube.still(
                first,
                first + random.nextInt(20),
                new Box(x, 0, x + random.nextDouble(10, 40), random.nextDouble(10, 40)));
    }
}
