package org.fewclicks.nn;

import org.fewclicks.base.BadInputException;
import org.fewclicks.base.ExternalName;
import org.fewclicks.base.Preconditions;
import org.fewclicks.flow.OpticalFlow;
import org.fewclicks.geometry.Size;

/** The network's input size in pixels. Frames are resized to it regardless of their aspect ratio. */
public record InputSize(
        @ExternalName("input-width") int inputWidth,
        @ExternalName("input-height") int inputHeight) {
    /** The side of the square of input pixels that one of a backbone's tokens covers. */
    static final int PATCH_SIDE = 4;

    private static final int MAX_SIDE = 1024;

    public InputSize {
        validateSide("input-width", inputWidth);
        validateSide("input-height", inputHeight);
    }

    public Size toSize() {
        return new Size(inputWidth, inputHeight);
    }

    /** Returns the number of patches along x and y in an input of {@code size}. */
    public static Size toPatchGrid(Size size) {
        return new Size(size.width() / PATCH_SIDE, size.height() / PATCH_SIDE);
    }

    private static void validateSide(String key, int side) {
        Preconditions.checkRange(key, side, OpticalFlow.MIN_FRAME_SIDE, MAX_SIDE);
        if (side % PATCH_SIDE != 0) {
            throw new BadInputException(key + " must be a multiple of " + PATCH_SIDE + ", got " + side);
        }
    }
}
