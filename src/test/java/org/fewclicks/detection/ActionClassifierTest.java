package org.fewclicks.detection;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.detection.ActionClassifier.TrainingExample;
import org.fewclicks.kernel.BFloat16Vector;
import org.junit.jupiter.api.Test;

class ActionClassifierTest {
    /** It resembles class a as much as it does the background. */
    private static final BFloat16Vector UNKNOWN_ACTIVITY = BFloat16Vector.of(new float[] {1, 0.3f, 0, 0.3f});

    @Test
    void otherActivityTeachesThatAnActorMayPerformNoClass() {
        ActionClassifier closedSet = trainClassifier(false);
        ActionClassifier openSet = trainClassifier(true);

        assertThat(closedSet.otherActivityOdds()).isZero();
        assertThat(openSet.otherActivityOdds()).isEqualTo(0.5);
        assertThat(openSet.predictProbabilities(UNKNOWN_ACTIVITY, true)[0])
                .isLessThan(closedSet.predictProbabilities(UNKNOWN_ACTIVITY, true)[0] / 2);
        assertThat(openSet.predictProbabilities(BFloat16Vector.of(new float[] {1, 1, 0, 0}), true)[0])
                .isGreaterThan(0.9f);
    }

    private static ActionClassifier trainClassifier(boolean isOtherActivity) {
        return ActionClassifier.train(
                List.of("a", "b"),
                List.of(
                        createExample(Optional.of("a"), false, 1, 1, 0, 0),
                        createExample(Optional.of("b"), false, 1, 0, 1, 0),
                        createExample(Optional.empty(), isOtherActivity, 1, 0, 0, 1)),
                4,
                1);
    }

    private static TrainingExample createExample(Optional<String> label, boolean isOtherActivity, float... values) {
        return new TrainingExample(BFloat16Vector.of(values), 1, label, false, isOtherActivity, CacheKey.of());
    }
}
