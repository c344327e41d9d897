package org.fewclicks.features;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import org.fewclicks.chunk.TokenSequence;
import org.fewclicks.features.TokenFeatures.Scope;
import org.fewclicks.features.TokenFeatures.Statistic;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;
import org.fewclicks.nn.pretrained.FakeBackbone;
import org.fewclicks.nn.pretrained.TokenGrid;
import org.junit.jupiter.api.Test;

/** On a grid of 2 by 3 patches, in which only channel {@code p} of patch {@code p} is set. */
class TokenFeaturesTest {
    private static final int CHANNEL_COUNT = TokenGrid.CHANNEL_COUNT;
    private static final Size FRAME_SIZE = new Size(80, 90);

    /** Three quarters of the left column's width and all of the right column's, over the whole height. */
    private static final Box BOX = new Box(10, 0, 80, 90);

    private static final TokenSequence FADING_TOKENS =
            new TokenSequence(List.of(0, 5, 10), List.of(createGrid(30), createGrid(20), createGrid(10)));

    @Test
    void eachBandIsTheAreaWeightedMeanOfItsPatches() {
        float[] expected = new float[3 * CHANNEL_COUNT];
        for (int band = 0; band < 3; band++) {
            expected[band * CHANNEL_COUNT + 2 * band] = (float) (0.6 / Math.sqrt(3));
            expected[band * CHANNEL_COUNT + 2 * band + 1] = (float) (0.8 / Math.sqrt(3));
        }

        assertThat(computeVector(Scope.ACTOR, Statistic.MEAN, 0, 10)).containsExactly(expected, within(1e-6f));
    }

    @Test
    void theSlopeHasTheSignOfTheChangeAndIsZeroOnOneSample() {
        assertThat(computeVector(Scope.SCENE, Statistic.MEAN, 0, 10)).startsWith(1, 0);
        assertThat(computeVector(Scope.SCENE, Statistic.SLOPE, 0, 10)).startsWith(-1, 0);
        assertThat(computeVector(Scope.ACTOR, Statistic.SLOPE, 4, 6)).containsOnly(0);
    }

    private static float[] computeVector(Scope scope, Statistic statistic, int firstFrame, int lastFrame) {
        return new TokenFeatures(new FakeBackbone(), scope, statistic)
                .computeVector(FADING_TOKENS, Tube.still(firstFrame, lastFrame, BOX), FRAME_SIZE);
    }

    private static TokenGrid createGrid(int value) {
        byte[] patchTokens = new byte[6 * CHANNEL_COUNT];
        for (int patch = 0; patch < 6; patch++) {
            patchTokens[patch * CHANNEL_COUNT + patch] = (byte) value;
        }
        return new TokenGrid(new Size(2, 3), patchTokens, Arrays.copyOf(patchTokens, CHANNEL_COUNT));
    }
}
