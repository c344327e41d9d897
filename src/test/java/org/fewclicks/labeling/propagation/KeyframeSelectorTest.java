package org.fewclicks.labeling.propagation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableSet;
import java.util.SplittableRandom;
import java.util.TreeSet;
import org.fewclicks.labeling.propagation.KeyframeSelector.PropagationErrorProfile;
import org.fewclicks.labeling.propagation.KeyframeSelector.ScoredFrame;
import org.junit.jupiter.api.Test;

class KeyframeSelectorTest {
    @Test
    void constantDriftGivesEvenSpacingWithShorterEndIntervals() {
        assertThat(KeyframeSelector.selectFrames(List.of(createProfile(101, 0.01)), 3))
                .extracting(ScoredFrame::frame)
                .containsExactly(10, 50, 90);
    }

    @Test
    void theLongestUnlabeledIntervalIsBisected() {
        assertThat(KeyframeSelector.selectFrames(List.of(createProfile(101, 0.01, 0, 20, 100)), 1))
                .extracting(ScoredFrame::frame)
                .containsExactly(60);
    }

    @Test
    void higherDriftGetsMoreFramesAndEveryVideoGetsAtLeastOne() {
        List<ScoredFrame> selected =
                KeyframeSelector.selectFrames(List.of(createProfile(100, 1e-6), createProfile(100, 0.1)), 10);
        assertThat(selected).filteredOn(frame -> frame.videoIndex() == 0).hasSize(1);
        assertThat(selected).filteredOn(frame -> frame.videoIndex() == 1).hasSize(9);
    }

    @Test
    void selectsTheRequestedCountOfDistinctUnlabeledFrames() {
        SplittableRandom random = new SplittableRandom(1);
        for (int trial = 0; trial < 500; trial++) {
            List<PropagationErrorProfile> profiles = new ArrayList<>();
            int unlabeledCount = 0;
            for (int i = random.nextInt(1, 4); i > 0; i--) {
                int frameCount = random.nextInt(1, 20);
                NavigableSet<Integer> labeledFrames = new TreeSet<>();
                random.ints(random.nextInt(5), 0, frameCount).forEach(labeledFrames::add);
                profiles.add(new PropagationErrorProfile(
                        random.doubles(frameCount - 1, -9, 0).map(Math::exp).toArray(), labeledFrames));
                unlabeledCount += frameCount - labeledFrames.size();
            }
            int count = random.nextInt(40);
            List<ScoredFrame> selected = KeyframeSelector.selectFrames(profiles, count);
            assertThat(selected.stream().map(frame -> List.of(frame.videoIndex(), frame.frame())))
                    .hasSize(Math.min(count, unlabeledCount))
                    .doesNotHaveDuplicates();
            for (ScoredFrame frame : selected) {
                assertThat(frame.frame())
                        .isBetween(0, profiles.get(frame.videoIndex()).driftRates().length);
                assertThat(profiles.get(frame.videoIndex()).labeledFrames()).doesNotContain(frame.frame());
                assertThat(frame.utility()).isPositive().isFinite();
            }
        }
    }

    private static PropagationErrorProfile createProfile(int frameCount, double driftRate, Integer... labeledFrames) {
        double[] values = new double[frameCount - 1];
        Arrays.fill(values, driftRate);
        return new PropagationErrorProfile(values, new TreeSet<>(List.of(labeledFrames)));
    }
}
