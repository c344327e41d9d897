package org.fewclicks.labeling.propagation;

import org.fewclicks.flow.FlowCache;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Point;

/**
 * Estimates an actor's box from a click near its center. Foreground points are those geodesically closer to the click
 * than to the border of a search window (Bai and Sapiro, ICCV 2007). The box size is proportional to their standard
 * deviation about the click. A second pass refines the result in a window fitted to the first.
 */
final class PointToBoxEstimator {
    /** The side of the first search window, as a fraction of the frame's shorter side. */
    private static final double INITIAL_WINDOW_FRACTION = 0.8;

    /** The size of the second search window, as a multiple of the first estimate. */
    private static final double REFINEMENT_WINDOW_SCALE = 1.3;

    /** The foreground seed region spans this fraction of the window's width, and twice this fraction of its height. */
    private static final double SEED_FRACTION = 0.1;

    /** Much higher than in {@link GeodesicSaliency}: without a known box, motion discriminates better than color. */
    private static final double MOTION_WEIGHT = 300;

    /** The ratio of seed distance to border distance at which a point has foreground weight 0.5. */
    private static final double DISTANCE_RATIO_THRESHOLD = 1.5;

    private static final double SHARPNESS = 2.7;

    private static final double WIDTH_IN_STD_DEVS = 3.5;
    private static final double HEIGHT_IN_STD_DEVS = 3.8;

    private PointToBoxEstimator() {}

    /** Returns a box in pixels, centered on {@code click}. It may extend beyond the frame. */
    static Box estimateBox(FlowCache flow, FramePoint click) {
        Point gridClick =
                flow.toGridCoordinates(createCenteredBox(click.point(), 0, 0)).center();
        int first = Math.max(0, click.frame() - GeodesicSaliency.MOTION_RADIUS);
        int last = Math.min(flow.getVideo().frameCount() - 1, click.frame() + GeodesicSaliency.MOTION_RADIUS);
        double side = INITIAL_WINDOW_FRACTION
                * Math.min(flow.getGridSize().width(), flow.getGridSize().height());
        Box initialBox = fitBox(
                new PointTrackGrid(flow, createCenteredBox(gridClick, side, side), click.frame(), first, last),
                gridClick);
        Box window = createCenteredBox(
                gridClick, REFINEMENT_WINDOW_SCALE * initialBox.width(), REFINEMENT_WINDOW_SCALE * initialBox.height());
        return flow.toPixelCoordinates(fitBox(new PointTrackGrid(flow, window, click.frame(), first, last), gridClick));
    }

    static Box createCenteredBox(Point center, double width, double height) {
        return new Box(
                center.x() - width / 2, center.y() - height / 2, center.x() + width / 2, center.y() + height / 2);
    }

    private static Box fitBox(PointTrackGrid pointTracks, Point click) {
        float[] positions = pointTracks.getPositions(pointTracks.originFrame);
        Box seedRegion = createCenteredBox(
                click, SEED_FRACTION * pointTracks.box.width(), 2 * SEED_FRACTION * pointTracks.box.height());
        double[] seedDistances = GeodesicSaliency.computeDistances(
                pointTracks,
                i -> seedRegion.contains(new Point(positions[2 * i], positions[2 * i + 1])),
                MOTION_WEIGHT);
        double[] borderDistances = GeodesicSaliency.computeBorderDistances(pointTracks, MOTION_WEIGHT);
        double weightSum = Double.MIN_NORMAL;
        double xSquareSum = 0;
        double ySquareSum = 0;
        for (int i = 0; i < PointTrackGrid.POINT_COUNT; i++) {
            double weight = pointTracks.startsInFrame(i)
                    ? 1 / (1 + Math.pow(seedDistances[i] / (DISTANCE_RATIO_THRESHOLD * borderDistances[i]), SHARPNESS))
                    : 0;
            weightSum += weight;
            xSquareSum += weight * Math.pow(positions[2 * i] - click.x(), 2);
            ySquareSum += weight * Math.pow(positions[2 * i + 1] - click.y(), 2);
        }
        return createCenteredBox(
                click,
                Math.max(1, WIDTH_IN_STD_DEVS * Math.sqrt(xSquareSum / weightSum)),
                Math.max(1, HEIGHT_IN_STD_DEVS * Math.sqrt(ySquareSum / weightSum)));
    }
}
