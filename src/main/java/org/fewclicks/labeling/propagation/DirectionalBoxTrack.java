package org.fewclicks.labeling.propagation;

import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.fewclicks.flow.FlowCache;
import org.fewclicks.flow.FlowFrame;
import org.fewclicks.geometry.Box;

/**
 * A keyframe box propagated in one temporal direction. Each edge moves by the weighted mean flow of the foreground
 * points near it. Its uncertainty accumulates where those points disagree, move relative to the actor's mean motion, or
 * change color. All coordinates are in grid cells.
 */
final class DirectionalBoxTrack {
    /** The number of frames after which the points are resampled in the current box, as they drift off the actor. */
    private static final int RESAMPLE_INTERVAL = 32;

    /** Decay length of a point's weight with distance from the edge, as a fraction of the box size. */
    private static final double WEIGHT_DECAY_LENGTH = 0.012;

    /** A point's weight peaks this far inside the edge, as a fraction of the box size. */
    private static final double EDGE_INSET = 0.02;

    /** A keyframe edge within this fraction of the frame size from the border truncates the actor, and is fixed. */
    private static final double BORDER_MARGIN = 0.005;

    /** The minimum width and height of a box, as a fraction of the keyframe box's. */
    private static final double MIN_SCALE = 0.3;

    // The terms of the uncertainty that an edge accumulates per frame.
    private static final double UNCERTAINTY_PER_FRAME = 0.001;
    private static final double STD_DEV_WEIGHT = 1.5;
    private static final double DEFORMATION_WEIGHT = 0.5;
    private static final double COLOR_CHANGE_WEIGHT = 0.05;

    /** An edge's displacement between consecutive frames, in grid cells, and the uncertainty that it adds. */
    private record EdgeDisplacement(double shift, double uncertainty) {}

    private final int startFrame;
    private final Box frameBounds;
    private final List<Box> boxes = new ArrayList<>();
    private final List<double[]> uncertainties = new ArrayList<>();

    /** Propagates the keyframe at {@code startFrame} to {@code endFrame}, which may be earlier or later. */
    DirectionalBoxTrack(FlowCache flow, NavigableMap<Integer, Box> keyframes, int startFrame, int endFrame) {
        this.startFrame = startFrame;
        frameBounds = flow.getGridSize().toBox();
        boxes.add(Objects.requireNonNull(keyframes.get(startFrame)));
        uncertainties.add(new double[BoxEdge.ALL.size()]);
        int direction = Integer.signum(endFrame - startFrame);
        for (int segmentStart = startFrame; segmentStart != endFrame; ) {
            int segmentEnd = segmentStart + direction * Math.min(RESAMPLE_INTERVAL, Math.abs(endFrame - segmentStart));
            NavigableMap<Integer, Box> adjacentKeyframes = findAdjacentKeyframes(keyframes, segmentStart);
            IntSummaryStatistics requiredFrames = IntStream.concat(
                            IntStream.of(
                                    segmentEnd,
                                    segmentStart - GeodesicSaliency.MOTION_RADIUS,
                                    segmentStart + GeodesicSaliency.MOTION_RADIUS),
                            adjacentKeyframes.keySet().stream().mapToInt(Integer::intValue))
                    .summaryStatistics();
            PointTrackGrid pointTracks = new PointTrackGrid(
                    flow,
                    getBox(segmentStart),
                    segmentStart,
                    Math.max(0, requiredFrames.getMin()),
                    Math.min(flow.getVideo().frameCount() - 1, requiredFrames.getMax()));
            propagateSegment(
                    pointTracks,
                    GeodesicSaliency.computeWeights(pointTracks, adjacentKeyframes),
                    segmentEnd,
                    direction);
            segmentStart = segmentEnd;
        }
    }

    Box getBox(int frame) {
        return boxes.get(Math.abs(frame - startFrame));
    }

    /** Returns the accumulated uncertainty of {@code edge}: 0 at the keyframe, and strictly increasing from there. */
    double getUncertainty(int frame, BoxEdge edge) {
        return uncertainties.get(Math.abs(frame - startFrame))[edge.index];
    }

    /** Returns the previous and the next keyframe, each if it is within {@link #RESAMPLE_INTERVAL} frames. */
    private static NavigableMap<Integer, Box> findAdjacentKeyframes(
            NavigableMap<Integer, Box> keyframes, int segmentStart) {
        NavigableMap<Integer, Box> adjacentKeyframes = new TreeMap<>();
        Stream.of(keyframes.lowerEntry(segmentStart), keyframes.higherEntry(segmentStart))
                .filter(keyframe -> keyframe != null && Math.abs(keyframe.getKey() - segmentStart) <= RESAMPLE_INTERVAL)
                .forEach(keyframe -> adjacentKeyframes.put(keyframe.getKey(), keyframe.getValue()));
        return adjacentKeyframes;
    }

