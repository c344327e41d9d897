package org.fewclicks.detection;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Size;

/** The difference between a track's boxes and those that the user draws for one class. */
record BoxCorrection(
        @JsonProperty("x") Axis x, @JsonProperty("y") Axis y) {
    static final BoxCorrection IDENTITY = new BoxCorrection(new Axis(0, 0, 0), new Axis(0, 0, 0));

    /** The side, as a fraction of the frame's shorter side, at which {@link Axis#logRatio} holds. */
    private static final double REFERENCE_SIDE_FRACTION = 0.25;

    /**
     * @param shift of the center, as a fraction of the box's side
     * @param logRatio the logarithm of the drawn side over the track's
     * @param slope of {@code logRatio} over the logarithm of the track's side; negative if small boxes are drawn looser
     */
    record Axis(
            @JsonProperty("shift") double shift,
            @JsonProperty("logRatio") double logRatio,
            @JsonProperty("slope") double slope) {
        double correctSide(double side, Size frameSize) {
            return side * Math.exp(logRatio + slope * computeLogSide(side, frameSize));
        }
    }

    /** The logarithm of {@code side}, in pixels and at least 1, relative to the reference side. */
    static double computeLogSide(double side, Size frameSize) {
        return Math.log(
                Math.max(1, side) / (REFERENCE_SIDE_FRACTION * Math.min(frameSize.width(), frameSize.height())));
    }

    Box correctBox(Box box, Size frameSize) {
        if (equals(IDENTITY)) {
            return box;
        }
        double centerX = box.center().x() + x.shift * box.width();
        double centerY = box.center().y() + y.shift * box.height();
        double halfWidth = x.correctSide(box.width(), frameSize) / 2;
        double halfHeight = y.correctSide(box.height(), frameSize) / 2;
        return new Box(centerX - halfWidth, centerY - halfHeight, centerX + halfWidth, centerY + halfHeight)
                .clampToFrame(frameSize);
    }
}
