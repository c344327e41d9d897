package org.fewclicks.nn;

import ai.djl.ndarray.NDArray;
import ai.djl.nn.Activation;

/** The training loss. */
final class BceDiceLoss {
    private static final int[] CELL_AXIS = {2};

    private BceDiceLoss() {}

    /**
     * Σ wᵢ Lᵢ / Σ wᵢ over frames i, which with MGW weights is the MGW loss. A frame's loss L is cross-entropy plus Dice
     * loss, summed over its maps.
     *
     * @param logits frames × maps × cells, as is {@code targets}
     * @param weights frames × 1
     */
    static NDArray computeLoss(NDArray logits, NDArray targets, NDArray weights) {
        NDArray crossEntropy =
                Activation.softPlus(logits).sub(logits.mul(targets)).mean(CELL_AXIS);
        NDArray probabilities = Activation.sigmoid(logits);
        NDArray intersection = probabilities.mul(targets).sum(CELL_AXIS);
        // Not mul(2): DJL leaves a number's memory to the garbage collector, though the backward pass reads a factor.
        NDArray dice = intersection
                .add(intersection)
                .add(1)
                .div(probabilities.add(targets).sum(CELL_AXIS).add(1));
        return crossEntropy.add(1).sub(dice).mul(weights).sum().div(weights.sum());
    }
}
