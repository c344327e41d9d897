package org.fewclicks.nn.pretrained;

import java.util.Optional;
import org.fewclicks.base.BadInputException;
import org.jspecify.annotations.Nullable;

/**
 * The pretrained networks that training uses.
 *
 * @param objectDetector turns clicks into boxes; empty if the actors come from a file of person boxes
 */
public record PretrainedNetworks(Backbone backbone, Optional<ObjectDetector> objectDetector) {
    /** DETR's input has the area of a square with this side, about that of a 320 by 240 frame. */
    private static final int DETR_INPUT_SIDE = 288;

    /** Shared by the process, as {@link DinoBackbone} is. */
    private static @Nullable DetrDetector sharedDetr;

    /** Loads DINOv2, and DETR if {@code includeObjectDetector}. {@code store} may download them. */
    public static PretrainedNetworks load(ModelStore store, boolean includeObjectDetector) {
        return load(store, includeObjectDetector, Precision.INT8);
    }

    public static PretrainedNetworks load(ModelStore store, boolean includeObjectDetector, Precision precision) {
        fetchWeights(store, includeObjectDetector);
        return new PretrainedNetworks(
                DinoBackbone.load(store, precision),
                includeObjectDetector ? Optional.of(loadDetr(store)) : Optional.empty());
    }

    /** Verifies or downloads what {@link #load} reads. */
    public static void fetchWeights(ModelStore store, boolean includeObjectDetector) {
        try {
            store.fetchWeights(PretrainedModel.DINOV2_SMALL);
            if (includeObjectDetector) {
                store.fetchWeights(PretrainedModel.DETR_RESNET_50);
            }
        } catch (BadInputException exception) {
            throw new BadInputException(
                            exception.getMessage() + "; or pass --pretrained none to do without pretrained models")
                    .withCause(exception);
        }
    }

    private static synchronized DetrDetector loadDetr(ModelStore store) {
        if (sharedDetr == null) {
            sharedDetr = new DetrDetector(store, DETR_INPUT_SIDE);
        }
        return sharedDetr;
    }
}