    /**
     * Appends the boxes up to {@code segmentEnd}. A point that takes on a background color has drifted off the actor,
     * and is down-weighted.
     */
    private void propagateSegment(PointTrackGrid pointTracks, float[] saliency, int segmentEnd, int direction) {
        int[] colors = pointTracks.sampleColors(pointTracks.originFrame);
        ColorModel colorModel = new ColorModel(colors, saliency);
        float[] weights = new float[PointTrackGrid.POINT_COUNT];
        for (int frame = pointTracks.originFrame; frame != segmentEnd; frame += direction) {
            int[] nextColors = pointTracks.sampleColors(frame + direction);
            float[] colorChanges = new float[PointTrackGrid.POINT_COUNT];
            for (int i = 0; i < colorChanges.length; i++) {
                if (saliency[i] > 0) {
                    colorChanges[i] = FlowFrame.computeColorDistance(colors[i], nextColors[i]);
                    weights[i] = (float) (saliency[i] * colorModel.getForegroundProbability(nextColors[i]));
                }
            }
            colors = nextColors;
            Box box = getBox(frame);
            double[] uncertainty = uncertainties.getLast().clone();
            double[] coordinates = new double[uncertainty.length];
            for (BoxEdge edge : BoxEdge.ALL) {
                EdgeDisplacement displacement = estimateDisplacement(
                        edge,
                        box,
                        pointTracks.getPositions(frame),
                        pointTracks.getPositions(frame + direction),
                        weights,
                        colorChanges);
                coordinates[edge.index] = edge.clampToFrame(
                        frameBounds, edge.getCoordinate(box) + (isAtFrameBorder(edge) ? 0 : displacement.shift));
                uncertainty[edge.index] += displacement.uncertainty;
            }
            Box moved = BoxEdge.createBox(edge -> coordinates[edge.index]);
            boxes.add(BoxEdge.createBox(edge -> edge.getCoordinate(isCollapsed(moved, edge) ? box : moved)));
            uncertainties.add(uncertainty);
        }
    }

    private static EdgeDisplacement estimateDisplacement(
            BoxEdge edge, Box box, float[] before, float[] after, float[] weights, float[] colorChanges) {
        double totalWeight = Double.MIN_NORMAL;
        double bodyShift = 0;
        for (int i = 0; i < weights.length; i++) {
            totalWeight += weights[i];
            bodyShift += weights[i] * (after[2 * i + edge.axis] - before[2 * i + edge.axis]);
        }
        bodyShift /= totalWeight;
        double extent = edge.getExtent(box);
        double peakCoordinate = edge.getCoordinate(box) + bodyShift / 2 - edge.outwardSign * EDGE_INSET * extent;
        double edgeWeightSum = Double.MIN_NORMAL;
        double shiftSum = 0;
        double squaredShiftSum = 0;
        double colorChangeSum = 0;
        for (int i = 0; i < weights.length; i++) {
            if (weights[i] > 0) {
                double shift = after[2 * i + edge.axis] - before[2 * i + edge.axis];
                // Approximates exp(-distance / WEIGHT_DECAY_LENGTH) with a heavier tail, so that the weights never all
                // vanish.
                double falloff = 1
                        + Math.abs(before[2 * i + edge.axis] + shift / 2 - peakCoordinate)
                                / (4 * WEIGHT_DECAY_LENGTH * extent);
                double edgeWeight = weights[i] / (falloff * falloff * falloff * falloff);
                edgeWeightSum += edgeWeight;
                shiftSum += edgeWeight * shift;
                squaredShiftSum += edgeWeight * shift * shift;
                colorChangeSum += edgeWeight * colorChanges[i];
            }
        }
        double shift = shiftSum / edgeWeightSum;
        double stdDev = Math.sqrt(Math.max(0, squaredShiftSum / edgeWeightSum - shift * shift));
        return new EdgeDisplacement(
                shift,
                UNCERTAINTY_PER_FRAME
                        + (STD_DEV_WEIGHT * stdDev + DEFORMATION_WEIGHT * Math.abs(shift - bodyShift)) / extent
                        + COLOR_CHANGE_WEIGHT * colorChangeSum / edgeWeightSum);
    }

    private boolean isAtFrameBorder(BoxEdge edge) {
        return edge.outwardSign * (edge.getCoordinate(frameBounds) - edge.getCoordinate(boxes.get(0)))
                < BORDER_MARGIN * edge.getExtent(frameBounds);
    }

    private boolean isCollapsed(Box box, BoxEdge edge) {
        Box keyframe = boxes.get(0);
        return edge.axis == 0
                ? box.width() < MIN_SCALE * keyframe.width()
                : box.height() < MIN_SCALE * keyframe.height();
    }
}
