package org.fewclicks.labeling.propagation;

import java.util.List;
import org.fewclicks.flow.FlowCache;
import org.fewclicks.flow.FlowFrame;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;

/**
 * Estimates the propagation error per frame. It is high where the actor deforms or the flow has a large photometric
 * error, and inversely proportional to the actor's size.
 */
public final class DriftRate {
    private static final int SAMPLES_PER_SIDE = 12;

    // The terms of the drift, in grid cells per frame.
    private static final double BASE_DRIFT = 0.05;
    private static final double DEFORMATION_WEIGHT = 0.3;
    private static final double COLOR_CHANGE_WEIGHT = 0.4;

    /** The box assumed on frames without a tube, as fractions of the frame size. */
    private static final Box DEFAULT_ACTOR_BOX = new Box(0.2, 0.1, 0.8, 0.9);

    /** The actor width assumed on frames without a tube, as a fraction of the square root of the frame area. */
    private static final double DEFAULT_ACTOR_WIDTH = 0.35;

    private DriftRate() {}

    /**
     * Returns the drift rate from each frame to the next ({@code frameCount - 1} values), as a fraction of the actor's
     * shorter side. Where several tubes cover a frame, the maximum is used. {@code tubes} may be empty.
     */
    public static double[] estimate(FlowCache flow, List<Tube> tubes) {
        Size grid = flow.getGridSize();
        double[] driftRates = new double[flow.getVideo().frameCount() - 1];
        for (Tube tube : tubes) {
            for (int i = 0; i < tube.length() && tube.frame(i) < driftRates.length; i++) {
                Box box = flow.toGridCoordinates(tube.box(i));
                double minSide = Math.max(1, Math.min(box.width(), box.height()));
                driftRates[tube.frame(i)] =
                        Math.max(driftRates[tube.frame(i)], measureDrift(flow, tube.frame(i), box) / minSide);
            }
        }
        for (int frame = 0; frame < driftRates.length; frame++) {
            if (driftRates[frame] == 0) {
                driftRates[frame] = measureDrift(flow, frame, DEFAULT_ACTOR_BOX.scaled(grid.width(), grid.height()))
                        / (DEFAULT_ACTOR_WIDTH * Math.sqrt(grid.area()));
            }
        }
        return driftRates;
    }

    private static double measureDrift(FlowCache flow, int frame, Box box) {
        FlowFrame current = flow.getFrame(frame);
        FlowFrame next = flow.getFrame(frame + 1);
        float[] before = PointTrackGrid.createGridPoints(box, SAMPLES_PER_SIDE, 0);
        float[] after = current.advectForward(before);
        int centerIndex = SAMPLES_PER_SIDE * (SAMPLES_PER_SIDE + 1);
        double squaredDeformation = 0;
        double squaredColorChange = 0;
        for (int i = 0; i < before.length; i += 2) {
            double u = after[i] - before[i] - (after[centerIndex] - before[centerIndex]);
            double v = after[i + 1] - before[i + 1] - (after[centerIndex + 1] - before[centerIndex + 1]);
            double colorChange = FlowFrame.computeColorDistance(
                    current.getColor(before[i], before[i + 1]), next.getColor(after[i], after[i + 1]));
            squaredDeformation += u * u + v * v;
            squaredColorChange += colorChange * colorChange;
        }
        return BASE_DRIFT
                + (DEFORMATION_WEIGHT * Math.sqrt(squaredDeformation)
                                + COLOR_CHANGE_WEIGHT * Math.sqrt(squaredColorChange))
                        / SAMPLES_PER_SIDE;
    }
}
