package org.fewclicks.labeling.propagation;

import java.util.Arrays;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.fewclicks.flow.FlowFrame;
import org.fewclicks.geometry.Box;

/**
 * Estimates which points in a box are foreground. The points around the box are background, and a point's saliency is
 * its geodesic distance from them (Wei et al., ECCV 2012), with edge costs from color and motion differences.
 */
final class GeodesicSaliency {
    /** Motion is compared over this many frames before and after the origin frame. */
    static final int MOTION_RADIUS = 3;

    // The terms of the cost of an edge between neighboring points.
    private static final double BASE_EDGE_COST = 0.006;
    private static final double COLOR_WEIGHT = 0.6;
    private static final double MOTION_WEIGHT = 10;

    /** A point has weight 0.5 at this distance plus half the mean distance of the interior points. */
    private static final double BASE_DISTANCE_THRESHOLD = 0.2;

    private static final int SHARPNESS = 6;

    /**
     * A point tracked this far outside another keyframe's box, as a fraction of the box size, loses half its weight.
     */
    private static final double OUTSIDE_TOLERANCE = 0.05;

    private GeodesicSaliency() {}

    /**
     * Returns the foreground weight of each point, in [0, 1].
     *
     * @param keyframes boxes of the same actor on other frames that {@code pointTracks} covers
     */
    static float[] computeWeights(PointTrackGrid pointTracks, Map<Integer, Box> keyframes) {
        double[] distances = computeBorderDistances(pointTracks, MOTION_WEIGHT);
        int[] interiorPoints = IntStream.range(0, PointTrackGrid.POINT_COUNT)
                .filter(point -> PointTrackGrid.getBorderDistance(point) >= PointTrackGrid.MARGIN)
                .toArray();
        double meanDistance =
                Arrays.stream(interiorPoints).mapToDouble(i -> distances[i]).sum() / interiorPoints.length;
        float[] weights = new float[PointTrackGrid.POINT_COUNT];
        for (int point : interiorPoints) {
            double odds = Math.pow(distances[point] / (BASE_DISTANCE_THRESHOLD + meanDistance / 2), SHARPNESS);
            weights[point] = (float) (odds / (1 + odds));
        }
        keyframes.forEach((frame, box) -> {
            float[] positions = pointTracks.getPositions(frame);
            for (int point : interiorPoints) {
                double relativeDistance = computeDistanceToBox(box, positions[2 * point], positions[2 * point + 1])
                        / (OUTSIDE_TOLERANCE * pointTracks.getBoxSize());
                weights[point] /= (float) (1 + relativeDistance * relativeDistance);
            }
        });
        return weights;
    }

    /**
     * Returns each point's distance from the outermost ring. Ring points outside the frame have no image data, so they
     * are sources only if the whole ring is outside.
     */
    static double[] computeBorderDistances(PointTrackGrid pointTracks, double motionWeight) {
        IntPredicate isBorder = point -> PointTrackGrid.getBorderDistance(point) == 0;
        IntPredicate isVisibleBorder = isBorder.and(pointTracks::startsInFrame);
        return computeDistances(
                pointTracks,
                IntStream.range(0, PointTrackGrid.POINT_COUNT).anyMatch(isVisibleBorder) ? isVisibleBorder : isBorder,
                motionWeight);
    }

    /**
     * Returns each point's geodesic distance from the nearest source.
     *
     * @param motionWeight the weight of the relative motion of two neighbors in the cost of their edge
     */
    static double[] computeDistances(PointTrackGrid pointTracks, IntPredicate isSource, double motionWeight) {
        int[] colors = pointTracks.sampleColors(pointTracks.originFrame);
        int side = PointTrackGrid.SIDE;
        double[] xCosts = new double[PointTrackGrid.POINT_COUNT];
        double[] yCosts = new double[PointTrackGrid.POINT_COUNT];
        double[] distances = new double[PointTrackGrid.POINT_COUNT];
        for (int i = 0; i < PointTrackGrid.POINT_COUNT; i++) {
            xCosts[i] = i % side + 1 < side ? computeEdgeCost(pointTracks, colors, i, i + 1, motionWeight) : 0;
            yCosts[i] = i + side < PointTrackGrid.POINT_COUNT
                    ? computeEdgeCost(pointTracks, colors, i, i + side, motionWeight)
                    : 0;
            distances[i] = isSource.test(i) ? 0 : Float.MAX_VALUE;
        }
        GeodesicDistanceTransform.apply(distances, side, xCosts, yCosts);
        return distances;
    }

    private static double computeEdgeCost(
            PointTrackGrid pointTracks, int[] colors, int point, int neighbor, double motionWeight) {
        float[] initialPositions = pointTracks.getPositions(pointTracks.originFrame);
        double squaredRelativeMotion = 0;
        for (int frame : new int[] {pointTracks.originFrame - MOTION_RADIUS, pointTracks.originFrame + MOTION_RADIUS}) {
            float[] positions =
                    pointTracks.getPositions(Math.clamp(frame, pointTracks.firstFrame, pointTracks.lastFrame));
            for (int axis = 0; axis < 2; axis++) {
                double offset = positions[2 * point + axis] - positions[2 * neighbor + axis];
                double change = offset - (initialPositions[2 * point + axis] - initialPositions[2 * neighbor + axis]);
                squaredRelativeMotion += change * change / 3;
            }
        }
        return BASE_EDGE_COST
                + COLOR_WEIGHT * FlowFrame.computeColorDistance(colors[point], colors[neighbor])
                + motionWeight * Math.sqrt(squaredRelativeMotion) / pointTracks.getBoxSize();
    }

    private static double computeDistanceToBox(Box box, float x, float y) {
        return Math.max(0, Math.max(Math.max(box.x1() - x, x - box.x2()), Math.max(box.y1() - y, y - box.y2())));
    }
}
