package org.fewclicks.labeling.propagation;

import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import org.fewclicks.flow.FlowCache;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Tube;

/**
 * Interpolates and extrapolates keyframe boxes along optical flow. Each keyframe is propagated forward and backward as
 * a {@link DirectionalBoxTrack}. Between two keyframes, each track is corrected by its residual at the opposite
 * keyframe, and the two are blended per edge by inverse-variance weighting.
 */
public final class BoxPropagator {
    /** Added to each residual, as a fraction of the box size, so that a chance zero does not get all the weight. */
    private static final double MIN_RELATIVE_RESIDUAL = 0.01;

    /** The upper bound on a propagated box's confidence; 1 is reserved for keyframes. */
    private static final double MAX_CONFIDENCE = 0.99;

    // The expected error, 1 / IoU − 1, is linear in the edges' uncertainty and in the disagreement (1 − IoU) of the
    // forward and backward tracks.
    private static final double UNCERTAINTY_WEIGHT = 0.45;
    private static final double DISAGREEMENT_WEIGHT = 0.2;

    private final FlowCache flow;
    private final NavigableMap<Integer, Box> keyframes = new TreeMap<>();
    private final Tube.Builder tube = new Tube.Builder();
    private final DoubleStream.Builder confidences = DoubleStream.builder();

    private BoxPropagator(FlowCache flow) {
        this.flow = flow;
    }

    /** Propagates the keyframes in {@code sparse} to every frame of the video. */
    public static PropagatedTube propagate(FlowCache flow, Tube sparse) {
        return propagate(flow, sparse, 0, flow.getVideo().frameCount() - 1);
    }

    /**
     * Propagates the keyframes in {@code sparse} to the frames {@code first} to {@code last}, inclusive. The range must
     * contain all keyframes, whose boxes are returned unchanged.
     */
    public static PropagatedTube propagate(FlowCache flow, Tube sparse, int first, int last) {
        BoxPropagator propagator = new BoxPropagator(flow);
        for (int i = 0; i < sparse.length(); i++) {
            propagator.keyframes.put(sparse.frame(i), flow.toGridCoordinates(sparse.box(i)));
        }
        propagator.extrapolate(sparse.first(), first, first, sparse.first() - 1);
        for (int i = 0; i < sparse.length(); i++) {
            propagator.tube.add(sparse.frame(i), sparse.box(i));
            propagator.confidences.add(1);
            if (i + 1 < sparse.length() && sparse.frame(i + 1) > sparse.frame(i) + 1) {
                propagator.interpolate(sparse.frame(i), sparse.frame(i + 1));
            }
        }
        propagator.extrapolate(sparse.last(), last, sparse.last() + 1, last);
        return new PropagatedTube(
                propagator.tube.build(), propagator.confidences.build().toArray());
    }

    /** Tracks from {@code keyframe} to {@code endFrame}, and appends the boxes of {@code first} to {@code last}. */
    private void extrapolate(int keyframe, int endFrame, int first, int last) {
        DirectionalBoxTrack track = new DirectionalBoxTrack(flow, keyframes, keyframe, endFrame);
        for (int frame = first; frame <= last; frame++) {
            double uncertainty = 0;
            for (BoxEdge edge : BoxEdge.ALL) {
                uncertainty += track.getUncertainty(frame, edge);
            }
            appendBox(frame, track.getBox(frame), UNCERTAINTY_WEIGHT * uncertainty);
        }
    }

    /** Appends the boxes of the frames strictly between two keyframes. */
    private void interpolate(int previousKeyframe, int nextKeyframe) {
        DirectionalBoxTrack forward = new DirectionalBoxTrack(flow, keyframes, previousKeyframe, nextKeyframe);
        DirectionalBoxTrack backward = new DirectionalBoxTrack(flow, keyframes, nextKeyframe, previousKeyframe);
        for (int frame = previousKeyframe + 1; frame < nextKeyframe; frame++) {
            double[] coordinates = new double[BoxEdge.ALL.size()];
            double uncertainty = 0;
            for (BoxEdge edge : BoxEdge.ALL) {
                EdgeEstimate forwardEdge =
                        estimateEdge(forward, frame, nextKeyframe, backward.getBox(nextKeyframe), edge);
                EdgeEstimate backwardEdge =
                        estimateEdge(backward, frame, previousKeyframe, forward.getBox(previousKeyframe), edge);
                coordinates[edge.index] = forwardEdge.coordinate
                        + forwardEdge.variance
                                / (forwardEdge.variance + backwardEdge.variance)
                                * (backwardEdge.coordinate - forwardEdge.coordinate);
                uncertainty += 1 / (1 / forward.getUncertainty(frame, edge) + 1 / backward.getUncertainty(frame, edge));
            }
            Box blended = BoxEdge.createBox(
                    edge -> edge.clampToFrame(flow.getGridSize().toBox(), coordinates[edge.index]));
            Box linear = forward.getBox(previousKeyframe)
                    .towards(
                            backward.getBox(nextKeyframe),
                            (frame - previousKeyframe) / (double) (nextKeyframe - previousKeyframe));
            appendBox(
                    frame,
                    blended.width() > 0 && blended.height() > 0 ? blended : linear,
                    UNCERTAINTY_WEIGHT * uncertainty
                            + DISAGREEMENT_WEIGHT * (1 - forward.getBox(frame).iou(backward.getBox(frame))));
        }
    }

    /** An edge coordinate in grid cells, and its variance up to a constant factor. */
    private record EdgeEstimate(double coordinate, double variance) {}

    /**
     * Corrects an edge of {@code track} on {@code frame} by its residual at {@code endFrame}. The correction grows with
     * the fraction of the track's uncertainty that has accumulated by {@code frame}.
     */
    private static EdgeEstimate estimateEdge(
            DirectionalBoxTrack track, int frame, int endFrame, Box endBox, BoxEdge edge) {
        double residual = edge.getCoordinate(endBox) - edge.getCoordinate(track.getBox(endFrame));
        double fraction = track.getUncertainty(frame, edge) / track.getUncertainty(endFrame, edge);
        return new EdgeEstimate(
                edge.getCoordinate(track.getBox(frame)) + residual * fraction * (1 + fraction) / 2,
                track.getUncertainty(frame, edge)
                        * (MIN_RELATIVE_RESIDUAL + Math.abs(residual) / edge.getExtent(endBox)));
    }

    private void appendBox(int frame, Box gridBox, double expectedError) {
        tube.add(frame, flow.toPixelCoordinates(gridBox));
        confidences.add(MAX_CONFIDENCE / (1 + expectedError));
    }
}
